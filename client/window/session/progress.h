/* What the player has solved, on any server, and which solo game is unfinished. It follows the
 * session and keeps the profile's file up to date. A win counts if the server counts it as solving
 * one of its own scenes for this player, which rules out a game that was only watched, Show me, and
 * a file that was edited to play differently. A Progress borrows the profile and owns its lists. */
#pragma once

#include "client/window/config/progress_file.h"
#include "client/window/session/local_leaderboard.h"
#include "client/window/session/stars.h"
#include "common/base/date.h"

typedef enum { SOLO_NONE, SOLO_FRESH_OR_WON, SOLO_UNFINISHED, SOLO_LOST } SoloState;

typedef struct {
    SavedProgress known; /* the file's contents, with whatever has yet to be saved */
    Error error;         /* why the file cannot be read or written; its reason is empty if it can */

    /* The rest is private. */
    const Profile *profile;
    SolvedList unsaved;
    bool has_new_unfinished, wants_to_save;
    bool has_local_bests;
    uint32_t bests_token; /* of the session's bests that were last taken in */
    Rating rating;
    SoloState solo_state;
    Date today, daily_date; /* `daily_id` is the puzzle of `daily_date` */
    char daily_id[MAX_ID + 1];
} Progress;

void progress_open(Progress *progress, const Profile *profile);
/* Makes a last attempt to save. */
void progress_close(Progress *progress);

/* Call in each frame. Returns false if new stars could not be saved in this one. */
bool progress_poll(Progress *progress, const ClientSession *session, const LocalLeaderboard *local);

/* Takes in what other windows have saved. */
void progress_reload(Progress *progress);

/* Returns the best stars for a listed id, or 0. `daily` stands for today's puzzle. */
int progress_stars(Progress *progress, const char *id);

/* Tells the player about `error`. */
ErrorText progress_error_text(const Progress *progress);
