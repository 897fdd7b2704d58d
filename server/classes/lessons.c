/* The requests that change assignments, and that run the clocks of rounds and pauses. Those clocks
 * count the server's uptime, so a round loses no time while the server is down. */
#include "server/base/limits.h"
#include "server/classes/handlers.h"

/* ---- Assignments ---- */

bool set_due(ClassJob *job, Db *db) {
    (void)db;
    Assignment *assignment =
        saved_class_find_assignment(&job->saved, job->action.set_due.assignment, &job->err);
    if (!assignment) return false;
    if (assignment->stage != STAGE_HOMEWORK)
        return error_set(&job->err, REASON_BAD_COMMAND, "Only homework has a due date.");
    assignment->due = job->action.set_due.due;
    return class_job_add_row(job, assignment_to_message(assignment));
}

static void stop_round(SavedClass *saved) {
    Assignment *round = saved_class_running_round(saved);
    if (round) round->stage = STAGE_OVER;
}

bool withdraw_assignment(ClassJob *job, Db *db) {
    (void)db;
    Assignment *assignment =
        saved_class_find_assignment(&job->saved, job->action.withdraw.assignment, &job->err);
    if (!assignment) return false;
    assignment->is_withdrawn = job->action.withdraw.on;
    if (assignment->is_withdrawn && assignment->stage == STAGE_RUNNING) stop_round(&job->saved);
    return class_job_add_row(job, assignment_to_message(assignment));
}

/* ---- Pauses ---- */

static void resume(SavedClass *saved, uint64_t uptime_s) {
    if (!saved->is_paused) return;
    uint64_t paused_s = uptime_s > saved->paused_s ? uptime_s - saved->paused_s : 0;
    saved->round_ends_s += paused_s < MAX_PAUSE_SECONDS ? paused_s : MAX_PAUSE_SECONDS;
    saved->is_paused = false;
}

bool pause_class(ClassJob *job, Db *db) {
    (void)db;
    resume(&job->saved, job->uptime_s);
    job->saved.is_paused = job->action.pause_class.on;
    job->saved.paused_s = job->uptime_s;
    return true;
}

/* ---- Rounds ---- */

bool start_round(ClassJob *job, Db *db) {
    (void)db;
    SavedClass *saved = &job->saved;
    Assignment *round =
        saved_class_find_assignment(saved, job->action.start_round.assignment, &job->err);
    if (!round) return false;
    if (round->stage == STAGE_HOMEWORK || round->is_withdrawn)
        return error_set(&job->err, REASON_BAD_COMMAND, "\"%s\" is %s, and not a round.",
                         round->title, round->is_withdrawn ? "withdrawn" : "homework");
    /* For the round that is running, this only sets the time that is left. */
    saved->is_paused &= round->stage == STAGE_RUNNING;
    saved->paused_s = job->uptime_s;
    stop_round(saved);
    round->stage = STAGE_RUNNING;
    saved->round = round->id;
    uint32_t seconds = job->action.start_round.seconds;
    saved->round_ends_s = job->uptime_s + (seconds ? seconds : round->seconds);
    return class_job_add_row(job, assignment_to_message(round));
}

bool end_round(ClassJob *job, Db *db) {
    (void)db;
    if (!saved_class_running_round(&job->saved))
        return error_set(&job->err, REASON_NOT_STARTED, "No round is running.");
    stop_round(&job->saved);
    return true;
}

/* ---- When time is up ---- */

/* A pause that a teacher has forgotten must not keep pupils from their homework. */
static bool has_paused_too_long(const SavedClass *saved, uint64_t uptime_s) {
    return saved->is_paused && uptime_s >= saved->paused_s + MAX_PAUSE_SECONDS;
}

bool clocks_need_advancing(const SavedClass *saved, uint64_t uptime_s) {
    return has_paused_too_long(saved, uptime_s) ||
           (saved_class_running_round(saved) && !saved_class_has_time(saved, uptime_s));
}

bool advance_clocks(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    if (!db_read_class(db, job->caller.class_id, saved, &job->err)) return false;
    if (!clocks_need_advancing(saved, job->uptime_s)) return true;
    if (has_paused_too_long(saved, job->uptime_s)) resume(saved, job->uptime_s);
    if (!saved_class_has_time(saved, job->uptime_s)) stop_round(saved);
    job->change = CHANGED_LESSONS;
    return true;
}
