/* The JSON that describes a game, which `ferryctl play --json` and `ferryctl env` both print. Each
 * `add` function adds fields to an object that the caller owns. Of the room, they read only the
 * scene and the hints. */
#pragma once

#include "client/ctl/play/state_map.h"

/* Returns an object whose `event` is that name. The caller deletes it. */
cJSON *new_json_event(const char *name);
/* The same, with the `reason` and `message` of an error, which may be NULL. */
cJSON *new_json_error_event(const char *name, const Error *error);

/* Frees the sentence. */
void add_json_sentence(cJSON *object, const char *key, Buffer *sentence);

/* These two make a `state`. The second adds what changes on every tick: the bodies and the clock.
 * `seat` is that of the reader, or NO_SEAT. */
void add_json_status(const ClientRoom *room, const ClientGame *game, cJSON *object);
void add_json_motion(const ClientRoom *room, const ClientGame *game, uint32_t seat, cJSON *object);

/* The answers to `hint`, `review`, `map`, `scene` and `help`. `verbs` ends with NULL. */
void add_json_hint(const ClientRoom *room, cJSON *object);
void add_json_review(const ClientRoom *room, Status status, cJSON *object);
void add_json_map(const StateMap *map, cJSON *object);
void add_json_scene(const Scene *scene, cJSON *object);
void add_json_commands(const char *const *verbs, cJSON *object);
