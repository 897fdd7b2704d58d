/* Steering and tuning as JSON commands, which inputs files and `ferryctl play` share. Reading
 * works as in json/reader.h. The caller owns every tree and buffer. */
#pragma once

#include "common/scene/scene.h"

/* Reads x, z, yaw, pitch, run and jump; what is absent is 0 or false, and what is too large is
 * clamped. `other_keys` are the NULL-ended few that the object may also have, such as "do". */
PlayerInput input_from_json(const JsonValue *command, const char *const *other_keys);

/* Adds the fields that are not 0 or false. */
void input_to_json(PlayerInput input, cJSON *command);

/* Whether a command has any field of steering. */
bool json_has_input(const JsonValue *command);

/* Reads {"do":"tune","name":NAME,"value":N} and appends the action's frame. With neither name nor
 * value, it puts back all the author's. The game checks both when the action is applied. */
void tune_from_json(const JsonValue *command, Buffer *frame);

/* A number, or true or false for a switch. */
double json_tuned_value(const JsonValue *value);

/* Adds "do" and the fields of any action of a log but `input`. Gives false for one that means
 * nothing in this scene. */
bool action_to_json(const Scene *scene, const Message *action, cJSON *command);
