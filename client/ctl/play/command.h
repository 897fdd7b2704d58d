/* What a JSON command asks for. An Order owns its buffer, into which its action points. */
#pragma once

#include "client/core/state/room.h"

typedef enum {
    COMMAND_ACTION,       /* send `action`; for a `tally`, `text` is where to save, or empty */
    COMMAND_CHANGE_SCENE, /* to the id or path in `text` */
    COMMAND_INPUT,
    COMMAND_SCENE,
    COMMAND_WHO,
    COMMAND_STANDINGS,
    COMMAND_SCENES,
    COMMAND_RECORDS, /* of the id or path in `text`, or else of the room's scene */
    COMMAND_HELP,
    COMMAND_QUIT,
} CommandType;

typedef struct {
    CommandType type;
    Message action;
    Buffer text;
    PlayerInput input;
    uint32_t ticks; /* to steer for; 0 is until the next order */
} Command;

enum { MAX_VERBS = 56 };

/* Fills in the verbs that are of use in the room, NULL-ended. */
void command_list_verbs(const ClientRoom *room, const char *verbs[MAX_VERBS]);

/* The same, with those of help and races, so that they can be refused with the true reason. */
void command_list_all_verbs(const ClientRoom *room, const char *verbs[MAX_VERBS]);

/* Reports what is wrong with the command to its faults. */
Command command_read(const ClientRoom *room, const JsonValue *json);

/* Finds a member by name in any letter case. Returns NULL if there is none, or `name` is NULL. */
const ClientMember *command_find_member(const ClientRoom *room, const char *name);
