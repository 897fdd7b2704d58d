/* The leaderboards of solo play, for the start screen, where there is no session. They are stored
 * by the private server, so this module runs that server for as long as it needs it. A
 * LocalLeaderboard starts as all zeroes apart from `profile`, must not be moved, and owns the
 * server, its client and the list of bests. */
#pragma once

#include "client/window/session/session.h"

typedef struct {
    const Profile *profile; /* borrowed */
    LocalServer server;
    Client client;
    bool is_running;
    bool is_read; /* the bests have been read, or the attempt has failed */
    PersonalBests bests;
} LocalLeaderboard;

/* Starts the server and `client`, unless they are running. */
bool local_leaderboard_start(LocalLeaderboard *local, Error *err);
/* Call before anything else starts the private server. */
void local_leaderboard_stop(LocalLeaderboard *local);
void local_leaderboard_free(LocalLeaderboard *local);

/* Call in each frame. It reads the bests once, and then stops the server unless `is_needed`. It
 * also stops the server if another program wants the folder for a game. */
void local_leaderboard_poll(LocalLeaderboard *local, bool is_needed);

/* Keeps a copy of the bests that a private session has received. */
void local_leaderboard_copy_bests(LocalLeaderboard *local, const ClientLeaderboards *boards);

/* The player's bests on the session's server, or in solo play if there is no session. */
const PersonalBests *local_leaderboard_bests(const LocalLeaderboard *local,
                                             const ClientSession *session);
