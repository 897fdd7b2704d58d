/* One client of a load, with a key that it throws away. It steers at random, or solves crossings if
 * it owns its room. A Bot stays at one address until client_stop, and borrows its Company. */
#pragma once

#include "client/core/client.h"
#include "client/ctl/load/crossing_bot.h"
#include "client/ctl/load/stats.h"
#include "common/math/random.h"

/* What bots share. */
typedef struct {
    Rng rng;
    CrossingBot crossing_bot;
    LoadStats stats;
    Error first_error; /* of the first that gave up */
} BotShared;

typedef struct {
    BotShared *shared;
    bool has_given_up, has_restarted, has_left;
    double next_move_at;
    double command_sent_at; /* 0 unless it waits for an answer */
    double counted_until;
    uint32_t game_serial;
    size_t snapshots_counted;
    Profile profile;
    Client client;
} Bot;

bool bot_start(Bot *bot, BotShared *shared, ClientDef def, const JoinDef *join, Error *err);

/* Whether it is in its room, and can steer if it has something to steer. */
bool bot_is_ready(const Bot *bot);

/* Decides on its next move. bot_update then sends that. */
void bot_play(Bot *bot, double now);
void bot_update(Bot *bot, double now);

/* Leaves its room, and first restarts it if it is the last there, since a server keeps a game that
 * has begun. Call it until it gives true. */
bool bot_leave_step(Bot *bot);
