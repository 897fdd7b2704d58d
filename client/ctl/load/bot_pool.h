/* The bots of one load, on one thread. They take turns, spread evenly over the time between two
 * snapshots, as clients on many computers would. A Crowd stays at one address and owns its bots. */
#pragma once

#include "client/ctl/load/bot.h"

typedef struct {
    ClientPlan client; /* each bot gets a key and a name of its own */
    JoinPlan join;     /* each room gets a number after this name */
    uint32_t clients, room_size, seed;
} CrowdPlan;

typedef struct {
    Company company;
    Bot *bots;
    uint32_t count;
    double round_began;
    LIST_OF(Bot *) askers;
} Crowd;

bool crowd_open(Crowd *crowd, const CrowdPlan *plan, Refusal *why);

/* Runs until each bot is in its room or has given up. Gives false unless all are in. */
bool crowd_gather(Crowd *crowd, Refusal *why);

/* Counts afresh, into the company's tally. Gives false if a bot has given up. */
bool crowd_run(Crowd *crowd, uint32_t seconds, Refusal *why);

/* Takes a few seconds at most. */
void crowd_close(Crowd *crowd);
