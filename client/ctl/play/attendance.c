#include "client/ctl/play/attendance.h"

#include "client/core/classes/due_date.h"
#include "client/core/client_scenes.h"
#include "client/core/play_options.h"
#include "client/core/scene_aliases.h"
#include "client/ctl/class_output.h"
#include "client/ctl/play/game_json.h"
#include "common/catalog/scene_open.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/text/unicode.h"

#include <string.h>

static const ClientClass *class_of(const Attendance *attendance) {
    return &attendance->client->class_state;
}

static Mark own_mark(const ClientClass *state, uint32_t assignment) {
    return client_class_mark(state, state->status.you, assignment);
}

/* Returns 0 outside a game, and while watching a classmate's. */
static uint32_t own_assignment(const Attendance *attendance) {
    ClassGameId game = attendance->client->class_game;
    return game.pupil ? 0 : game.assignment;
}

bool attendance_is_waiting(const Attendance *attendance) {
    return attendance->has_spoken && class_of(attendance)->status.role == CLASS_WAITING;
}

/* ---- Telling the pupil ---- */

PRINTF_LIKE(3, 4)
static void tell(Attendance *attendance, cJSON *event, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    cJSON_AddStringToObject(event, "message", buffer_text(&message));
    buffer_free(&message);
    attendance->format->class_news(event);
    attendance->has_spoken = true;
}

static cJSON *new_pupil_event(const ClassStatus *status, const char *name) {
    cJSON *event = new_json_event(name);
    cJSON_AddStringToObject(event, "class", status->name);
    cJSON_AddNumberToObject(event, "id", status->you);
    cJSON_AddStringToObject(event, "name", status->your_name);
    return event;
}

static void tell_code_if_due(Attendance *attendance) {
    const ClassStatus *status = &class_of(attendance)->status;
    if (!attendance->must_tell_code) return;
    attendance->must_tell_code = false;
    cJSON *event = new_pupil_event(status, "approved");
    cJSON_AddStringToObject(event, "nickname", status->nickname);
    cJSON_AddStringToObject(event, "code", status->your_code.text);
    tell(attendance, event,
         "You are %s, in the class \"%s\". Your own code is %s. Keep it to yourself, and use it on "
         "any device.",
         status->your_name, status->name, status->your_code.text);
}

static void describe_assignment(const ClientClass *state, const Assignment *assignment, cJSON *json,
                                Buffer *text) {
    bool is_solved = own_mark(state, assignment->id).is_solved;
    assignment_add_to_json(assignment, json);
    cJSON_AddBoolToObject(json, "solved", is_solved);
    buffer_printf(text, "%u, %s: ", assignment->id, assignment->title);
    if (assignment->stage == STAGE_HOMEWORK)
        buffer_printf(text, "homework%s%s", assignment->due ? ", due on " : "",
                      date_text(assignment->due).text);
    else
        buffer_append_text(text, assignment->stage == STAGE_RUNNING ? "a round that is running"
                                                                    : "a round that is over");
    buffer_append_text(text, is_solved ? ". You have solved it." : ".");
}

void attendance_print_assignments(Attendance *attendance) {
    const ClientClass *state = class_of(attendance);
    cJSON *event = new_json_event("assignments"),
          *list = cJSON_AddArrayToObject(event, "assignments");
    Buffer text = {0};
    for (size_t i = 0; i < state->assignments.count; i++) {
        buffer_append_text(&text, i > 0 ? "\nAssignment " : "Assignment ");
        describe_assignment(state, &state->assignments.items[i], json_add_object(list), &text);
    }
    tell(attendance, event, "%s", text.size > 0 ? buffer_text(&text) : "You have no assignments.");
    buffer_free(&text);
}

static void tell_round(Attendance *attendance, uint32_t id, bool is_running) {
    const ClientClass *state = class_of(attendance);
    const Assignment *round = assignment_list_find(&state->assignments, id);
    uint32_t seconds = class_status_seconds_left(&state->status, os_now_ms());
    cJSON *event = new_json_event("round");
    cJSON_AddNumberToObject(event, "assignment", id);
    cJSON_AddBoolToObject(event, "running", is_running);
    add_number_if_known(event, "seconds_left", is_running, seconds);
    if (is_running)
        tell(attendance, event, "A round is running: %s, with %s left.", round->title,
             duration_text(seconds * TICKS_PER_SECOND).text);
    else
        tell(attendance, event, "The round is over.");
}

