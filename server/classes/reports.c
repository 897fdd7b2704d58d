/* The requests that read a class: its roster and assignments, its marks, a scene and a replay. */
#include "common/base/utf8.h"
#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/classes/handlers.h"

#include <stdlib.h>

/* Returns NO_PUPIL for a teacher. */
static uint32_t calling_pupil(const ClassJob *job) {
    return saved_class_find_device(&job->saved, job->caller.device)->pupil;
}

static bool add_marks(ClassJob *job, Db *db, uint32_t pupil) {
    MarkHistoryList marks = {0};
    bool succeeded = db_read_marks(db, job->saved.id, pupil, &marks, &job->err);
    for (size_t i = 0; succeeded && i < marks.count; i++) {
        const MarkHistory *history = &marks.items[i];
        const Assignment *assignment =
            saved_class_find_assignment(&job->saved, history->effort.assignment, &job->err);
        Mark mark = assignment ? mark_history_result(history, assignment) : (Mark){0};
        succeeded = assignment && class_job_add_row(job, mark_to_message(&mark));
    }
    free(marks.items);
    return succeeded;
}

bool read_overview(ClassJob *job, Db *db) {
    const SavedClass *saved = &job->saved;
    uint32_t pupil = calling_pupil(job);
    for (size_t i = 0; pupil == NO_PUPIL && i < saved->pupils.count; i++)
        if (!class_job_add_row(job, pupil_to_message(&saved->pupils.items[i]))) return false;
    for (size_t i = 0; i < saved->assignments.count; i++) {
        const Assignment *assignment = &saved->assignments.items[i];
        if ((pupil == NO_PUPIL || assignment_is_open(assignment)) &&
            !class_job_add_row(job, assignment_to_message(assignment)))
            return false;
    }
    return pupil == NO_PUPIL || add_marks(job, db, pupil);
}

/* A page has whole pupils, and `after` is the last pupil of the page before. */
bool read_marks(ClassJob *job, Db *db) {
    const PupilList *pupils = &job->saved.pupils;
    for (size_t i = 0; i < pupils->count && !job->next; i++) {
        uint32_t pupil = pupils->items[i].id;
        if (pupil <= job->after) continue;
        if (!add_marks(job, db, pupil)) return false;
        if (job->rows.size >= RESULT_PAGE_BYTES) job->next = pupil;
    }
    return true;
}

bool read_scene(ClassJob *job, Db *db) {
    uint32_t id = job->action.ask_class_scene.assignment;
    Buffer file = {0};
    bool succeeded = saved_class_find_assignment(&job->saved, id, &job->err) &&
                     db_read_class_scene(db, job->saved.id, id, &file, &job->err) &&
                     class_job_send_file(job, buffer_bytes(&file));
    buffer_free(&file);
    return succeeded;
}

/* ---- Replays ---- */

typedef struct {
    char name[MAX_NAME + 1];
    Buffer bare;
    RoomLoad load; /* It has the scene's file, and the game if the work is not solved. */
} ReplayRequest;

static void free_replay_request(void *data) {
    ReplayRequest *request = data;
    buffer_free(&request->bare);
    room_load_free(&request->load);
}

void check_replay_request(ClassJob *job) {
    const Attendance *attendance = &job->session->attendance;
    const ShownWork *shown = &attendance->classroom->shown;
    bool is_shown = shown->is_replay && shown->pupil == job->action.ask_class_replay.pupil &&
                    shown->assignment == job->action.ask_class_replay.assignment;
    if (attendance->role != CLASS_TEACHER && !is_shown)
        error_set(&job->err, REASON_NOT_TEACHER, "Only a teacher can open a pupil's replay.");
    else
        class_job_allocate(job, sizeof(ReplayRequest), free_replay_request);
    (job->err.reason[0] ? class_job_finish : job->after_preparing)(job);
}

bool read_replay(ClassJob *job, Db *db) {
    ReplayRequest *request = job->data;
    const SavedClass *saved = &job->saved;
    WorkId id = {saved->id, job->action.ask_class_replay.pupil,
                 job->action.ask_class_replay.assignment};
    const Pupil *pupil = saved_class_find_pupil(saved, id.pupil, &job->err);
    const Assignment *assignment =
        pupil ? saved_class_find_assignment(saved, id.assignment, &job->err) : NULL;
    if (!assignment) return false;
    /* A teacher's screen may be the projector. */
    text_copy(request->name, sizeof request->name,
              pupil_shown_name(pupil, saved->settings.real_names));
    Work work = {0};
    bool succeeded = db_read_work(db, id, &work, &job->err);
    const Mark *win = mark_history_best(&work.history, assignment);
    succeeded = succeeded &&
                (!win || db_read_work_replay(db, id, win->attempts, &request->bare, &job->err)) &&
                db_read_class_game(db, id, &request->load, &(bool){0}, &job->err);
    work_free(&work);
    return succeeded;
}

/* Unsolved work has the replay of its latest game in which a move was made. */
static void record_unsolved_game(ReplayRequest *request) {
    RoomLoad *load = &request->load;
    if (load->stored.image.size == 0) return;
    room_load_decode(load);
    if (load->status != LOAD_SUCCEEDED || load->saved.work->history.win_count > 0) return;
    SavedGame *entry = &load->saved.games.items[0];
    Game *game = entry->game.started ? &entry->game : &entry->before_restart;
    if (game->started) replay_write_bare(game, 0, &request->bare);
}

static bool write_replay(ClassJob *job) {
    ReplayRequest *request = job->data;
    Buffer scene_file = {0}, file = {0};
    buffer_append(&scene_file, buffer_bytes(&request->load.scene_file));
    if (request->bare.size == 0) record_unsolved_game(request);
    bool succeeded =
        (request->bare.size > 0 ||
         error_set(&job->err, REASON_NO_SUCH_REPLAY,
                   "There is no replay. The pupil has made no move, or played one game for over "
                   "%d minutes.",
                   MAX_REPLAY_TICKS_PLAYED / TICKS_PER_SECOND / 60)) &&
        replay_complete_bare(buffer_bytes(&request->bare), buffer_bytes(&scene_file), request->name,
                             &file, &job->err) &&
        class_job_send_file(job, buffer_bytes(&file));
    job->read_bytes += file.size - job->rows.size;
    buffer_free(&scene_file);
    buffer_free(&file);
    return succeeded;
}

void finish_replay(ClassJob *job) {
    class_job_on_pool(job, write_replay, class_job_finish);
}
