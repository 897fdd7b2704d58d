/* The leaderboards, personal bests, replays and results that a client has asked for. One query of
 * each type is pending at a time, and a new one replaces the old. A ClientLeaderboards starts
 * zeroed, and owns its lists and buffers. */
#pragma once

#include "client/core/state/event.h"
#include "common/codec/message.h"

typedef struct {
    uint32_t place;
    char name[MAX_NAME + 1], fingerprint[MAX_ID + 1], replay[MAX_ID + 1];
    uint32_t cost, ticks, players, won_at;
    bool bot, yours;
} Record;

typedef struct {
    char scene[MAX_ID + 1]; /* empty for none */
    uint32_t cost, ticks;
    bool is_ranked;  /* the win was eligible for the leaderboard */
    uint32_t place;  /* 0 if it is not on the board */
    bool is_earlier; /* it was won in another version of the scene or its rules */
} PersonalBest;

typedef struct {
    LIST_OF(Record) records; /* best first */
    PersonalBest yours;
    bool is_open;              /* it takes new records */
    uint32_t earlier_versions; /* how many versions of the scene have earlier records */
    uint32_t unchecked;        /* how many wins of those versions may still carry over */
} Leaderboard;

typedef LIST_OF(PersonalBest) PersonalBests;

typedef enum {
    QUERY_LEADERBOARD,
    QUERY_BESTS,
    QUERY_REPLAY,
    QUERY_RESULTS,
    QUERY_DELETION,
    QUERY_CLOSING, /* of a room. It is forgotten if the connection is lost. */
    QUERY_TYPE_COUNT
} QueryType;

typedef struct {
    uint32_t token;
    Buffer frame; /* kept for reconnecting; empty once it is answered */
    Error error;  /* its reason is empty unless the query failed */
} LeaderboardQuery;

typedef struct {
    Leaderboard leaderboard;
    PersonalBests bests;
    Buffer replay;  /* the whole file, once its query is answered */
    Buffer results; /* all the rows, once their query is answered; see race_results.h */
    uint32_t deleted_rows;
    LeaderboardQuery queries[QUERY_TYPE_COUNT];
    uint32_t last_token;
} ClientLeaderboards;

/* Stores a query and gives it a token. Returns the frame to send, or NULL on an error. */
const Buffer *client_leaderboards_query(ClientLeaderboards *leaderboards, Message request,
                                        Error *err);
bool client_leaderboards_is_pending(const ClientLeaderboards *leaderboards, QueryType type);

/* Returns 0 unless the message is the reply to a query. */
uint32_t client_leaderboards_reply_token(const Message *message);

/* Emits EVENT_QUERY_REPLY once a reply is complete. Until then, returns the next frame to send. */
const Buffer *client_leaderboards_receive(ClientLeaderboards *leaderboards, const Message *reply,
                                          const EventListener *listener);

/* Returns NULL if the player has not solved that scene. */
const PersonalBest *personal_bests_find(const PersonalBests *bests, const char *scene);

void client_leaderboards_free(ClientLeaderboards *leaderboards);
