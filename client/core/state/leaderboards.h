/* What a client has heard of a server's records. It starts as all zeroes, and owns its lists and
 * buffers. There is one question of each sort at a time, and a new one replaces the old. */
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
    bool is_ranked; /* it was won in a way that can be ranked */
    uint32_t place; /* 0 if it is not on the board */
} PersonalBest;

typedef struct {
    LIST_OF(Record) records; /* best first */
    PersonalBest yours;
    bool is_open;
} Leaderboard;

typedef LIST_OF(PersonalBest) PersonalBests;

typedef enum { QUERY_LEADERBOARD, QUERY_BESTS, QUERY_REPLAY, QUERY_TYPE_COUNT } QueryType;

typedef struct {
    uint32_t token;
    Buffer frame; /* kept for reconnecting; empty once it is answered */
    Error error;  /* its reason is empty unless it was */
} LeaderboardQuery;

typedef struct {
    Leaderboard leaderboard;
    PersonalBests bests;
    Buffer replay; /* a whole file, once its inquiry is answered */
    LeaderboardQuery queries[QUERY_TYPE_COUNT];
    uint32_t last_token;
} ClientLeaderboards;

/* Notes a question and gives it its token. Gives the frame to send, or NULL and a refusal. */
const Buffer *client_leaderboards_query(ClientLeaderboards *records, Message request, Error *err);
bool client_leaderboards_is_pending(const ClientLeaderboards *records, QueryType type);

bool client_leaderboards_is_reply(const Message *message);

/* Raises EVENT_QUERY_REPLY once an answer is whole. Until then, gives the next frame to send. */
const Buffer *client_leaderboards_receive(ClientLeaderboards *records, const Message *reply,
                                          const EventListener *listener);

/* NULL if that scene is not solved. */
const PersonalBest *personal_bests_find(const PersonalBests *bests, const char *scene);

void client_leaderboards_free(ClientLeaderboards *records);
