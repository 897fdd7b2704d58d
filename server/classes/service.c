#include "server/classes/service.h"

#include "server/base/limits.h"
#include "server/classes/classroom.h"
#include "server/classes/handlers.h"

#include <stdlib.h>

enum { SWEEP_EVERY_S = 3600 };

static void poll_clock(Classroom *classroom, uint64_t uptime_s) {
    const SavedClass *saved = &classroom->saved;
    if (saved->is_showing && clock_has_stood_too_long(saved, uptime_s))
        classroom->shown = (ShownWork){0};
    /* A round ends on time for its pupils, even if the disk takes long to store that. */
    if (classroom->is_stale ||
        classroom->was_round_running != saved_class_has_time(saved, uptime_s))
        classroom_refresh(classroom);
    bool is_showing = classroom->shown.pupil != 0;
    if (uptime_s < classroom->next_advance_s || !clock_needs_advancing(saved, is_showing, uptime_s))
        return;
    classroom->next_advance_s = uptime_s + 1;
    ClassJob *job = class_job_create(classroom->service, NULL);
    if (!job) return;
    job->caller.class_id = saved->id;
    if (!class_job_allocate(job, sizeof is_showing, NULL)) {
        class_job_finish(job);
        return;
    }
    *(bool *)job->data = is_showing;
    class_job_on_database(job, advance_clock, class_job_finish);
}

/* ---- Expiry ---- */

/* A use is written at most once a day, so a class is kept for a day more. */
static const uint64_t UNUSED_SECONDS = (uint64_t)(KEPT_DAYS + 1) * SECONDS_PER_DAY;

static bool delete_unused_class(ClassJob *job, Db *db) {
    return db_find_unused_class(db, job->uptime_s - UNUSED_SECONDS, &job->caller.class_id,
                                &job->err) &&
           (!job->caller.class_id || delete_class(job, db));
}

static void sweep_again_if_deleted(ClassJob *job) {
    if (job->caller.class_id) job->service->next_sweep_s = 0;
    class_job_finish(job);
}

static void sweep(ClassService *service, uint64_t uptime_s) {
    if (uptime_s <= UNUSED_SECONDS || uptime_s < service->next_sweep_s) return;
    service->next_sweep_s = uptime_s + SWEEP_EVERY_S;
    ClassJob *job = class_job_create(service, NULL);
    if (job) class_job_on_database(job, delete_unused_class, sweep_again_if_deleted);
}

void class_service_poll(ClassService *service) {
    class_jobs_poll(service);
    classrooms_free_empty(service);
    if (!service->uv) return;
    uint64_t uptime_s = class_service_uptime(service);
    for (size_t i = 0; i < service->classrooms.count; i++)
        poll_clock(service->classrooms.items[i], uptime_s);
    sweep(service, uptime_s);
}

bool class_service_is_idle(const ClassService *service) {
    return service->job_count == 0;
}

void class_service_free(ClassService *service) {
    service->uv = NULL;
    class_jobs_poll(service);
    free(service->ticked_jobs.items);
    classrooms_free(service);
}
