/* The one thread that touches the database. It runs jobs in the order given, so a job sees all
 * that earlier ones wrote. The loop's thread, which alone calls these functions, never waits for
 * it before db_worker_stop. A Disk stays at one address, and owns its connection. */
#pragma once

#include "server/base/metrics.h"
#include "server/db/sql.h"

#include <uv.h>

/* Whoever gives a job owns it, and leaves it alone until it has finished. */
typedef struct DbJob {
    void (*run)(struct DbJob *job, Sql *sql); /* on the disk's thread */
    void (*finish)(struct DbJob *job);        /* on the loop's, exactly once */
    bool writes; /* so it is one transaction, which is on disk if the job worked */
    /* The outcome. */
    bool succeeded;
    Error err; /* a clause, such as "the disk is full" */
    uint64_t nanoseconds;
    struct DbJob *next;
} DbJob;

typedef struct {
    DbJob *first, *last;
} DbJobQueue;

typedef struct {
    Sql sql;
    size_t unfinished;
    bool is_failing;  /* the last write did not work */
    Error last_error; /* and why */
    Histogram commit_time;
    uint64_t failures;
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t has_work;
    DbJobQueue waiting, done;
    bool is_closing;
    uv_async_t *wakeup;
} DbWorker;

/* Takes over an open database, and closes it on failure. */
bool db_worker_start(DbWorker *disk, Sql sql, Error *err);

/* Waits for the jobs that were given, and finishes them. */
void db_worker_stop(DbWorker *disk);

void db_submit(DbWorker *disk, DbJob *job);

/* The bell, unless it is NULL, is rung whenever a job has run. */
void db_worker_set_wakeup(DbWorker *disk, uv_async_t *bell);

/* Finishes the jobs that have run. */
void db_worker_poll(DbWorker *disk);
