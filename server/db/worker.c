#include "server/db/worker.h"

#include "server/base/log.h"

static void enqueue(DbJobQueue *queue, DbJob *job) {
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void run(DbJob *job, Sql *sql) {
    uint64_t began = uv_hrtime();
    if (job->writes) sql_run(sql, "BEGIN IMMEDIATE", NO_VALUES);
    job->run(job, sql);
    if (job->writes) sql_run(sql, "COMMIT", NO_VALUES);
    job->succeeded = sql_finish(sql, &job->err);
    job->nanoseconds = uv_hrtime() - began;
}

static void work(void *context) {
    DbWorker *disk = context;
    uv_mutex_lock(&disk->mutex);
    while (disk->waiting.first || !disk->is_closing) {
        DbJob *job = disk->waiting.first;
        if (!job) {
            uv_cond_wait(&disk->has_work, &disk->mutex);
            continue;
        }
        disk->waiting.first = job->next;
        uv_mutex_unlock(&disk->mutex);
        run(job, &disk->sql);
        uv_mutex_lock(&disk->mutex);
        enqueue(&disk->done, job);
        if (disk->wakeup) uv_async_send(disk->wakeup);
    }
    uv_mutex_unlock(&disk->mutex);
}

bool db_worker_start(DbWorker *disk, Sql sql, Error *err) {
    *disk = (DbWorker){.sql = sql};
    int error = uv_mutex_init(&disk->mutex);
    if (!error) error = uv_cond_init(&disk->has_work);
    if (!error) error = uv_thread_create(&disk->thread, work, disk);
    if (!error) return true;
    sql_close(&disk->sql);
    return error_set(err, REASON_SYSTEM, "The server cannot start a thread: %s.",
                     uv_strerror(error));
}

void db_submit(DbWorker *disk, DbJob *job) {
    disk->unfinished++;
    uv_mutex_lock(&disk->mutex);
    enqueue(&disk->waiting, job);
    uv_cond_signal(&disk->has_work);
    uv_mutex_unlock(&disk->mutex);
}

void db_worker_set_wakeup(DbWorker *disk, uv_async_t *bell) {
    uv_mutex_lock(&disk->mutex);
    disk->wakeup = bell;
    uv_mutex_unlock(&disk->mutex);
}

/* The log hears when trouble begins and ends, and not of every write in between. */
static void note_write(DbWorker *disk, const DbJob *job) {
    histogram_add(&disk->commit_time, job->nanoseconds);
    disk->failures += !job->succeeded;
    if (!job->succeeded && !disk->is_failing)
        log_line(LOG_ERROR, "nothing can be stored, as %s; moves are refused until that is mended",
                 job->err.message);
    if (job->succeeded && disk->is_failing) log_line(LOG_INFO, "the disk takes changes again");
    disk->is_failing = !job->succeeded;
    if (!job->succeeded) disk->last_error = job->err;
}

static DbJob *take_done(DbWorker *disk) {
    uv_mutex_lock(&disk->mutex);
    DbJob *first = disk->done.first;
    disk->done.first = NULL;
    uv_mutex_unlock(&disk->mutex);
    return first;
}

void db_worker_poll(DbWorker *disk) {
    if (disk->unfinished == 0) return;
    for (DbJob *job = take_done(disk), *next; job; job = next) {
        next = job->next;
        disk->unfinished--;
        if (job->writes) note_write(disk, job);
        job->finish(job);
    }
}

void db_worker_stop(DbWorker *disk) {
    uv_mutex_lock(&disk->mutex);
    disk->is_closing = true;
    uv_cond_signal(&disk->has_work);
    uv_mutex_unlock(&disk->mutex);
    uv_thread_join(&disk->thread);
    /* Finishing one job may give another, which no thread is left to run. */
    for (db_worker_poll(disk); disk->unfinished > 0; db_worker_poll(disk)) work(disk);
    uv_cond_destroy(&disk->has_work);
    uv_mutex_destroy(&disk->mutex);
    sql_close(&disk->sql);
}
