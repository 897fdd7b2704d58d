/* The bots of one load, on one thread. They take turns, spread evenly over the time between two
 * snapshots, as clients on many computers would. A Crowd stays at one address and owns its bots. */
#pragma once

#include "client/ctl/load/bot.h"

typedef struct {
    ClientDef client; /* each bot gets a key and a name of its own */
    JoinDef join;     /* each room gets a number after this name */
    uint32_t clients, room_size, seed;
} BotPoolDef;

typedef struct {
    BotShared shared;
    Bot *bots;
    uint32_t count;
    double round_began;
    LIST_OF(Bot *) awaiting_answer;
} BotPool;

bool bot_pool_init(BotPool *pool, const BotPoolDef *def, Error *err);

/* Runs until each bot is in its room or has given up. Gives false unless all are in. */
bool bot_pool_join(BotPool *pool, Error *err);

/* Counts afresh, into the company's tally. Gives false if a bot has given up. */
bool bot_pool_run(BotPool *pool, uint32_t seconds, Error *err);

/* Takes a few seconds at most. */
void bot_pool_free(BotPool *pool);
