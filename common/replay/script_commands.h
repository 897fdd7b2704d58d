/* Converts inputs, tuning and actions to and from the JSON commands that scripts and `ferryctl
 * play` share. Reading works as in json/reader.h. The caller owns every tree and buffer. */
#pragma once

#include "common/scene/scene.h"

/* Reads x, z, yaw, pitch, run and jump. An absent field is 0 or false, and a large one is clamped.
 * `other_keys` is a short NULL-terminated list of further allowed keys, such as "do". */
PlayerInput input_from_json(const JsonValue *command, const char *const *other_keys);

/* Adds the fields that are not 0 or false. */
void input_to_json(PlayerInput input, cJSON *command);

/* Returns whether a command has any of the fields of an input. */
bool json_has_input(const JsonValue *command);

/* Reads {"do":"tune","name":NAME,"value":N} and appends the encoded action. With neither a name nor
 * a value, it restores the author's values. The game checks both when it applies the action. */
void tune_from_json(const JsonValue *command, Buffer *frame);

/* Reads a number, or true or false for a switch. */
double json_tuned_value(const JsonValue *value);

/* Adds "do" and the fields of any logged action except `input`. Returns false for an action that is
 * not valid in this scene. */
bool action_to_json(const Scene *scene, const Message *action, cJSON *command);
