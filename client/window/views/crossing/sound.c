/* What is heard of a crossing. It goes by what has changed, so a slow frame misses nothing. */
#include "client/window/views/crossing/view_state.h"

void play_sounds(CrossingView *view, const ViewFrame *frame) {
    const CrossingState *crossing = frame->game->state;
    SoundState before = view->sound_state, now = {frame->game->epoch, crossing->crossings, 0};
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        now.aboard += crossing->places[figure] >= ABOARD;
    view->sound_state = now;
    if (now.epoch != before.epoch || now.crossings < before.crossings) return;
    SoundCue cue = {SOUND_BOARDING, .gain = 1, .pan = tanh(view->animation.boat.at.x / 8.0)};
    if (now.aboard != before.aboard) view_settings_play(frame->settings, frame->sound, cue);
    cue = (SoundCue){view->layout.is_bridge ? SOUND_FOOTSTEP : SOUND_ROWING, .gain = 1};
    if (now.crossings > before.crossings) view_settings_play(frame->settings, frame->sound, cue);
}
