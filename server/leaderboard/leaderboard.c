#include "server/leaderboard/leaderboard.h"

#include "server/base/log.h"
#include "server/db/retention.h"
#include "server/db/wins.h"

#include <stdlib.h>

typedef struct {
    DbJob job; /* first, so that the job leads back here */
    OpenBoards *boards;
    SceneList listed; /* held */
    Date today;
} Sweep;

/* It has a transaction of its own, since one that writes nothing says nothing of a full disk. */
static void run_sweep(DbJob *job, Sql *sql) {
    Sweep *sweep = (Sweep *)job;
    if (!open_boards_set(sweep->boards, &sweep->listed, sweep->today)) sql_fail(sql, SQLITE_NOMEM);
    sql_run(sql, "BEGIN", NO_VALUES);
    retention_sweep(sql, &default_retention, sweep->boards);
    sql_run(sql, "COMMIT", NO_VALUES);
}

static void destroy(Sweep *sweep) {
    for (size_t i = 0; i < sweep->listed.count; i++) scene_release(sweep->listed.items[i]);
    free(sweep->listed.items);
    free(sweep);
}

static void finish_sweep(DbJob *job) {
    if (!job->succeeded)
        log_line(LOG_WARNING, "old records were not swept, as %s", job->err.message);
    destroy((Sweep *)job);
}

void leaderboard_poll(LeaderboardService *records, DbWorker *disk, const Catalog *catalog) {
    if (records->today == catalog->today && records->edition == catalog->revision) return;
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return;
    *sweep = (Sweep){
        {run_sweep, finish_sweep, .writes = false}, &records->boards, .today = catalog->today};
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        if (!LIST_PUSH(sweep->listed, catalog->scenes.items[i])) {
            destroy(sweep);
            return;
        }
        scene_retain(catalog->scenes.items[i]);
    }
    records->today = catalog->today;
    records->edition = catalog->revision;
    db_submit(disk, &sweep->job);
}

void records_write(LeaderboardService *records, Sql *sql, WinList *wins) {
    for (size_t i = 0; i < wins->count; i++) win_rows_write(sql, &records->boards, &wins->items[i]);
    if (wins->count > 0) retention_trim(sql, &default_retention);
}

void leaderboard_free(LeaderboardService *records) {
    open_boards_free(&records->boards);
}
