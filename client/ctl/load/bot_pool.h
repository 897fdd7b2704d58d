/* Runs all the bots of a load test on one thread. Their updates are spread evenly over the time
 * between two snapshots, as those of many computers would be. A BotPool owns its bots and must not
 * move. */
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

/* Runs until each bot is ready or has given up. Returns false unless all are in their rooms. */
bool bot_pool_join(BotPool *pool, Error *err);

/* Clears the statistics and runs for that long. Returns false if a bot has lost its room. */
bool bot_pool_run(BotPool *pool, uint32_t seconds, Error *err);

/* Takes the bots out of their rooms, which takes a few seconds at most. */
void bot_pool_free(BotPool *pool);
