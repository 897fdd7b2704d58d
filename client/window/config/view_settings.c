#include "client/window/config/view_settings.h"

bool comfort_allows(const Comfort *comfort, Effect effect) {
    return comfort->has[effect] && !(comfort->reduces_motion && effect < EFFECT_FOOTSTEPS);
}

static Effect effect_of(SoundClip clip) {
    if (clip == SOUND_FOOTSTEP) return EFFECT_FOOTSTEPS;
    return clip == SOUND_JUMP || clip == SOUND_LANDING ? EFFECT_JUMP_SOUNDS : EFFECT_OTHER_SOUNDS;
}

void comfort_play(const Comfort *comfort, Sound *sound, SoundCue cue) {
    /* Squared, so that equal steps of the slider sound about equal. */
    cue.gain *= comfort->volume * comfort->volume / (100 * 100);
    if (cue.gain > 0 && comfort_allows(comfort, effect_of(cue.clip))) sound_play(sound, cue);
}
