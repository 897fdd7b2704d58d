/* A range's launches and states as JSON. `spec` is a Range and `state` is a Round. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/range/state.h"

static inline Launch launch_of_action(const Message *action) {
    return (Launch){action->launch.speed, action->launch.angle, action->launch.yaw};
}

static inline Message launch_to_action(Launch launch) {
    return (Message){MSG_LAUNCH, .launch = {launch.speed, launch.angle, launch.yaw}};
}

void range_state_to_json(const void *spec, const void *state, cJSON *object);
void range_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                            Buffer *frame);
void range_action_to_json(const void *spec, const Message *action, cJSON *command);
void range_json_from_words(const void *spec, const char *verb, const char *words, cJSON *command);
