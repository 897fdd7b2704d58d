/* The records of solo play, for the start screen, where no server runs. To read them it runs the
 * private server for a while. A Logbook starts as all zeroes, stays at one address, and owns that
 * server, its client and its list. */
#pragma once

#include "client/core/play_options.h"

typedef struct {
    LocalServer server;
    Client client;
    bool is_running;
    bool is_read; /* or has been tried */
    PersonalBests bests;
} LocalLeaderboard;

/* Gives the client, or NULL and a refusal. */
Client *local_leaderboard_start(LocalLeaderboard *local, const Profile *profile, Error *err);

/* Call each frame of the start screen. Reads the bests once, and then lets the server go unless
 * it is wanted. */
void local_leaderboard_poll(LocalLeaderboard *local, const Profile *profile, bool is_wanted);

/* Takes a copy of what a private game has heard. */
void local_leaderboard_copy_bests(LocalLeaderboard *local, const ClientLeaderboards *records);

/* Call before anything else starts the private server. */
void local_leaderboard_stop(LocalLeaderboard *local);
void local_leaderboard_free(LocalLeaderboard *local);
