#include "client/window/config/view_settings.h"

bool view_settings_allows(const ViewSettings *settings, Effect effect) {
    return settings->effects[effect] && !(settings->reduces_motion && effect < EFFECT_FOOTSTEPS);
}

static Effect effect_of(SoundClip clip) {
    if (clip == SOUND_FOOTSTEP) return EFFECT_FOOTSTEPS;
    return clip == SOUND_JUMP || clip == SOUND_LANDING ? EFFECT_JUMP_SOUNDS : EFFECT_OTHER_SOUNDS;
}

void view_settings_play(const ViewSettings *settings, Sound *sound, SoundCue cue) {
    /* The volume is squared, so that equal steps of the slider sound about equal. */
    cue.gain *= settings->volume * settings->volume / (100 * 100);
    if (cue.gain > 0 && view_settings_allows(settings, effect_of(cue.clip))) sound_play(sound, cue);
}
