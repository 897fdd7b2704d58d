#include "server/classes/classroom.h"

#include "common/classes/nickname.h"
#include "server/room/members/members.h"
#include "server/room/persist/marks.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>
#include <string.h>

Classroom *classroom_find(const ClassService *service, uint32_t class_id) {
    for (size_t i = 0; i < service->classrooms.count; i++)
        if (service->classrooms.items[i]->saved.id == class_id) return service->classrooms.items[i];
    return NULL;
}

/* ---- Games ---- */

ClassRules classroom_rules(const Classroom *classroom, uint32_t assignment) {
    const SavedClass *saved = &classroom->saved;
    const Assignment *given = assignment_list_find(&saved->assignments, assignment);
    bool is_running = assignment == saved->round &&
                      saved_class_has_time(saved, class_service_uptime(classroom->service));
    /* A replay that is shown covers the pupils' own games. */
    return (ClassRules){saved->settings, saved->is_paused || classroom->shown.is_replay,
                        given->stage != STAGE_HOMEWORK && !is_running, *given};
}

static bool is_shown_board(const Classroom *classroom, WorkId id) {
    const ShownWork *shown = &classroom->shown;
    return shown->pupil == id.pupil && shown->assignment == id.assignment && !shown->is_replay;
}

bool classroom_check_game(const Session *session, uint32_t pupil, uint32_t assignment, WorkId *id,
                          Error *err) {
    const Attendance *attendance = &session->attendance;
    const Classroom *classroom = attendance->classroom;
    if (!classroom || attendance->role < CLASS_PUPIL)
        return error_set(err, REASON_NOT_IN_CLASS, "No teacher has let you into the class yet.");
    *id = (WorkId){classroom->saved.id, pupil ? pupil : attendance->pupil, assignment};
    if (id->pupil != attendance->pupil && attendance->role != CLASS_TEACHER &&
        !is_shown_board(classroom, *id))
        return error_set(err, REASON_NOT_TEACHER, "Only a teacher can watch another pupil's game.");
    const Assignment *given = assignment_list_find(&classroom->saved.assignments, assignment);
    if (!given || !assignment_is_open(given))
        return error_set(err, REASON_NO_SUCH_ASSIGNMENT, "The class has no such assignment open.");
    if (id->pupil == NO_PUPIL)
        return error_set(err, REASON_NO_SUCH_PUPIL,
                         "That is a teacher's code. To play an assignment, use a pupil's.");
    return saved_class_find_pupil(&classroom->saved, id->pupil, err) != NULL;
}

/* Somebody who is away has no attendance, so only the pupil whose game it is keeps their place. */
static void refresh_member(const Classroom *classroom, Member *member) {
    WorkId id = work_id(member->room->saved.work);
    uint64_t now_ms = *classroom->service->now_ms;
    Error err;
    if (member->away && member->part != PART_PLAYER) {
        members_leave(member, now_ms);
    } else if (!member->away &&
               !classroom_check_game(member->session, id.pupil, id.assignment, &id, &err)) {
        /* A pupil's client leaves a board that is no longer shown when it reads the status. */
        if (error_is(&err, REASON_NOT_TEACHER))
            members_leave(member, now_ms);
        else
            members_remove(member, &err, now_ms);
    } else {
        const SavedClass *saved = &classroom->saved;
        const char *name = member->away
                               ? pupil_shown_name(pupil_list_find(&saved->pupils, id.pupil),
                                                  saved->settings.real_names)
                               : member->session->attendance.shown_name.text;
        if (strcmp(member->name.text, name) == 0) return;
        member->name = member->wanted_name = name_from_text(name);
        notify_member(member->room, member);
    }
}

static void close_game(const ClassService *service, Room *room) {
    Error err;
    error_set(&err, REASON_NO_SUCH_PUPIL, "That pupil is no longer in the class.");
    room->is_closed = true;
    while (room->members.count > 0) members_remove(room->members.items[0], &err, *service->now_ms);
}

