/* Adds a lesson to a class, whole or not at all. Its scenes are parsed on the thread pool and
 * solved by the solver, and each is then stored with the class, so that it never changes under a
 * pupil. */
#include "common/base/utf8.h"
#include "common/classes/assignable.h"
#include "common/game/hints.h"
#include "common/kinds/crossing/generator/daily.h"
#include "server/base/limits.h"
#include "server/classes/handlers.h"
#include "server/classes/quotas.h"
#include "server/scenes/resolve.h"

#include <stdlib.h>

enum { SCENES_PER_TICK = 4 };

/* What parsing or generating one scene counts as in the rate limit on output. */
enum { PARSE_COST_BYTES = 16 << 10 };

typedef struct {
    Bytes id, file; /* One of them is empty. */
    Date date;      /* of a daily puzzle that must be generated, or 0 */
    Scene *scene;
    Assignment assignment;
} LessonScene;

typedef struct {
    LIST_OF(LessonScene) scenes;
    size_t parsed_count, ready_count, memory;
    SolveResult *solving; /* the first scene that is not ready */
} Lesson;

static void free_lesson(void *data) {
    Lesson *lesson = data;
    solve_result_release(lesson->solving);
    for (size_t i = 0; i < lesson->scenes.count; i++) scene_release(lesson->scenes.items[i].scene);
    free(lesson->scenes.items);
}

static bool error_too_many(Error *err) {
    return error_set(err, REASON_CLASS_FULL, "A class has at most %d assignments.",
                     MAX_ASSIGNMENTS);
}

static bool read_scenes(ClassJob *job, Lesson *lesson) {
    const Catalog *catalog = job->service->services->catalog;
    Message row;
    for (Bytes rows = job->action.assign.scenes; rows.size > 0;) {
        if (!message_read(&rows, &row) || row.type != MSG_LESSON_SCENE ||
            (row.lesson_scene.id.size == 0) == (row.lesson_scene.file.size == 0))
            return error_set(&job->err, REASON_BAD_COMMAND, "Each scene needs an id or a file.");
        if (row.lesson_scene.file.size > 0 && catalog->uploads_disabled)
            return error_no_uploads(&job->err);
        if (lesson->scenes.count == MAX_ASSIGNMENTS) return error_too_many(&job->err);
        LessonScene scene = {row.lesson_scene.id, row.lesson_scene.file,
                             .date = catalog_date_to_generate(catalog, row.lesson_scene.id)};
        if (!LIST_PUSH(lesson->scenes, scene)) return error_out_of_memory(&job->err);
    }
    if (job->action.assign.seconds && job->action.assign.due)
        return error_set(&job->err, REASON_BAD_COMMAND, "Live rounds have no due date.");
    return lesson->scenes.count > 0 ||
           error_set(&job->err, REASON_BAD_COMMAND, "A lesson needs at least one scene.");
}

static bool parse_scene(ClassJob *job) {
    Lesson *lesson = job->data;
    LessonScene *entry = &lesson->scenes.items[lesson->parsed_count++];
    entry->scene = entry->date ? daily_scene(entry->date, &job->err)
                               : scene_from_upload(entry->file, &job->err);
    if (!entry->scene) return false;
    lesson->memory += scene_memory_size(entry->scene);
    job->read_bytes += PARSE_COST_BYTES;
    return lesson->memory <= MAX_LESSON_MEMORY ||
           error_set(&job->err, REASON_TOO_LARGE,
                     "Those scenes are too large for one lesson. Assign fewer at a time.");
}

/* Returns false while the solver is at work, or after an error. */
static bool find_best_cost(ClassJob *job, Lesson *lesson, LessonScene *entry) {
    const RoomServices *services = job->service->services;
    if (!lesson->solving)
        lesson->solving = solver_cache_get(services->solver, entry->scene,
                                           catalog_has(services->catalog, entry->scene));
    if (!lesson->solving) return error_out_of_memory(&job->err);
    const void *solution;
    Error err;
    SolveStatus status = solve_result_status(lesson->solving, &solution, &err);
    if (status == SOLVE_PENDING) return false;
    /* Only a puzzle that can never be solved may go without its best cost. */
    if (status == SOLVE_FAILED && !error_is(&err, REASON_TOO_HARD)) job->err = err;
    entry->assignment.has_best_cost =
        status == SOLVE_READY &&
        hints_best_cost(entry->scene, solution, &entry->assignment.best_cost);
    solve_result_release(lesson->solving);
    lesson->solving = NULL;
    return !job->err.reason[0];
}

static bool solve_scenes(ClassJob *job) {
    Lesson *lesson = job->data;
    for (size_t i = 0; i < SCENES_PER_TICK && lesson->ready_count < lesson->scenes.count; i++) {
        LessonScene *entry = &lesson->scenes.items[lesson->ready_count];
        if (!entry->scene)
            entry->scene = catalog_open(job->service->services->catalog, entry->id, &job->err);
        if (!entry->scene || !scene_check_assignable(entry->scene, &job->err) ||
            (entry->scene->kind->turn_based && !find_best_cost(job, lesson, entry)))
            return false;
        lesson->ready_count++;
    }
    return lesson->ready_count == lesson->scenes.count;
}

/* Each scene is a step of its own, so that pupils' games are loaded in between. */
static void parse_next_scene(ClassJob *job) {
    Lesson *lesson = job->data;
    for (; lesson->parsed_count < lesson->scenes.count && class_job_session(job);
         lesson->parsed_count++) {
        const LessonScene *entry = &lesson->scenes.items[lesson->parsed_count];
        if (!entry->date && entry->file.size == 0) continue;
        class_job_on_pool(job, parse_scene, parse_next_scene);
        return;
    }
    class_job_on_ticks(job, solve_scenes, job->after_preparing);
}

void prepare_lesson(ClassJob *job) {
    if (class_job_allocate(job, sizeof(Lesson), free_lesson) && read_scenes(job, job->data))
        parse_next_scene(job);
    else
        class_job_finish(job);
}

bool add_lesson(ClassJob *job, Db *db) {
    const Lesson *lesson = job->data;
    AssignmentList *all = &job->saved.assignments;
    if (all->count + lesson->scenes.count > MAX_ASSIGNMENTS) return error_too_many(&job->err);
    if (!class_quotas_check_growth(job, db)) return false;
    uint32_t number = all->count > 0 ? all->items[all->count - 1].lesson + 1 : 1;
    for (size_t i = 0; i < lesson->scenes.count; i++) {
        const Scene *scene = lesson->scenes.items[i].scene;
        Assignment assignment = lesson->scenes.items[i].assignment;
        assignment.id = (uint32_t)all->count + 1;
        assignment.lesson = number;
        text_copy(assignment.scene, sizeof assignment.scene, scene->id);
        text_copy(assignment.title, sizeof assignment.title, scene->title);
        assignment.unit = scene_cost_unit(scene);
        assignment.is_turn_based = scene->kind->turn_based != NULL;
        assignment.due = job->action.assign.due;
        assignment.seconds = job->action.assign.seconds;
        assignment.stage = assignment.seconds ? STAGE_PLANNED : STAGE_HOMEWORK;
        ClassScene stored = {assignment.id, buffer_bytes(&scene->canonical)};
        if (!LIST_PUSH(*all, assignment) || !LIST_PUSH(job->new_scenes, stored) ||
            !class_job_add_row(job, assignment_to_message(&assignment)))
            return error_out_of_memory(&job->err);
    }
    return true;
}