/* A round is announced once the overview has it. */
static void tell_changes(Attendance *attendance) {
    const ClientClass *state = class_of(attendance);
    const ClassStatus *status = &state->status;
    bool is_running =
        status->is_round_running && assignment_list_find(&state->assignments, status->round);
    uint32_t running = is_running ? status->round : 0;
    if (attendance->round && attendance->round != running)
        tell_round(attendance, attendance->round, false);
    if (running && attendance->round != running) tell_round(attendance, running, true);
    attendance->round = running;
    if (attendance->is_paused == status->is_paused) return;
    attendance->is_paused = status->is_paused;
    cJSON *event = new_json_event("pause");
    cJSON_AddBoolToObject(event, "paused", status->is_paused);
    tell(attendance, event, "Your teacher has %s the class.",
         status->is_paused ? "paused" : "resumed");
}

static void tell_if_idle(Attendance *attendance) {
    bool is_idle = !attendance->client->class_game.assignment;
    if (is_idle && !attendance->is_idle) {
        bool has_more = client_class_next_assignment(class_of(attendance)) != NULL;
        cJSON *event = new_json_event("idle");
        cJSON_AddBoolToObject(event, "unsolved", has_more);
        tell(attendance, event, "%s",
             has_more ? "Wait for your teacher, or type next to play an unsolved assignment."
             : attendance->is_finished ? "You have no assignment left to solve."
                                       : "You have no assignment left to solve. Wait for your "
                                         "teacher.");
    }
    attendance->is_idle = is_idle;
}

void attendance_on_arrival(Attendance *attendance) {
    const ClientClass *state = class_of(attendance);
    const Assignment *assignment =
        assignment_list_find(&state->assignments, own_assignment(attendance));
    attendance->is_idle = false;
    tell_code_if_due(attendance);
    if (attendance->client->class_game.pupil) {
        tell(attendance, new_json_event("shown"),
             "Your teacher is showing this game to the class.");
    } else if (assignment) {
        cJSON *event = new_json_event("assignment");
        Buffer text = {0};
        describe_assignment(state, assignment, event, &text);
        tell(attendance, event, "This is assignment %s", buffer_text(&text));
        buffer_free(&text);
        attendance->mark = own_mark(state, assignment->id);
    }
    tell_changes(attendance);
}

/* The server also sends a mark when an attempt begins, which is no news to the pupil. */
void attendance_print_new_mark(Attendance *attendance) {
    uint32_t id = attendance->marked;
    if (!id) return;
    attendance->marked = 0;
    const ClientClass *state = class_of(attendance);
    const Assignment *assignment = assignment_list_find(&state->assignments, id);
    Mark mark = own_mark(state, id), old = attendance->mark;
    attendance->mark = mark;
    if (!assignment || (mark.attempts > old.attempts && mark.losses == old.losses &&
                        mark.won_at == old.won_at && mark.cost == old.cost))
        return;
    cJSON *event = new_json_event("mark");
    mark_add_to_json(&mark, assignment, event);
    if (!mark.is_solved) {
        tell(attendance, event, "Your attempt is saved. You have not solved this yet.");
        return;
    }
    tell(attendance, event, "Your mark is saved: solved in %s%s%s.%s",
         result_text(assignment->unit, mark.cost, mark.ticks).text,
         mark.is_assisted ? ", with help" : "",
         mark_is_late(&mark, assignment->due) ? ", late" : "",
         client_class_next_assignment(state) ? " Type next for your next assignment." : "");
}

/* ---- Choosing an assignment ---- */

typedef struct {
    char id[MAX_TYPED + 1];    /* folded */
    char title[MAX_TITLE + 1]; /* or empty; it tells apart files that share an id */
    uint32_t number;           /* or 0 */
} WantedScene;

static bool read_wanted_scene(const char *typed, WantedScene *wanted, Error *err) {
    *wanted = (WantedScene){.number = 0};
    /* A daily puzzle is assigned under the id of the puzzle that it stands for. */
    bool is_daily = strncmp(typed, DAILY_ID, strlen(DAILY_ID)) == 0;
    ErrorList errors = {0};
    Scene *scene = scene_is_path(typed) ? client_open_scene_file(typed, err)
                   : is_daily           ? scene_alias_open(typed, &errors)
                                        : NULL;
    buffer_free(&errors.lines);
    if (scene_is_path(typed) && !scene) return false;
    text_copy_folded(wanted->id, sizeof wanted->id, bytes_of_text(scene ? scene->id : typed));
    if (scene)
        text_copy(wanted->title, sizeof wanted->title, scene->title);
    else
        parse_uint(wanted->id + (wanted->id[0] == '#'), 1, UINT32_MAX, &wanted->number);
    scene_release(scene);
    return true;
}

/* Returns 0 for no match, and the highest number for the best. */
static unsigned rate_match(const ClientClass *state, const Assignment *assignment,
                           const WantedScene *wanted) {
    if (!text_matches(assignment->scene, wanted->id)) return assignment->id == wanted->number;
    bool is_running = state->status.is_round_running && state->status.round == assignment->id;
    return 2 + 4U * (strcmp(assignment->title, wanted->title) == 0) + 2U * is_running +
           !own_mark(state, assignment->id).is_solved;
}

