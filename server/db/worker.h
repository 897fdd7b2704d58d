/* The one thread that touches the database. It runs jobs in the order given, so a job sees all
 * that earlier ones wrote. The loop's thread, which alone calls these functions, never waits for
 * it before disk_close. A Disk stays at one address, and owns its connection. */
#pragma once

#include "server/base/metrics.h"
#include "server/db/sql.h"

#include <uv.h>

/* Whoever gives a job owns it, and leaves it alone until it has finished. */
typedef struct DiskJob {
    void (*run)(struct DiskJob *job, Sql *sql); /* on the disk's thread */
    void (*finish)(struct DiskJob *job);        /* on the loop's, exactly once */
    bool writes; /* so it is one transaction, which is on disk if the job worked */
    /* The outcome. */
    bool worked;
    Refusal why; /* a clause, such as "the disk is full" */
    uint64_t nanoseconds;
    struct DiskJob *next;
} DiskJob;

typedef struct {
    DiskJob *first, *last;
} DiskQueue;

typedef struct {
    Sql sql;
    size_t unfinished;
    bool is_failing; /* the last write did not work */
    Refusal trouble; /* and why */
    Histogram commit_time;
    uint64_t failures;
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t has_work;
    DiskQueue waiting, done;
    bool is_closing;
    uv_async_t *bell;
} Disk;

/* Takes over an open database, and closes it on failure. */
bool disk_start(Disk *disk, Sql sql, Refusal *why);

/* Waits for the jobs that were given, and finishes them. */
void disk_close(Disk *disk);

void disk_give(Disk *disk, DiskJob *job);

/* The bell, unless it is NULL, is rung whenever a job has run. */
void disk_set_bell(Disk *disk, uv_async_t *bell);

/* Finishes the jobs that have run. */
void disk_collect(Disk *disk);
