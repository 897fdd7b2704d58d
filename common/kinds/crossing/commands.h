/* Converts a crossing's states and actions to and from JSON. The caller owns every tree and buffer.
 */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/crossing/model/state.h"

extern const char *const crossing_verbs[];
extern const char crossing_help[];

/* Adds an object under `key`, with a count for each role that is present in the group. */
void group_to_json(const CrossingSpec *puzzle, const char *key, const Group *group, cJSON *object);

/* These are entries of the crossing's SceneText. */
void crossing_state_to_json(const void *spec, const void *state, cJSON *object);
void crossing_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                               Buffer *frame);
void crossing_action_to_json(const void *spec, const Message *action, cJSON *command);
