/* A command of `ferryctl play`, parsed from JSON. A Command owns `text`, into which `action` may
 * point, and the caller frees that buffer. */
#pragma once

#include "client/core/state/room.h"

typedef enum {
    COMMAND_ACTION,       /* sends `action`; for `results`, `text` is the file, or empty */
    COMMAND_CHANGE_SCENE, /* to the id or path in `text` */
    COMMAND_INPUT,
    COMMAND_SCENE,
    COMMAND_WHO,
    COMMAND_STANDINGS,
    COMMAND_SCENES,
    COMMAND_RECORDS, /* of the id or path in `text`, or else of the room's scene */
    COMMAND_NEXT,    /* goes to the assignment in `text`, or else to the next unsolved one */
    COMMAND_ASSIGNMENTS,
    COMMAND_HAND, /* sends `action` as a class request */
    COMMAND_HELP,
    COMMAND_QUIT,
} CommandType;

typedef struct {
    CommandType type;
    Message action;
    Buffer text;
    PlayerInput input;
    uint32_t ticks; /* how long the input lasts; 0 means until the next input */
} Command;

enum { MAX_VERBS = 56 };

/* Fills in the verbs, followed by NULL. Parsing needs those for hints and races even where they are
 * not available, so that they can be refused with the true reason. */
void command_list_verbs(const ClientRoom *room, bool only_available, const char *verbs[MAX_VERBS]);

/* A room without a scene stands for a pupil who is between games. */
static inline bool command_is_for_pupil(const ClientRoom *room) {
    return room->is_class_game || !room->scene;
}

/* Returns the index of the command's `do` among the verbs, or adds an error and returns MAX_VERBS.
 */
uint32_t command_read_verb(const JsonValue *json, const char *const *verbs);

/* Adds what is wrong with the command to the error list of `json`. */
Command command_read(const ClientRoom *room, const JsonValue *json);

/* Turns the first error of such a list into a refusal. */
void command_error_from_list(const ErrorList *errors, Error *err);

/* Finds the member whose name is, or else looks like, `name`. Returns NULL if there is none, or if
 * `name` is NULL. */
const ClientMember *command_find_member(const ClientRoom *room, const char *name);
