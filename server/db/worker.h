/* The database thread. It runs jobs in the order of submission, so a job sees all that earlier jobs
 * wrote. Only the main thread calls these functions, and only db_worker_stop blocks.
 * A DbWorker must stay at one address, and owns its Db. */
#pragma once

#include "server/base/metrics.h"
#include "server/db/db.h"

#include <uv.h>

/* The submitter owns a job, but must not touch it until `finish` is called. */
typedef struct DbJob {
    bool (*run)(struct DbJob *job, Db *db); /* Runs on the database thread. Sets `err` if false. */
    void (*finish)(struct DbJob *job);      /* Runs on the main thread, exactly once. */
    bool writes;                            /* The result shows whether the disk is healthy. */
    /* The result. */
    bool succeeded;
    Error err; /* a clause, such as "the disk is full" */
    uint64_t nanoseconds;
    struct DbJob *next;
} DbJob;

typedef struct {
    DbJob *first, *last;
} DbJobQueue;

typedef struct {
    Db *db;
    size_t unfinished;
    bool is_failing;  /* The last write failed. */
    Error last_error; /* of the last write that failed */
    Histogram commit_time;
    uint64_t failures;
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards the fields below */
    uv_cond_t has_work;
    DbJobQueue waiting, done;
    bool is_closing;
    uv_async_t *wakeup;
} DbWorker;

/* Takes ownership of `db`, even on failure. */
bool db_worker_start(DbWorker *worker, Db *db, Error *err);

/* Waits for all submitted jobs, finishes them, and closes the database. If the database does not
 * answer, a write may fail here and yet be stored, so no client may be left to hear of that. */
void db_worker_stop(DbWorker *worker);

void db_submit(DbWorker *worker, DbJob *job);

/* The same for a job that must not wait behind the others. */
void db_submit_first(DbWorker *worker, DbJob *job);

/* `wakeup` is signalled after each job has run. It may be NULL. */
void db_worker_set_wakeup(DbWorker *worker, uv_async_t *wakeup);

/* Calls `finish` for the jobs that have run. */
void db_worker_poll(DbWorker *worker);
