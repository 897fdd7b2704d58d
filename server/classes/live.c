/* The requests that concern the people who are connected now: the teacher's live view, showing a
 * game to the class, hints, raised hands and chat. None of it is stored with the class. */
#include "common/text/unicode.h"
#include "server/classes/classroom.h"
#include "server/classes/handlers.h"
#include "server/room/persist/marks.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>

/* Returns NULL unless the session is playing its own game of an assignment. */
static Room *own_game(const Session *session) {
    const Member *member = session->member;
    return member && !member->away && member->part == PART_PLAYER ? member->room : NULL;
}

/* ---- The live view ---- */

typedef struct {
    uint32_t pupil, assignment;
    Presence presence;
    bool has_raised_hand;
    uint32_t stalled_ticks; /* while playing, because it is not stored as it grows */
} Sighting;

typedef LIST_OF(Sighting) SightingList;

static void free_sightings(void *data) {
    free(((SightingList *)data)->items);
}

void prepare_live_view(ClassJob *job) {
    const Classroom *classroom = job->session->attendance.classroom;
    uint32_t wanted = job->action.ask_live.assignment;
    bool succeeded = class_job_allocate(job, sizeof(SightingList), free_sightings);
    for (size_t i = 0; succeeded && i < classroom->attendees.count; i++) {
        const Session *session = classroom->attendees.items[i];
        if (session->attendance.role != CLASS_PUPIL) continue;
        const Work *work = own_game(session) ? own_game(session)->saved.work : NULL;
        Sighting sighting = {session->attendance.pupil, wanted, PRESENCE_HERE,
                             session->attendance.has_raised_hand, 0};
        if (work && (!wanted || work->history.effort.assignment == wanted)) {
            sighting.assignment = work->history.effort.assignment;
            sighting.presence = PRESENCE_PLAYING;
            sighting.stalled_ticks = work->stalled_ticks;
        }
        succeeded =
            LIST_PUSH(*(SightingList *)job->data, sighting) || error_out_of_memory(&job->err);
    }
    (succeeded ? job->after_preparing : class_job_finish)(job);
}

/* A pupil may be connected from several devices. */
static Sighting find_pupil(const ClassJob *job, uint32_t pupil) {
    const SightingList *sightings = job->data;
    Sighting found = {pupil, job->action.ask_live.assignment, .presence = PRESENCE_AWAY};
    for (size_t i = 0; i < sightings->count; i++) {
        const Sighting *sighting = &sightings->items[i];
        if (sighting->pupil != pupil) continue;
        bool has_raised_hand = found.has_raised_hand || sighting->has_raised_hand;
        if (sighting->presence > found.presence) found = *sighting;
        found.has_raised_hand = has_raised_hand;
    }
    return found;
}

static Message live_row(const Sighting *seen, const Work *work) {
    uint32_t stalled =
        seen->presence == PRESENCE_PLAYING ? seen->stalled_ticks : work->stalled_ticks;
    return (Message){MSG_LIVE_PUPIL,
                     .live_pupil = {seen->pupil, seen->presence, seen->has_raised_hand,
                                    seen->assignment, work->history.win_count > 0,
                                    work->history.effort.attempts, work->history.effort.losses,
                                    work->has_distance, work->distance, work->percent,
                                    stalled / TICKS_PER_SECOND, work->status,
                                    buffer_bytes(&work->view)}};
}

bool read_live_view(ClassJob *job, Db *db) {
    const SavedClass *saved = &job->saved;
    uint32_t wanted = job->action.ask_live.assignment;
    bool succeeded = !wanted || saved_class_find_assignment(saved, wanted, &job->err);
    for (size_t i = 0; succeeded && i < saved->pupils.count; i++) {
        if (saved->pupils.items[i].is_waiting) continue;
        Sighting seen = find_pupil(job, saved->pupils.items[i].id);
        Work work = {0};
        succeeded =
            db_read_work(db, (WorkId){saved->id, seen.pupil, seen.assignment}, &work, &job->err) &&
            class_job_add_row(job, live_row(&seen, &work));
        work_free(&work);
    }
    return succeeded;
}

/* ---- Showing a game ---- */

