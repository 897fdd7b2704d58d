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

/* Call before the clock stops or starts. It gives the round the time for which it has stood still.
 */
static void settle_clock(SavedClass *saved, uint64_t uptime_s) {
    bool was_stopped = (saved->is_paused || saved->is_showing) && uptime_s > saved->stopped_s;
    uint64_t lost_s = was_stopped ? uptime_s - saved->stopped_s : 0;
    saved->round_ends_s += lost_s < MAX_PAUSE_SECONDS ? lost_s : MAX_PAUSE_SECONDS;
    saved->stopped_s = uptime_s;
}

bool pause_class(ClassJob *job, Db *db) {
    (void)db;
    settle_clock(&job->saved, job->uptime_s);
    job->saved.is_paused = job->action.pause_class.on;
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
    saved->stopped_s = job->uptime_s;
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

bool clock_has_stood_too_long(const SavedClass *saved, uint64_t uptime_s) {
    return (saved->is_paused || saved->is_showing) &&
           uptime_s >= saved->stopped_s + MAX_PAUSE_SECONDS;
}

bool clock_needs_advancing(const SavedClass *saved, bool is_showing, uint64_t uptime_s) {
    return saved->is_showing != is_showing || clock_has_stood_too_long(saved, uptime_s) ||
           (saved_class_running_round(saved) && !saved_class_has_time(saved, uptime_s));
}

bool advance_clock(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    bool is_showing = *(const bool *)job->data;
    if (!db_read_class(db, job->caller.class_id, saved, &job->err)) return false;
    if (!saved->id || !clock_needs_advancing(saved, is_showing, job->uptime_s)) return true;
    bool is_forgotten = clock_has_stood_too_long(saved, job->uptime_s);
    settle_clock(saved, job->uptime_s);
    saved->is_paused &= !is_forgotten;
    saved->is_showing = is_showing;
    if (!saved_class_has_time(saved, job->uptime_s)) stop_round(saved);
    job->change = CHANGED_LESSONS;
    return true;
}