static const Assignment *find_assignment(const ClientClass *state, const char *typed, Error *err) {
    WantedScene wanted;
    if (!read_wanted_scene(typed, &wanted, err)) return NULL;
    const Assignment *best = NULL;
    unsigned best_rating = 0;
    for (size_t i = 0; i < state->assignments.count; i++) {
        unsigned rating = rate_match(state, &state->assignments.items[i], &wanted);
        if (rating <= best_rating) continue;
        best = &state->assignments.items[i];
        best_rating = rating;
    }
    if (!best)
        error_set(err, REASON_NO_SUCH_ASSIGNMENT, "The class has no open assignment \"%s\".",
                  typed);
    return best;
}

/* From an unsolved assignment it goes on round the list, so that a pupil can skip several. */
static const Assignment *find_next(const ClientClass *state, uint32_t current, Error *err) {
    const Assignment *next = client_class_next_assignment(state);
    bool is_other_round = next && next->id != current && next->stage == STAGE_RUNNING;
    if (current && !own_mark(state, current).is_solved && !is_other_round) {
        next = NULL;
        for (size_t i = 0; i < state->assignments.count && !(next && next->id > current); i++) {
            const Assignment *other = &state->assignments.items[i];
            if (other->id != current && !own_mark(state, other->id).is_solved &&
                (!next || other->id > current))
                next = other;
        }
    }
    if (!next) error_set(err, REASON_NO_SUCH_ASSIGNMENT, "You have no other assignment to solve.");
    return next;
}

static bool play(Attendance *attendance, const char *typed, const char *record, Error *err) {
    const ClientClass *state = class_of(attendance);
    const Assignment *assignment = typed ? find_assignment(state, typed, err)
                                         : find_next(state, own_assignment(attendance), err);
    return assignment &&
           client_join(attendance->client,
                       &(JoinDef){.assignment = assignment->id, .record = record}, err);
}

bool attendance_play_next(Attendance *attendance, const char *typed, Error *err) {
    return play(attendance, *typed ? typed : NULL, NULL, err);
}

/* The client may have followed the teacher already, into a round or to a board that is shown. */
static bool start(Attendance *attendance, Error *err) {
    const AttendanceDef *def = attendance->def;
    ClassGameId game = attendance->client->class_game;
    attendance->has_started = !game.pupil;
    if (game.assignment) return true;
    if (def->scene || client_class_next_assignment(class_of(attendance)))
        return play(attendance, def->scene, def->record, err);
    attendance->is_finished = !def->stays;
    tell_code_if_due(attendance);
    return true;
}

/* ---- Events ---- */

static bool enrol(Attendance *attendance, Error *err) {
    const char *name = attendance->def->name;
    if (!name) name = class_of(attendance)->status.your_name[0] ? "" : default_player_name();
    attendance->has_enrolled = attendance->must_tell_code = true;
    return client_class_request(attendance->client,
                                &(Message){MSG_ENROL, .enrol = {bytes_of_text(name)}}, err);
}

static bool on_class_changed(Attendance *attendance, Error *err) {
    const ClientClass *state = class_of(attendance);
    const ClassStatus *status = &state->status;
    if (status->role == CLASS_VISITOR) return attendance->has_enrolled || enrol(attendance, err);
    if (status->role == CLASS_WAITING && !attendance->has_spoken)
        tell(
            attendance, new_pupil_event(status, "waiting"),
            "You have asked to join the class \"%s\" as %s. Waiting for the teacher to let you in.",
            status->name, status->your_name);
    if (status->role != CLASS_PUPIL || !state->has_overview) return true;
    /* A pupil whose --scene cannot be played must still learn their code. */
    if (!attendance->has_started && !start(attendance, err)) {
        tell_code_if_due(attendance);
        return false;
    }
    /* The first game's state must be the first thing that is printed. */
    if (!attendance->has_spoken && attendance->client->class_game.assignment) return true;
    tell_changes(attendance);
    tell_if_idle(attendance);
    return true;
}

bool attendance_on_event(Attendance *attendance, const Event *event, Error *err) {
    if (event->type == EVENT_CLASS) return on_class_changed(attendance, err);
    if (event->type == EVENT_MARK) {
        attendance_print_new_mark(attendance);
        attendance->marked = event->number;
    }
    if (event->type != EVENT_CLASS_REPLY || !event->error) return true;
    /* Without an overview there is nothing to play. A later one only refreshes it. */
    *err = *event->error;
    return event->action != MSG_ENROL && attendance->has_started;
}
