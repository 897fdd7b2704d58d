/* A session's place in a room. The room owns it, and the session points at it. */
#pragma once

#include "server/room/sync/input_buffer.h"
#include "server/session/session.h"

/* How much of a game's log has been sent to someone who records it. */
typedef struct {
    bool is_wanted;
    uint32_t epoch, sent;
} LogStream;

struct Member {
    struct Room *room;
    Session *session;
    uint32_t id;
    uint32_t client_instance; /* the run of the client that last joined */
    Name name;                /* unlike any other in the room */
    uint64_t wanted_likeness; /* of the name that was asked for, before any suffix */
    Part part;
    uint32_t game;          /* that they play or follow */
    uint32_t seat;          /* for a player */
    uint32_t team;          /* in a race; 0 for none */
    uint64_t visible_games; /* a bit for each game that they are being told about */
    bool listed;            /* a large audience is counted rather than named */
    bool has_full_state;    /* has been sent the greeting that later news builds on */
    bool away;
    uint64_t away_since_ms;
    InputBuffer inputs;
    LogStream log_stream;
};

typedef LIST_OF(Member *) MemberList;

/* NULL if none has that id. It looks at the newest first, as most is sent to one who has just come.
 */
static inline Member *member_list_find(const MemberList *members, uint32_t id) {
    for (size_t i = members->count; i-- > 0;)
        if (members->items[i]->id == id) return members->items[i];
    return NULL;
}

static inline bool member_sees(const Member *member, uint32_t game) {
    return member->visible_games >> game & 1;
}

static inline bool session_has_seat(const Session *session) {
    return session->member && session->member->part == PART_PLAYER;
}