static void refresh_games(const Classroom *classroom) {
    const RoomPointers *rooms = classroom->service->rooms;
    for (size_t i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (!room->saved.work || room->saved.work->class_id != classroom->saved.id) continue;
        WorkId id = work_id(room->saved.work);
        if (!pupil_list_find(&classroom->saved.pupils, id.pupil)) {
            close_game(classroom->service, room);
            continue;
        }
        for (size_t member = room->members.count; member-- > 0;)
            refresh_member(classroom, room->members.items[member]);
        marks_set_rules(room, classroom_rules(classroom, id.assignment));
    }
}

/* ---- Attendees ---- */

void classroom_send_status(const Classroom *classroom, const Session *session) {
    const SavedClass *saved = &classroom->saved;
    const Attendance *attendance = &session->attendance;
    const Pupil *pupil = pupil_list_find(&saved->pupils, attendance->pupil);
    ListedClass listed = saved_class_listing(
        saved, attendance->device ? saved_class_find_device(saved, attendance->device)
                                  : saved_class_find_pupil_device(saved, &session->key));
    Message status = {MSG_CLASS_STATUS, .class_status = {.name = saved->name,
                                                         .role = attendance->role,
                                                         .you = attendance->pupil,
                                                         .your_name = listed.your_name,
                                                         .nickname = pupil ? pupil->nickname : "",
                                                         .your_code = saved->class_code.text,
                                                         .class_code = saved->class_code.text,
                                                         .joining = saved->settings.joining}};
    if (attendance->role >= CLASS_PUPIL) {
        __typeof__(status.class_status) *fields = &status.class_status;
        uint64_t uptime_s = class_service_uptime(classroom->service);
        fields->your_code = listed.your_code.text;
        fields->class_code = listed.class_code.text;
        fields->revision = attendance->role == CLASS_TEACHER
                               ? saved->revision
                               : saved->pupils_revision + attendance->missed_marks;
        fields->chat = saved->settings.chat;
        fields->hints = saved->settings.hints;
        fields->undo = saved->settings.undo;
        fields->real_names = saved->settings.real_names;
        fields->paused = saved->is_paused;
        fields->hand = attendance->has_raised_hand;
        fields->round = saved->round;
        fields->round_running = saved_class_has_time(saved, uptime_s);
        fields->seconds_left = saved_class_seconds_left(saved, uptime_s);
        fields->shown_pupil = classroom->shown.pupil;
        fields->shown_assignment = classroom->shown.assignment;
        fields->shown_replay = classroom->shown.is_replay;
    }
    session_send(session, &status);
}

void classroom_on_mark_stored(void *service, const Room *room) {
    WorkId id = work_id(room->saved.work);
    const Classroom *classroom = classroom_find(service, id.class_id);
    for (size_t i = 0; classroom && i < classroom->attendees.count; i++) {
        Session *session = classroom->attendees.items[i];
        bool is_in_game = session->member && session->member->room == room;
        if (session->attendance.pupil != id.pupil || is_in_game) continue;
        session->attendance.missed_marks++;
        classroom_send_status(classroom, session);
    }
}

static void update_attendance(const SavedClass *saved, Attendance *attendance) {
    const Device *device = saved_class_find_device(saved, attendance->device);
    attendance->role = saved_class_role(saved, device);
    attendance->pupil = device ? device->pupil : NO_PUPIL;
    const Pupil *pupil = pupil_list_find(&saved->pupils, attendance->pupil);
    const char *name = pupil ? pupil_shown_name(pupil, saved->settings.real_names) : TEACHER_NAME;
    if (strcmp(attendance->shown_name.text, name) != 0)
        attendance->shown_name = name_from_text(name);
}

void classroom_refresh(Classroom *classroom) {
    const SavedClass *saved = &classroom->saved;
    const Assignment *shown =
        assignment_list_find(&saved->assignments, classroom->shown.assignment);
    if (!pupil_list_find(&saved->pupils, classroom->shown.pupil) || !shown ||
        !assignment_is_open(shown))
        classroom->shown = (ShownWork){0};
    classroom->is_stale = false;
    classroom->was_round_running =
        saved_class_has_time(saved, class_service_uptime(classroom->service));
    for (size_t i = 0; i < classroom->attendees.count; i++) {
        update_attendance(saved, &classroom->attendees.items[i]->attendance);
        classroom_send_status(classroom, classroom->attendees.items[i]);
    }
    refresh_games(classroom);
}

