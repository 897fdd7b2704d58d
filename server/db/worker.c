#include "server/db/worker.h"

#include "server/base/log.h"

static void enqueue(DbJobQueue *queue, DbJob *job) {
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void thread_main(void *context) {
    DbWorker *worker = context;
    uv_mutex_lock(&worker->mutex);
    while (worker->waiting.first || !worker->is_closing) {
        DbJob *job = worker->waiting.first;
        if (!job) {
            uv_cond_wait(&worker->has_work, &worker->mutex);
            continue;
        }
        worker->waiting.first = job->next;
        uv_mutex_unlock(&worker->mutex);
        uint64_t began = uv_hrtime();
        job->succeeded = job->run(job, worker->db);
        job->nanoseconds = uv_hrtime() - began;
        uv_mutex_lock(&worker->mutex);
        enqueue(&worker->done, job);
        if (worker->wakeup) uv_async_send(worker->wakeup);
    }
    uv_mutex_unlock(&worker->mutex);
}

bool db_worker_start(DbWorker *worker, Db *db, Error *err) {
    *worker = (DbWorker){.db = db};
    int error = uv_mutex_init(&worker->mutex);
    if (!error) error = uv_cond_init(&worker->has_work);
    if (!error) error = uv_thread_create(&worker->thread, thread_main, worker);
    if (!error) return true;
    db_close(worker->db);
    return error_set(err, REASON_SYSTEM, "The server cannot start a thread: %s.",
                     uv_strerror(error));
}

void db_submit(DbWorker *worker, DbJob *job) {
    worker->unfinished++;
    uv_mutex_lock(&worker->mutex);
    enqueue(&worker->waiting, job);
    uv_cond_signal(&worker->has_work);
    uv_mutex_unlock(&worker->mutex);
}

void db_submit_first(DbWorker *worker, DbJob *job) {
    worker->unfinished++;
    uv_mutex_lock(&worker->mutex);
    job->next = worker->waiting.first;
    worker->waiting.first = job;
    if (!job->next) worker->waiting.last = job;
    uv_cond_signal(&worker->has_work);
    uv_mutex_unlock(&worker->mutex);
}

void db_worker_set_wakeup(DbWorker *worker, uv_async_t *wakeup) {
    uv_mutex_lock(&worker->mutex);
    worker->wakeup = wakeup;
    uv_mutex_unlock(&worker->mutex);
}

/* Logs only the first failure and the recovery, not every failed write between them. */
static void record_write_result(DbWorker *worker, const DbJob *job) {
    histogram_add(&worker->commit_time, job->nanoseconds);
    worker->failures += !job->succeeded;
    if (!job->succeeded && !worker->is_failing)
        log_line(LOG_ERROR, "nothing can be stored, as %s; moves are refused until that is mended",
                 job->err.message);
    if (job->succeeded && worker->is_failing)
        log_line(LOG_INFO, "the database takes changes again");
    worker->is_failing = !job->succeeded;
    if (!job->succeeded) worker->last_error = job->err;
}

void db_worker_poll(DbWorker *worker) {
    if (worker->unfinished == 0) return;
    uv_mutex_lock(&worker->mutex);
    DbJob *done = worker->done.first;
    worker->done.first = NULL;
    uv_mutex_unlock(&worker->mutex);
    for (DbJob *job = done, *next; job; job = next) {
        next = job->next;
        worker->unfinished--;
        if (job->writes) record_write_result(worker, job);
        job->finish(job);
    }
}

void db_worker_stop(DbWorker *worker) {
    db_interrupt(worker->db);
    uv_mutex_lock(&worker->mutex);
    worker->is_closing = true;
    uv_cond_signal(&worker->has_work);
    uv_mutex_unlock(&worker->mutex);
    uv_thread_join(&worker->thread);
    /* Finishing a job may submit another, which this thread must run itself. */
    for (db_worker_poll(worker); worker->unfinished > 0; db_worker_poll(worker))
        thread_main(worker);
    uv_cond_destroy(&worker->has_work);
    uv_mutex_destroy(&worker->mutex);
    db_close(worker->db);
}
