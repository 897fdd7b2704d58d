/* The commands of a transforms scene, from JSON and from plain words. See SceneText. */
#pragma once

#include "common/kinds/transforms/state.h"

extern const char *const transforms_verbs[];
extern const char transforms_help[];

void transforms_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                                 Buffer *frame);
void transforms_action_to_json(const void *spec, const Message *action, cJSON *command);
void transforms_json_from_words(const void *spec, const char *verb, const char *words,
                                cJSON *command);