bool classroom_admit(Classroom *classroom, Session *session, uint32_t device) {
    Attendance *attendance = &session->attendance;
    if (!attendance->classroom && !LIST_PUSH(classroom->attendees, session)) return false;
    attendance->classroom = classroom;
    attendance->device = device;
    update_attendance(&classroom->saved, attendance);
    classroom_send_status(classroom, session);
    return true;
}

void classroom_leave(Session *session) {
    Classroom *classroom = session->attendance.classroom;
    session->attendance = (Attendance){.code = session->attendance.code};
    if (!classroom) return;
    size_t index = 0;
    while (classroom->attendees.items[index] != session) index++;
    LIST_REMOVE(classroom->attendees, index);
    if (classroom->shown.teacher != session) return;
    classroom->shown = (ShownWork){0};
    classroom->is_stale = true;
}

static void sign_out(const ClassService *service, Session *session, const char *sentence) {
    Error err;
    error_set(&err, REASON_SIGNED_OUT, "%s", sentence);
    if (session->member) members_leave(session->member, *service->now_ms);
    classroom_leave(session);
    session_send_away(session, &err);
}

static void sign_out_unknown(Classroom *classroom) {
    const SavedClass *saved = &classroom->saved;
    for (size_t i = classroom->attendees.count; i-- > 0;) {
        Session *session = classroom->attendees.items[i];
        const Attendance *attendance = &session->attendance;
        if (attendance->device ? saved_class_find_device(saved, attendance->device) != NULL
                               : class_codes_equal(&attendance->code, &saved->class_code))
            continue;
        sign_out(
            classroom->service, session,
            attendance->role == CLASS_WAITING
                ? "The teacher has not let you into the class."
                : "You have been signed out of the class. Its teacher can give you a new code.");
    }
}

/* ---- Classrooms ---- */

Classroom *classroom_update(ClassService *service, SavedClass *saved) {
    Classroom *classroom = classroom_find(service, saved->id);
    if (!classroom) {
        classroom = calloc(1, sizeof *classroom);
        if (!classroom || !LIST_PUSH(service->classrooms, classroom)) {
            free(classroom);
            return NULL;
        }
        classroom->service = service;
    }
    bool has_changed = classroom->saved.id == 0 || classroom->saved.revision != saved->revision;
    saved_class_free(&classroom->saved);
    classroom->saved = *saved;
    *saved = (SavedClass){0};
    sign_out_unknown(classroom);
    if (has_changed) classroom_refresh(classroom);
    return classroom;
}

void classroom_close(ClassService *service, uint32_t class_id) {
    Classroom *classroom = classroom_find(service, class_id);
    while (classroom && classroom->attendees.count > 0)
        sign_out(service, classroom->attendees.items[0], "The class has been deleted.");
    for (size_t i = 0; i < service->rooms->count; i++) {
        Room *room = service->rooms->items[i];
        if (room->saved.work && room->saved.work->class_id == class_id) close_game(service, room);
    }
}

static void destroy_classroom(Classroom *classroom) {
    saved_class_free(&classroom->saved);
    free(classroom->attendees.items);
    free(classroom);
}

void classrooms_free_empty(ClassService *service) {
    for (size_t i = service->classrooms.count; i-- > 0;) {
        if (service->classrooms.items[i]->attendees.count > 0) continue;
        destroy_classroom(service->classrooms.items[i]);
        LIST_REMOVE(service->classrooms, i);
    }
}

void classrooms_free(ClassService *service) {
    for (size_t i = 0; i < service->classrooms.count; i++)
        destroy_classroom(service->classrooms.items[i]);
    free(service->classrooms.items);
}
