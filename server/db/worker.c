#include "server/db/worker.h"

#include "server/base/log.h"

static void enqueue(DiskQueue *queue, DiskJob *job) {
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void run(DiskJob *job, Sql *sql) {
    uint64_t began = uv_hrtime();
    if (job->writes) sql_run(sql, "BEGIN IMMEDIATE", NO_VALUES);
    job->run(job, sql);
    if (job->writes) sql_run(sql, "COMMIT", NO_VALUES);
    job->worked = sql_conclude(sql, &job->why);
    job->nanoseconds = uv_hrtime() - began;
}

static void work(void *context) {
    Disk *disk = context;
    uv_mutex_lock(&disk->mutex);
    while (disk->waiting.first || !disk->is_closing) {
        DiskJob *job = disk->waiting.first;
        if (!job) {
            uv_cond_wait(&disk->has_work, &disk->mutex);
            continue;
        }
        disk->waiting.first = job->next;
        uv_mutex_unlock(&disk->mutex);
        run(job, &disk->sql);
        uv_mutex_lock(&disk->mutex);
        enqueue(&disk->done, job);
        if (disk->bell) uv_async_send(disk->bell);
    }
    uv_mutex_unlock(&disk->mutex);
}

bool disk_start(Disk *disk, Sql sql, Refusal *why) {
    *disk = (Disk){.sql = sql};
    int error = uv_mutex_init(&disk->mutex);
    if (!error) error = uv_cond_init(&disk->has_work);
    if (!error) error = uv_thread_create(&disk->thread, work, disk);
    if (!error) return true;
    sql_close(&disk->sql);
    return refuse(why, REASON_SYSTEM, "The server cannot start a thread: %s.", uv_strerror(error));
}

void disk_give(Disk *disk, DiskJob *job) {
    disk->unfinished++;
    uv_mutex_lock(&disk->mutex);
    enqueue(&disk->waiting, job);
    uv_cond_signal(&disk->has_work);
    uv_mutex_unlock(&disk->mutex);
}

void disk_set_bell(Disk *disk, uv_async_t *bell) {
    uv_mutex_lock(&disk->mutex);
    disk->bell = bell;
    uv_mutex_unlock(&disk->mutex);
}

/* The log hears when trouble begins and ends, and not of every write in between. */
static void note_write(Disk *disk, const DiskJob *job) {
    histogram_add(&disk->commit_time, job->nanoseconds);
    disk->failures += !job->worked;
    if (!job->worked && !disk->is_failing)
        log_line(LOG_ERROR, "nothing can be stored, as %s; moves are refused until that is mended",
                 job->why.message);
    if (job->worked && disk->is_failing) log_line(LOG_INFO, "the disk takes changes again");
    disk->is_failing = !job->worked;
    if (!job->worked) disk->trouble = job->why;
}

static DiskJob *take_done(Disk *disk) {
    uv_mutex_lock(&disk->mutex);
    DiskJob *first = disk->done.first;
    disk->done.first = NULL;
    uv_mutex_unlock(&disk->mutex);
    return first;
}

void disk_collect(Disk *disk) {
    if (disk->unfinished == 0) return;
    for (DiskJob *job = take_done(disk), *next; job; job = next) {
        next = job->next;
        disk->unfinished--;
        if (job->writes) note_write(disk, job);
        job->finish(job);
    }
}

void disk_close(Disk *disk) {
    uv_mutex_lock(&disk->mutex);
    disk->is_closing = true;
    uv_cond_signal(&disk->has_work);
    uv_mutex_unlock(&disk->mutex);
    uv_thread_join(&disk->thread);
    /* Finishing one job may give another, which no thread is left to run. */
    for (disk_collect(disk); disk->unfinished > 0; disk_collect(disk)) work(disk);
    uv_cond_destroy(&disk->has_work);
    uv_mutex_destroy(&disk->mutex);
    sql_close(&disk->sql);
}
