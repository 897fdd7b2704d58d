/* A range in plain words, appended to `out`. `spec` is a Range and `state` is a Round. */
#pragma once

#include "common/codec/message.h"

void range_tell_rules(const void *spec, Buffer *out);
void range_tell_state(const void *spec, const void *state, Buffer *out);
void range_tell_ending(const void *spec, const void *state, Buffer *out);
void range_tell_action(const void *spec, const Message *action, Buffer *out);
