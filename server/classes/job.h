/* One piece of work for a class, such as a request. It takes steps on the database thread, on the
 * thread pool or in ticks, and each is followed by a continuation on the main thread, which either
 * starts the next step or finishes the job. A step that fails sets `err`, and the job then finishes
 * without its continuation. A job owns its buffers and `data`, and retains its session. */
#pragma once

#include "server/classes/state.h"

typedef struct ClassJob ClassJob;

typedef bool ClassDbStep(ClassJob *job, Db *db);
typedef bool ClassStep(ClassJob *job);
typedef void ClassContinuation(ClassJob *job);

/* Who asks. It is a copy, so that other threads may read it. */
typedef struct {
    PublicKey key;
    uint64_t address;
    ClassCode code;
    uint32_t class_id, device;
} Caller;

/* What a step has changed of the job's class, which is then written. */
typedef enum {
    CHANGED_NOTHING,
    CHANGED_DEVICES, /* Nobody needs to be told. */
    CHANGED_ROSTER,  /* Teachers read the class again. */
    CHANGED_LESSONS, /* Pupils do too. */
} ClassChange;

struct ClassJob {
    DbJob db_job; /* first, so that a DbJob pointer can be cast to ClassJob */
    uv_work_t pool_work;
    ClassService *service;
    Session *session;     /* NULL for the server's own work */
    uint32_t login_count; /* the session's, so that a later login gets no answer */
    Caller caller;
    /* Copies of the server's state, for the database thread. */
    uint64_t uptime_s, max_stored_bytes;
    bool is_disk_failing;
    Fence fence; /* of the caller's class */

    uint32_t token, after; /* A job with no token has no reply. */
    Buffer frame;
    Message action; /* It points into `frame`. */

    ClassDbStep *db_step;
    ClassStep *step;
    ClassContinuation *then;
    ClassContinuation *after_preparing; /* for a request that begins on the main thread */
    void (*on_finish)(ClassJob *job);   /* It runs after the reply, even if the job has failed. */

    SavedClass saved; /* The classroom takes it over after a step that has written it. */
    ClassChange change;
    bool has_fewer_pupils;
    ClassSceneList new_scenes; /* They are written with it, and point into `data`. */
    size_t read_bytes;         /* which count against the session's rate limit */
    void *data;
    void (*free_data)(void *data);

    Buffer rows;
    uint32_t next;
    Error err;
};

/* `session` may be NULL. Returns NULL if memory runs out. */
ClassJob *class_job_create(ClassService *service, Session *session);

/* Allocates `data` as all zeroes. `free_data` frees what is in it, and may be NULL. */
bool class_job_allocate(ClassJob *job, size_t size, void (*free_data)(void *data));

void class_job_on_database(ClassJob *job, ClassDbStep *step, ClassContinuation *then);
void class_job_on_pool(ClassJob *job, ClassStep *step, ClassContinuation *then);

/* Calls `poll` now and in each tick, for as long as it returns false without setting `err`. */
void class_job_on_ticks(ClassJob *job, ClassStep *poll, ClassContinuation *then);

/* Sends `rows` or `err` to the session, and frees the job. */
void class_job_finish(ClassJob *job);

/* Returns the job's session if it is still connected by the same login, or else NULL. */
Session *class_job_session(const ClassJob *job);

/* For a step: appends a row. */
bool class_job_add_row(ClassJob *job, Message row);

/* For a step: makes the page of a file that begins at `after` the job's rows. */
bool class_job_send_file(ClassJob *job, Bytes file);

/* Call once a tick, and once more after the service's `uv` has become NULL. */
void class_jobs_poll(ClassService *service);
