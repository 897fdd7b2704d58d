#include "server/leaderboard/leaderboard.h"

#include "server/base/log.h"
#include "server/db/retention.h"
#include "server/db/wins.h"

#include <stdlib.h>

typedef struct {
    DiskJob job; /* first, so that the job leads back here */
    Served *served;
    SceneList listed; /* held */
    Date today;
} Sweep;

/* It has a transaction of its own, since one that writes nothing says nothing of a full disk. */
static void run_sweep(DiskJob *job, Sql *sql) {
    Sweep *sweep = (Sweep *)job;
    if (!served_set(sweep->served, &sweep->listed, sweep->today)) sql_fail(sql, SQLITE_NOMEM);
    sql_run(sql, "BEGIN", NO_VALUES);
    retention_sweep(sql, &usual_retention, sweep->served);
    sql_run(sql, "COMMIT", NO_VALUES);
}

static void destroy(Sweep *sweep) {
    for (size_t i = 0; i < sweep->listed.count; i++) scene_release(sweep->listed.items[i]);
    free(sweep->listed.items);
    free(sweep);
}

static void finish_sweep(DiskJob *job) {
    if (!job->worked) log_line(LOG_WARNING, "old records were not swept, as %s", job->why.message);
    destroy((Sweep *)job);
}

void records_tend(Records *records, Disk *disk, const Catalog *catalog) {
    if (records->today == catalog->today && records->edition == catalog->edition) return;
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return;
    *sweep = (Sweep){
        {run_sweep, finish_sweep, .writes = false}, &records->served, .today = catalog->today};
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        if (!LIST_PUSH(sweep->listed, catalog->scenes.items[i])) {
            destroy(sweep);
            return;
        }
        scene_hold(catalog->scenes.items[i]);
    }
    records->today = catalog->today;
    records->edition = catalog->edition;
    disk_give(disk, &sweep->job);
}

void records_write(Records *records, Sql *sql, Wins *wins) {
    for (size_t i = 0; i < wins->count; i++) win_rows_write(sql, &records->served, &wins->items[i]);
    if (wins->count > 0) retention_trim(sql, &usual_retention);
}

void records_close(Records *records) {
    served_free(&records->served);
}
