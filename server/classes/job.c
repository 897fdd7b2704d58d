#include "server/classes/job.h"

#include "server/base/limits.h"
#include "server/base/os_posix.h"
#include "server/classes/classroom.h"
#include "server/fleet/claims.h"

#include <stdlib.h>
#include <string.h>

ClassJob *class_job_create(ClassService *service, Session *session) {
    ClassJob *job = calloc(1, sizeof *job);
    if (!job) return NULL;
    job->service = service;
    job->max_stored_bytes = (uint64_t)service->settings->max_stored << 20;
    service->job_count++;
    if (!session) return job;
    const Attendance *attendance = &session->attendance;
    job->session = session;
    job->login_count = session->login_count;
    job->caller =
        (Caller){session->key, ip_limits_hash(session->address), attendance->code,
                 attendance->classroom ? attendance->classroom->saved.id : 0, attendance->device};
    session->refcount++;
    session->pending_queries++;
    return job;
}

bool class_job_allocate(ClassJob *job, size_t size, void (*free_data)(void *data)) {
    job->data = calloc(1, size);
    job->free_data = free_data;
    return job->data || error_out_of_memory(&job->err);
}

Session *class_job_session(const ClassJob *job) {
    Session *session = job->session;
    return session && session->sender.send && session->login_count == job->login_count ? session
                                                                                       : NULL;
}

bool class_job_add_row(ClassJob *job, Message row) {
    return message_write(&job->rows, &row) || error_out_of_memory(&job->err);
}

bool class_job_send_file(ClassJob *job, Bytes file) {
    Bytes page = bytes_after(file, job->after < file.size ? job->after : file.size);
    if (page.size > MAX_CLASS_PAGE) {
        page.size = MAX_CLASS_PAGE;
        job->next = job->after + MAX_CLASS_PAGE;
    }
    buffer_append(&job->rows, page);
    return !job->rows.failed || error_out_of_memory(&job->err);
}

/* ---- Finishing ---- */

static void reply(const ClassJob *job, Session *session) {
    if (job->err.reason[0]) {
        session_decline(session, job->token, &job->err);
        return;
    }
    session_send(session,
                 &(Message){MSG_CLASS_REPLY,
                            .class_reply = {job->token, buffer_bytes(&job->rows), job->next}});
}

void class_job_finish(ClassJob *job) {
    if (error_is(&job->err, REASON_STORAGE)) {
        Error clause = job->err;
        error_set(&job->err, REASON_STORAGE, "The server cannot do that for the class now, as %s.",
                  clause.message);
    }
    Session *session = class_job_session(job);
    if (session) {
        rate_limit_charge_output(&session->rate_limit, job->rows.size + job->read_bytes,
                                 *job->service->rate_clock_ms);
        if (job->token) reply(job, session);
    }
    if (job->on_finish) job->on_finish(job);
    if (job->session) {
        job->session->refcount--;
        job->session->pending_queries--;
    }
    job->service->job_count--;
    if (job->data && job->free_data) job->free_data(job->data);
    free(job->data);
    saved_class_free(&job->saved);
    free(job->new_scenes.items);
    buffer_free(&job->frame);
    buffer_free(&job->rows);
    free(job);
}

static void continue_job(ClassJob *job) {
    (job->err.reason[0] ? class_job_finish : job->then)(job);
}

/* Finishes the job and returns false if the server is stopping. */
static bool may_take_step(ClassJob *job) {
    if (job->service->uv) return true;
    error_set(&job->err, REASON_STORAGE, "it is stopping");
    class_job_finish(job);
    return false;
}

/* ---- The database thread ---- */

static bool write_class(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    saved->used_s = job->uptime_s;
    saved->revision += job->change >= CHANGED_ROSTER;
    saved->pupils_revision += job->change == CHANGED_LESSONS;
    job->db_job.writes = true;
    return db_write_class(db, &job->fence, saved, &job->new_scenes, job->has_fewer_pupils,
                          &job->err);
}

/* Each request reads its whole class, so a large class uses up a rate limit sooner. */
static size_t estimate_bytes(const SavedClass *saved) {
    enum { BYTES_PER_ENTRY = 64 };
    return BYTES_PER_ENTRY *
           (saved->pupils.count + saved->assignments.count + saved->devices.count);
}

static bool run_on_database(DbJob *db_job, Db *db) {
    ClassJob *job = (ClassJob *)db_job;
    if (job->db_step(job, db) && job->change != CHANGED_NOTHING) write_class(job, db);
    job->read_bytes += estimate_bytes(&job->saved);
    db_job->err = job->err;
    return !error_is(&job->err, REASON_STORAGE);
}

static void finish_on_database(DbJob *db_job) {
    ClassJob *job = (ClassJob *)db_job;
    if (strcmp(job->err.message, TAKEN_OVER) == 0)
        claims_mark_lost(job->service->fleet, job->fence.claim);
    if (!job->err.reason[0] && job->change != CHANGED_NOTHING) {
        job->caller.class_id = job->saved.id;
        classroom_update(job->service, &job->saved);
    }
    continue_job(job);
}

void class_job_on_database(ClassJob *job, ClassDbStep *step, ClassContinuation *then) {
    if (!may_take_step(job)) return;
    job->db_job = (DbJob){.run = run_on_database, .finish = finish_on_database};
    job->db_step = step;
    job->then = then;
    job->uptime_s = class_service_uptime(job->service);
    job->fence = claims_fence(job->service->fleet, (ClaimId){CLAIM_CLASS, job->caller.class_id});
    job->is_disk_failing = job->service->db->is_failing;
    db_submit(job->service->db, &job->db_job);
}

/* ---- The thread pool ---- */

static void run_on_pool(uv_work_t *work) {
    ClassJob *job = work->data;
    os_lower_thread_priority();
    job->step(job);
}

static void finish_on_pool(uv_work_t *work, int status) {
    (void)status;
    continue_job(work->data);
}

void class_job_on_pool(ClassJob *job, ClassStep *step, ClassContinuation *then) {
    if (!may_take_step(job)) return;
    job->step = step;
    job->then = then;
    job->pool_work.data = job;
    uv_queue_work(job->service->uv, &job->pool_work, run_on_pool, finish_on_pool);
}

/* ---- Ticks ---- */

void class_job_on_ticks(ClassJob *job, ClassStep *poll, ClassContinuation *then) {
    if (!may_take_step(job)) return;
    job->step = poll;
    job->then = then;
    if (job->session && !class_job_session(job))
        error_set(&job->err, REASON_CANCELLED, "Nobody is waiting for that any more.");
    else if (!poll(job) && !job->err.reason[0] &&
             (LIST_PUSH(job->service->ticked_jobs, job) || error_out_of_memory(&job->err)))
        return;
    continue_job(job);
}

void class_jobs_poll(ClassService *service) {
    for (size_t left = service->ticked_jobs.count; left > 0; left--) {
        ClassJob *job = service->ticked_jobs.items[0];
        LIST_REMOVE(service->ticked_jobs, 0);
        class_job_on_ticks(job, job->step, job->then);
    }
}
