/* The state of the server's classes. The database is the authority on a class: every change reads
 * it, changes it and writes it on the database thread. While somebody is in a class, the main
 * thread keeps a copy of it in a Classroom. The pupils' games are rooms, which the lobby loads and
 * owns.
 *
 * The modules of this folder, from the bottom up:
 *   classroom   who is in a class, what they are told, and the rules that its games follow
 *   job         a request on its way through the database thread, the pool and the solver
 *   quotas      how much classes may store
 *   sign_in     codes and devices
 *   handlers    the other requests, in roster.c, lessons.c, assign.c, reports.c, debrief.c
 *               and live.c
 *   requests    who may make each request
 *   service     the tick: the clocks of rounds and pauses, and expiry
 *
 * The Server owns the ClassService, which owns the classrooms and borrows the rest. */
#pragma once

#include "server/base/settings.h"
#include "server/db/worker.h"
#include "server/fleet/fleet.h"
#include "server/room/state/room.h"

/* The board or replay that a teacher is showing to the class. It is all zeroes for none. */
typedef struct {
    const Session *teacher; /* It ends when this session leaves. */
    uint32_t pupil, assignment;
    bool is_replay;
} ShownWork;

typedef struct Classroom {
    struct ClassService *service;
    SavedClass saved;
    LIST_OF(Session *) attendees;
    ShownWork shown;
    bool is_stale;           /* The attendees must be told the status again. */
    bool was_round_running;  /* as the attendees were last told */
    uint64_t next_advance_s; /* the uptime before which no end of a round or pause is written */
} Classroom;

typedef struct ClassService {
    const Settings *settings;
    const RoomServices *services;
    const RoomPointers *rooms;
    const uint64_t *now_ms, *rate_clock_ms;
    Fleet *fleet;
    DbWorker *db;  /* NULL if no storage is open */
    uv_loop_t *uv; /* NULL unless the server is running */
    LIST_OF(Classroom *) classrooms;
    LIST_OF(struct ClassJob *) ticked_jobs;
    size_t job_count;
    uint64_t next_sweep_s;
} ClassService;

static inline uint64_t class_service_uptime(const ClassService *service) {
    return service->services->commits->uptime_s;
}
