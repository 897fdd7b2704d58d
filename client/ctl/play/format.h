/* The two ways of playing in a terminal, JSON lines and plain words, as two tables of the same
 * functions. Both come down to the same JSON commands. Everything passed in is borrowed. */
#pragma once

#include "client/core/client.h"
#include "client/ctl/play/command.h"

typedef struct {
    /* Gives the command that a line stands for, which the caller deletes; and any fault. */
    cJSON *(*read)(const ClientRoom *room, Bytes line, ErrorList *errors);

    void (*arrival)(const ClientRoom *room);
    /* Appends what would count as a change of state, or nothing for a state not worth printing. */
    void (*state_key)(const ClientRoom *room, Buffer *out);
    void (*state)(const ClientRoom *room);
    /* The same two for a copy of a race that a spectator does not follow. They may be NULL. */
    void (*board_key)(const ClientRoom *room, uint32_t game, Buffer *out);
    void (*board)(const ClientRoom *room, uint32_t game);
    void (*race)(const ClientRoom *room);
    void (*scene)(const ClientRoom *room);
    void (*members)(const ClientRoom *room);
    void (*scenes)(const RoomList *room_list);
    /* The answer to `records`. */
    void (*records)(const Leaderboard *board);
    void (*help)(const ClientRoom *room);
    /* A command's one answer. What a question brought is in the room by then. */
    void (*accepted)(const ClientRoom *room, const Command *command);
    void (*refused)(const Error *error);
    /* Before the answer to a command that was accepted and had no effect. May be NULL. */
    void (*no_change)(void);
    /* Chat, news, standings and the state of the connection. */
    void (*event)(const ClientRoom *room, const Event *event);

    bool waits_for_moves; /* so that a line typed ahead is not refused as busy */
} Format;

extern const Format json_format, text_format;
