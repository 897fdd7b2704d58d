#include "server/solver/cache.h"

#include "common/math/hash.h"
#include "server/solver/worker.h"

#include <stdlib.h>

/* Charged for each study beside its table and its scene's text, which bounds how many there are. */
enum { OVERHEAD_BYTES = 16 << 10 };

/* The host's scenes have one and the players' another, so that neither can crowd the other out. */
typedef struct {
    Worker worker;
    LIST_OF(Study *) studies; /* the one that was last asked for comes last */
    size_t bytes;
} Bench;

typedef struct Workshop {
    Bench hosts, players;
} Workshop;

struct Study {
    Job job; /* first, so that a job leads back to its study */
    Bench *bench;
    Scene *scene;
    uint64_t hash;
    size_t holders, bytes;
    StudyPhase phase;
};

/* Whether it would come out the same another time. */
static bool is_reusable(const Study *study) {
    if (study->phase == STUDY_UNDER_WAY) return !study->job.cancelled;
    return study->phase == STUDY_READY || refusal_is(&study->job.why, REASON_TOO_HARD);
}

static void unlist(const Study *study) {
    Bench *bench = study->bench;
    size_t index = 0;
    while (bench->studies.items[index] != study) index++;
    LIST_REMOVE(bench->studies, index);
}

static void dispose(Study *study) {
    study->bench->bytes -= study->bytes;
    if (study->job.result) study->job.kind->forget(study->job.result);
    scene_release(study->scene);
    free(study);
}

static void destroy(Study *study) {
    unlist(study);
    dispose(study);
}

static Study *find(const Bench *bench, const Scene *scene, uint64_t hash) {
    for (size_t i = 0; i < bench->studies.count; i++) {
        Study *study = bench->studies.items[i];
        if (study->hash == hash && is_reusable(study) &&
            bytes_equal(buffer_bytes(&study->scene->canonical), buffer_bytes(&scene->canonical)))
            return study;
    }
    return NULL;
}

static Study *create(Bench *bench, Scene *scene, uint64_t hash) {
    Study *study = calloc(1, sizeof *study);
    if (!study || !LIST_PUSH(bench->studies, study)) {
        free(study);
        return NULL;
    }
    study->job.kind = scene->kind->in_turns;
    study->job.spec = scene->spec;
    study->bench = bench;
    study->scene = scene_hold(scene);
    study->hash = hash;
    study->holders = 1;
    if (worker_give(&bench->worker, &study->job)) return study;
    destroy(study);
    return NULL;
}

Study *studies_begin(Studies *studies, Scene *scene, bool is_hosts) {
    if (!studies->workshop) studies->workshop = calloc(1, sizeof *studies->workshop);
    Workshop *workshop = studies->workshop;
    if (!workshop) return NULL;
    uint64_t hash = hash_bytes(buffer_bytes(&scene->canonical));
    Study *study = find(&workshop->hosts, scene, hash);
    if (!study) {
        study = find(&workshop->players, scene, hash);
        if (study && is_hosts && study->phase == STUDY_UNDER_WAY) study = NULL;
    }
    if (!study) return create(is_hosts ? &workshop->hosts : &workshop->players, scene, hash);
    unlist(study);
    study->bench->studies.items[study->bench->studies.count++] = study;
    study->holders++;
    return study;
}

void study_release(Study *study) {
    if (!study || --study->holders > 0) return;
    if (study->phase == STUDY_UNDER_WAY ? worker_cancel(&study->bench->worker, &study->job)
                                        : !is_reusable(study))
        destroy(study);
}

StudyPhase study_poll(const Study *study, const void **found, Refusal *why) {
    if (study->phase == STUDY_READY) *found = study->job.result;
    if (study->phase == STUDY_FAILED) *why = study->job.why;
    return study->phase;
}

static bool is_spare(const Study *study) {
    return study->holders == 0 && study->phase != STUDY_UNDER_WAY;
}

/* Drops the oldest studies that nobody holds, but only if that will be enough. */
static bool make_room(Bench *bench, size_t bytes, size_t limit) {
    size_t held = bench->bytes;
    for (size_t i = 0; i < bench->studies.count; i++)
        if (is_spare(bench->studies.items[i])) held -= bench->studies.items[i]->bytes;
    if (held + bytes > limit) return false;
    size_t kept = 0;
    for (size_t i = 0; i < bench->studies.count; i++) {
        Study *study = bench->studies.items[i];
        if (is_spare(study) && bench->bytes + bytes > limit)
            dispose(study);
        else
            bench->studies.items[kept++] = study;
    }
    bench->studies.count = kept;
    return true;
}

static void take_in(Study *study) {
    Job *job = &study->job;
    if (study->holders == 0) {
        destroy(study);
        return;
    }
    size_t bytes = OVERHEAD_BYTES + study->scene->canonical.size +
                   (job->result ? job->kind->study_size(job->result) : 0);
    size_t limit = STUDY_CACHE_BYTES - (job->is_long && job->result ? KEPT_FOR_EASY_BYTES : 0);
    if (make_room(study->bench, bytes, limit)) {
        study->bytes = bytes;
        study->bench->bytes += bytes;
    } else {
        if (job->result) job->kind->forget(job->result);
        job->result = NULL;
        refuse(&job->why, REASON_SOLVER_FULL,
               "Other rooms' puzzles fill the %d MiB that this server keeps for solutions.",
               STUDY_CACHE_BYTES >> 20);
    }
    study->phase = job->result ? STUDY_READY : STUDY_FAILED;
}

static void tend(Bench *bench) {
    for (Job *job = worker_collect(&bench->worker), *next; job; job = next) {
        next = job->next;
        take_in((Study *)job);
    }
}

void studies_tend(Studies *studies) {
    if (!studies->workshop) return;
    tend(&studies->workshop->hosts);
    tend(&studies->workshop->players);
}

static void clear(Bench *bench) {
    worker_stop(&bench->worker);
    for (size_t i = 0; i < bench->studies.count; i++) dispose(bench->studies.items[i]);
    free(bench->studies.items);
}

void studies_close(Studies *studies) {
    if (!studies->workshop) return;
    clear(&studies->workshop->hosts);
    clear(&studies->workshop->players);
    free(studies->workshop);
    studies->workshop = NULL;
}
