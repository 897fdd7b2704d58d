/* One client of a load test, with a temporary key. It sends random inputs, or solves crossings if
 * it owns its room. A Bot owns its client, borrows the BotShared, and must not move until
 * client_stop. */
#pragma once

#include "client/core/client.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/math/random.h"

/* The totals of all the bots. */
typedef struct {
    uint32_t connected; /* in their rooms at the end */
    double seconds_to_join;
    double snapshots_expected;
    uint64_t snapshots_received, refused, wins, reconnections;
    LIST_OF(double) latencies; /* seconds from each command to its answer */
} LoadStats;

/* The pool owns this. The first crossing that a bot sees is solved once, for all of them. */
typedef struct {
    Rng rng;
    Scene *solved_scene;
    Solution solution;
    LoadStats stats;
    Error first_error; /* from the first bot that gave up */
} BotShared;

typedef struct {
    BotShared *shared;
    bool has_given_up, has_restarted, has_left;
    double next_move_at;
    double command_sent_at; /* 0 unless a command awaits its answer */
    double counted_until;
    uint32_t game_serial;
    size_t snapshots_counted;
    Client client;
} Bot;

bool bot_start(Bot *bot, BotShared *shared, ClientDef def, const JoinDef *join, Error *err);

/* A bot is ready once it is in its room and, if it has a mover, can send inputs. */
bool bot_is_ready(const Bot *bot);

/* bot_play decides on the next move, and bot_update then sends it. */
void bot_play(Bot *bot, double now);
void bot_update(Bot *bot, double now);

/* Leaves the room. The last bot there restarts the game first, because a server keeps a room whose
 * game has begun. Call this until it returns true. */
bool bot_leave_step(Bot *bot);
