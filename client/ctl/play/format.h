/* The two ways of playing in a terminal, JSON lines and plain words, as two tables of the same
 * functions. Both come down to the same JSON commands. Everything passed in is borrowed. */
#pragma once

#include "client/core/client.h"
#include "client/ctl/play/command.h"

typedef struct {
    /* Gives the command that a line stands for, which the caller deletes; and any fault. */
    cJSON *(*read)(const RoomView *room, Bytes line, Faults *faults);

    void (*arrival)(const RoomView *room);
    /* Appends what would count as a change of state, or nothing for a state not worth printing. */
    void (*gist)(const RoomView *room, Buffer *out);
    void (*state)(const RoomView *room);
    /* The same two for a copy of a race that a spectator does not follow. They may be NULL. */
    void (*board_gist)(const RoomView *room, uint32_t game, Buffer *out);
    void (*board)(const RoomView *room, uint32_t game);
    void (*race)(const RoomView *room);
    void (*scene)(const RoomView *room);
    void (*people)(const RoomView *room);
    void (*scenes)(const Listing *listing);
    /* The answer to `records`. */
    void (*records)(const Leaderboard *board);
    void (*help)(const RoomView *room);
    /* A command's one answer. What a question brought is in the room by then. */
    void (*accepted)(const RoomView *room, const Order *order);
    void (*refused)(const Refusal *refusal);
    /* Before the answer to a command that was accepted and had no effect. May be NULL. */
    void (*no_change)(void);
    /* Chat, news, standings and the state of the connection. */
    void (*event)(const RoomView *room, const Event *event);

    bool waits_for_moves; /* so that a line typed ahead is not refused as busy */
} Dialect;

extern const Dialect json_dialect, words_dialect;
