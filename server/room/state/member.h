/* A session's place in a room. The room owns the Member, and the session points at it. */
#pragma once

#include "common/motion/input.h"
#include "server/session/session.h"

#include <stdlib.h>

typedef struct {
    uint32_t tick; /* 0 for none */
    PlayerInput input;
} TimedInput;

/* A member's inputs for the coming ticks, and the snapshots that the client has confirmed. It
 * starts as all zeroes. See sync/input_buffer.h. */
typedef struct {
    uint32_t epoch;                 /* of the game that the other fields refer to */
    uint32_t confirmed[MAX_PARTS];  /* the tick of each part's newest confirmed snapshot, or 0 */
    uint32_t serial, received_tick; /* the latest message's serial, and the tick when it arrived */

    uint32_t missing;  /* the number of consecutive ticks that had no input */
    bool missed;       /* A moving player's input has been missing since the last snapshot. */
    uint32_t furthest; /* the latest tick that has an input */

    uint32_t late_jumps;                /* these missed their ticks, and wait for the next ones */
    uint8_t jumped[MAX_JUMP_DELAY / 8]; /* a bit for each recent tick whose jump has been taken */

    TimedInput inputs[INPUT_HORIZON];
} InputBuffer;

/* How much of a game's log has been sent to a client that records it. */
typedef struct {
    bool is_wanted;
    uint32_t epoch, sent;
} LogStream;

struct Member {
    struct Room *room;
    Session *session;
    uint32_t id;
    uint32_t client_instance; /* of the client process that joined last */
    uint32_t instance_count;  /* the session's at that time; it rises when commands are forgotten */
    Part part;
    uint32_t game;          /* the game that the member plays or follows */
    uint32_t seat;          /* only for a player */
    uint32_t team;          /* in a race, or 0 for none */
    uint64_t visible_games; /* a bit for each game that the client is being told about */
    bool is_announced;   /* Others are told of this member. Excess spectators are only counted. */
    bool has_full_state; /* The client has been sent the state that later messages build on. */
    bool away;           /* The connection is lost, and the place is held. */
    bool is_resumed;     /* Its client may send its unanswered commands again. */
    uint64_t away_since_ms;
    uint64_t kicked_batch; /* the outbox batch that holds their kick, or 0 */
    InputBuffer inputs;
    Name name;        /* unique in the room */
    Name wanted_name; /* before any suffix was added */
    LogStream log_stream;
    Buffer last_ranking; /* as a frame, for full states, since a lost connection may lose it */
};

typedef LIST_OF(Member *) MemberList;

/* Accepts NULL. */
static inline void member_destroy(Member *member) {
    if (member) buffer_free(&member->last_ranking);
    free(member);
}

/* Returns NULL if no member has that id. It searches from the newest member, who is the most likely
 * recipient of a private message. */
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
