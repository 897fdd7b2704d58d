/* What is heard of a crossing. It goes by what has changed, so a slow frame misses nothing. */
#include "client/window/views/crossing/view_state.h"

void river_make_noises(River *river, const ViewMoment *moment) {
    const Crossing *crossing = moment->game->state;
    Heard before = river->heard, now = {moment->game->epoch, crossing->crossings, 0};
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++)
        now.aboard += crossing->places[figure] >= ABOARD;
    river->heard = now;
    if (now.epoch != before.epoch || now.crossings < before.crossings) return;
    SoundCue cue = {SOUND_BOARDING, .gain = 1, .pan = tanh(river->motions.boat.at.x / 8.0)};
    if (now.aboard != before.aboard) comfort_play(moment->comfort, moment->sound, cue);
    cue = (SoundCue){river->layout.is_bridge ? SOUND_FOOTSTEP : SOUND_ROWING, .gain = 1};
    if (now.crossings > before.crossings) comfort_play(moment->comfort, moment->sound, cue);
}
