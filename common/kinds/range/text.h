/* A range in plain words, appended to `out`. `spec` is a Range and `state` is a Round. */
#pragma once

#include "common/codec/message.h"

void range_describe_rules(const void *spec, Buffer *out);
void range_describe_state(const void *spec, const void *state, Buffer *out);
void range_describe_ending(const void *spec, const void *state, Buffer *out);
void range_describe_action(const void *spec, const Message *action, Buffer *out);
