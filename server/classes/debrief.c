/* Answers the request for a debrief: reads the pupils' paths, has the scene solved, and compares
 * the two on the thread pool. */
#include "common/kinds/crossing/debrief.h"
#include "common/kinds/crossing/kind.h"
#include "server/classes/handlers.h"

#include <stdlib.h>

typedef struct {
    Buffer scene_file;
    Scene *scene;
    Work works[MAX_PUPILS];
    PupilPath paths[MAX_PUPILS]; /* They point into `works`. */
    size_t count;
    SolveResult *solving;
    const void *solution;
} DebriefRequest;

static void free_request(void *data) {
    DebriefRequest *request = data;
    solve_result_release(request->solving);
    scene_release(request->scene);
    buffer_free(&request->scene_file);
    for (size_t i = 0; i < request->count; i++) work_free(&request->works[i]);
}

bool read_paths(ClassJob *job, Db *db) {
    const SavedClass *saved = &job->saved;
    uint32_t assignment = job->action.ask_debrief.assignment;
    if (!saved_class_find_assignment(saved, assignment, &job->err) ||
        !class_job_allocate(job, sizeof(DebriefRequest), free_request))
        return false;
    DebriefRequest *request = job->data;
    for (size_t i = 0; i < saved->pupils.count; i++) {
        const Pupil *pupil = &saved->pupils.items[i];
        if (pupil->is_waiting) continue;
        Work *work = &request->works[request->count++];
        if (!db_read_work(db, (WorkId){saved->id, pupil->id, assignment}, work, &job->err))
            return false;
        request->paths[request->count - 1] = (PupilPath){pupil->id, buffer_bytes(&work->path)};
        job->read_bytes += work->path.size;
    }
    return db_read_class_scene(db, saved->id, assignment, &request->scene_file, &job->err);
}

static bool parse_scene(ClassJob *job) {
    DebriefRequest *request = job->data;
    ErrorList errors = {0};
    request->scene = scene_parse(buffer_bytes(&request->scene_file), SCENE_FROM_AUTHOR, &errors);
    buffer_free(&errors.lines);
    job->read_bytes += request->scene_file.size;
    if (!request->scene) return error_out_of_memory(&job->err);
    return request->scene->kind == &crossing_kind ||
           error_set(&job->err, REASON_BAD_COMMAND, "Only a river crossing has a debrief.");
}

static bool await_solution(ClassJob *job) {
    DebriefRequest *request = job->data;
    const RoomServices *services = job->service->services;
    if (!request->solving)
        request->solving = solver_cache_get(services->solver, request->scene,
                                            catalog_has(services->catalog, request->scene));
    if (!request->solving) return error_out_of_memory(&job->err);
    return solve_result_status(request->solving, &request->solution, &job->err) == SOLVE_READY;
}

static bool write_debrief(ClassJob *job) {
    const DebriefRequest *request = job->data;
    Debrief debrief = {0};
    bool is_built =
        debrief_build(&debrief, request->scene, request->solution, request->paths, request->count);
    if (is_built) debrief_write(&debrief, request->scene, &job->rows);
    debrief_free(&debrief);
    return (is_built && !job->rows.failed) || error_out_of_memory(&job->err);
}

static void start_writing(ClassJob *job) {
    class_job_on_pool(job, write_debrief, class_job_finish);
}

static void start_solving(ClassJob *job) {
    class_job_on_ticks(job, await_solution, start_writing);
}

void build_debrief(ClassJob *job) {
    class_job_on_pool(job, parse_scene, start_solving);
}