void show_work(ClassJob *job) {
    const Session *teacher = job->session;
    Classroom *classroom = teacher->attendance.classroom;
    uint32_t pupil = job->action.show_work.pupil, assignment = job->action.show_work.assignment;
    if (!pupil || classroom_check_game(teacher, pupil, assignment, &(WorkId){0}, &job->err)) {
        classroom->shown =
            pupil ? (ShownWork){teacher, pupil, assignment, job->action.show_work.replay}
                  : (ShownWork){0};
        classroom_refresh(classroom);
    }
    class_job_finish(job);
}

/* ---- Hands and hints ---- */

static void set_hand(const Classroom *classroom, uint32_t pupil, bool is_raised) {
    for (size_t i = 0; i < classroom->attendees.count; i++) {
        Session *session = classroom->attendees.items[i];
        if (session->attendance.pupil != pupil || session->attendance.has_raised_hand == is_raised)
            continue;
        session->attendance.has_raised_hand = is_raised;
        classroom_send_status(classroom, session);
    }
}

void raise_hand(ClassJob *job) {
    const Attendance *attendance = &job->session->attendance;
    uint32_t pupil =
        attendance->role == CLASS_TEACHER ? job->action.raise_hand.pupil : attendance->pupil;
    if (saved_class_find_pupil(&attendance->classroom->saved, pupil, &job->err))
        set_hand(attendance->classroom, pupil, job->action.raise_hand.on);
    class_job_finish(job);
}

static bool clean_text(Bytes typed, char text[MAX_CHAT + 1], Error *err) {
    if (!text_is_utf8(typed) || !text_is_visible(typed))
        return error_set(err, REASON_BAD_COMMAND, "That needs some visible UTF-8 text.");
    Buffer cleaned = {0};
    text_clean_line(&cleaned, typed);
    text_copy(text, MAX_CHAT + 1, buffer_text(&cleaned));
    buffer_free(&cleaned);
    return true;
}

static bool hint_in_game(Room *room, Bytes typed, Error *err) {
    bool is_won = game_status(&room_game(room, 0)->game) == STATUS_WON;
    if (typed.size == 0) {
        if (is_won) return error_set(err, REASON_GAME_OVER, "That pupil has won already.");
        room->class_game.has_hint_waiting = room->class_game.rules.assignment.best_cost > 0;
        return room->class_game.has_hint_waiting ||
               error_set(err, REASON_UNSOLVABLE, "Ferry knows no best move here. Write a hint.");
    }
    char text[MAX_CHAT + 1];
    if (!clean_text(typed, text, err)) return false;
    marks_count_help(room);
    Error notice;
    error_set(&notice, REASON_TEACHER_HINT, "%s", text);
    notify_notice(room, &notice, room_present_player(room));
    return true;
}

void send_hint(ClassJob *job) {
    const Classroom *classroom = job->session->attendance.classroom;
    uint32_t pupil = job->action.send_hint.pupil;
    Room *room = NULL;
    for (size_t i = 0; !room && i < classroom->attendees.count; i++)
        if (classroom->attendees.items[i]->attendance.pupil == pupil)
            room = own_game(classroom->attendees.items[i]);
    if (!room)
        error_set(&job->err, REASON_AWAY, "That pupil is not playing now.");
    else if (hint_in_game(room, job->action.send_hint.text, &job->err))
        set_hand(classroom, pupil, false);
    class_job_finish(job);
}

/* ---- Chat ---- */

bool class_chat(const Session *speaker, Bytes typed, Error *err) {
    const Attendance *attendance = &speaker->attendance;
    const Classroom *classroom = attendance->classroom;
    if (attendance->role != CLASS_TEACHER && !classroom->saved.settings.chat)
        return error_set(err, REASON_NOT_ALLOWED, "The teacher has turned chat off.");
    if (speaker->is_muted)
        return error_set(err, REASON_MUTED, "The host has muted you, so you cannot chat.");
    char text[MAX_CHAT + 1];
    if (!clean_text(typed, text, err)) return false;
    Message chat = {MSG_CHAT, .chat = {attendance->device, attendance->shown_name.text, text}};
    for (size_t i = 0; i < classroom->attendees.count; i++)
        if (classroom->attendees.items[i]->attendance.role >= CLASS_PUPIL)
            session_send(classroom->attendees.items[i], &chat);
    return true;
}

void say_to_class(ClassJob *job) {
    class_chat(job->session, job->action.class_say.text, &job->err);
    class_job_finish(job);
}
