/* The server's records. The lobby owns one Records, which starts as all zeroes and is closed after
 * the disk.
 *
 * A room makes a Win (room/wins.h), which win_rows.h writes and retention.h bounds. questions.h
 * answers clients from board_rows.h. This file keeps the disk's thread told of what is served. */
#pragma once

#include "server/db/worker.h"
#include "server/store/open_boards.h"
#include "server/store/win.h"

typedef struct {
    OpenBoards boards; /* only the disk's thread touches it */
    /* The catalog, as the disk was last told of it. */
    uint32_t edition;
    Date today;
} LeaderboardService;

/* Call once a tick. After a reload, and each day, it has the disk sweep the boards. */
void leaderboard_poll(LeaderboardService *records, DbWorker *disk, const Catalog *catalog);

/* On the disk's thread, in the transaction of the change that holds the wins. */
void records_write(LeaderboardService *records, Sql *sql, WinList *wins);

void leaderboard_free(LeaderboardService *records);
