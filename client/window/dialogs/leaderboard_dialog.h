/* The "Records" dialog, which shows one scene's leaderboard and downloads the replay of a record
 * that is clicked. It is a page of the scene picker. It queries the session's server, or the local
 * leaderboard when there is no session. */
#pragma once

#include "client/window/dialogs/thumbnails.h"
#include "client/window/session/local_leaderboard.h"
#include "client/window/session/replay_player.h"
#include "client/window/views/host.h"

/* What is reset whenever another scene's leaderboard is shown. */
typedef struct {
    char scene[MAX_ID + 1]; /* an id that is not listed stands for the room's scene */
    uint32_t earlier; /* which version's earlier records are shown, or 0 for the current ones */
    bool is_requested, awaits_replay;
    Error error;                /* its reason is empty if there is none */
    char replay_id[MAX_ID + 1]; /* of the replay that was last asked for */
} LeaderboardPage;

typedef struct {
    /* Borrowed, and set by the owner. The other fields start as zeroes. */
    Ui *ui;
    const ViewHost *host;
    ClientSession *session;
    LocalLeaderboard *local;
    const Thumbnails *thumbnails; /* for the units of the shipped scenes */

    bool is_open;
    LeaderboardPage page;
    ReplayPlayer *replay; /* one that has been downloaded; the owner takes it from here */
} LeaderboardDialog;

/* An empty id opens the first scene's leaderboard. */
void leaderboard_dialog_open(LeaderboardDialog *dialog, const char *id);

/* Returns the scene that the user chose to play, or NULL. */
const ListedScene *leaderboard_dialog_show(LeaderboardDialog *dialog, const RoomList *list);
