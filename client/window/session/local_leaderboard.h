/* The leaderboards of solo play, for the start screen, where there is no session. They are stored
 * by the private server, so this module runs that server for as long as it needs it. A
 * LocalLeaderboard starts as all zeroes apart from its first two fields, must not be moved, and
 * owns its client and the list of bests. */
#pragma once

#include "client/window/session/session.h"

typedef struct {
    const Profile *profile; /* borrowed */
    ClientSession *session; /* borrowed, for its server */
    enum { LEADERBOARD_IDLE, LEADERBOARD_STARTING, LEADERBOARD_RUNNING, LEADERBOARD_FAILED } state;
    Client client; /* while it is running */
    Error error;   /* why it has failed */
    bool is_read;  /* the bests have been read, or the attempt has failed */
    PersonalBests bests;
} LocalLeaderboard;

/* Call before a session starts. */
void local_leaderboard_stop(LocalLeaderboard *local);
void local_leaderboard_free(LocalLeaderboard *local);

/* Call in each frame that has no session. It reads the bests once, and otherwise runs the server
 * only while `is_needed`. It also stops the server if another program wants the folder for a game.
 */
void local_leaderboard_poll(LocalLeaderboard *local, bool is_needed);

/* Returns whether `client` can be asked yet. If it never will, this also sets the error. */
bool local_leaderboard_is_ready(const LocalLeaderboard *local, Error *err);

/* Keeps a copy of the bests that a private session has received. */
void local_leaderboard_copy_bests(LocalLeaderboard *local, const ClientLeaderboards *boards);

/* The player's bests on the session's server, or in solo play if there is no session. */
const PersonalBests *local_leaderboard_bests(const LocalLeaderboard *local,
                                             const ClientSession *session);
