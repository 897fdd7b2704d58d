#include "common/scene/kind.h"

bool kind_always_playable(const void *spec, Error *err) {
    (void)spec, (void)err;
    return true;
}

Status sandbox_status(const void *spec, const void *state) {
    (void)spec, (void)state;
    return STATUS_PLAYING;
}

bool sandbox_busy(const void *state) {
    (void)state;
    return false;
}

bool sandbox_has_goal(const void *spec) {
    (void)spec;
    return false;
}
