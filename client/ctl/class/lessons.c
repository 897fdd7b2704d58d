/* The commands that give assignments, set the class's switches, and run a live lesson. */
#include "client/core/os/os_posix.h"
#include "client/ctl/class/commands.h"
#include "client/ctl/class_output.h"
#include "common/json/writer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ---- Assignments ---- */

static bool print_assignments(const ClassCall *call, cJSON *list) {
    return call_print_list(call, list, "id lesson scene stage best_cost due seconds withdrawn",
                           "The class has no assignments yet.");
}

static bool print_reply(const ClassCall *call) {
    cJSON *list = cJSON_CreateArray();
    Bytes rows = buffer_bytes(&call->query.rows);
    for (Message row; rows.size > 0 && message_read(&rows, &row);) {
        if (row.type != MSG_ASSIGNMENT) continue;
        Assignment assignment = assignment_from_message(&row);
        assignment_add_to_json(&assignment, json_add_object(list));
    }
    if (call->due && call->due < time(NULL) && !call->values[OPTION_JSON])
        cli_error(call->program, "That date has passed, so every win from now on is late.");
    return print_assignments(call, list);
}

bool class_assign(ClassCall *call) {
    LessonSceneDef *scenes = calloc(call->operand_count, sizeof *scenes);
    if (!scenes) return error_out_of_memory(&call->err);
    for (size_t i = 0; i < call->operand_count; i++) scenes[i].scene = call->operands[i];
    uint32_t request = client_assign(&call->query.client, scenes, call->operand_count, call->due,
                                     call->seconds, &call->err);
    free(scenes);
    return call_await(call, request) && print_reply(call);
}

bool class_assignments(ClassCall *call) {
    const AssignmentList *assignments = &call->state->assignments;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < assignments->count; i++)
        assignment_add_to_json(&assignments->items[i], json_add_object(list));
    return print_assignments(call, list);
}

bool class_due(ClassCall *call) {
    Assignment assignment;
    return call_find_assignment(call, call->operands[0], &assignment) &&
           call_request(call, (Message){MSG_SET_DUE, .set_due = {assignment.id, call->due}}) &&
           print_reply(call);
}

bool class_withdraw(ClassCall *call) {
    Assignment assignment;
    bool is_on = !call->values[OPTION_RESTORE];
    return call_find_assignment(call, call->operands[0], &assignment) &&
           call_request(call, (Message){MSG_WITHDRAW, .withdraw = {assignment.id, is_on}}) &&
           print_reply(call);
}

/* ---- The status and the switches ---- */

static void describe_switches(const ClassSettings *settings, cJSON *result, Buffer *text) {
    const struct {
        const char *key, *label;
        bool is_on;
    } switches[] = {{"chat", "chat", settings->chat},
                    {"hints", "hints", settings->hints},
                    {"undo", "undo", settings->undo},
                    {"real_names", "real names", settings->real_names},
                    {"joining", "joining", settings->joining}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        cJSON_AddBoolToObject(result, switches[i].key, switches[i].is_on);
        buffer_printf(text, "%s%s %s", i > 0 ? ", " : "", switches[i].label,
                      switches[i].is_on ? "on" : "off");
    }
}

static void describe_round(const ClientClass *state, cJSON *result, Buffer *text) {
    const ClassStatus *status = &state->status;
    const Assignment *round = assignment_list_find(&state->assignments, status->round);
    uint32_t seconds = class_status_seconds_left(status, os_now_ms());
    json_add_limit(result, "round", status->round);
    cJSON_AddBoolToObject(result, "running", status->is_round_running);
    add_number_if_known(result, "seconds_left", status->is_round_running, seconds);
    cJSON_AddBoolToObject(result, "paused", status->is_paused);
    if (round && status->is_round_running)
        buffer_printf(text, "%s (assignment %u), with %s left.", round->title, round->id,
                      duration_text(seconds * TICKS_PER_SECOND).text);
    else
        buffer_append_text(text, "None is running.");
    if (status->is_paused) buffer_append_text(text, " The class is paused.");
}

bool class_status(ClassCall *call) {
    const ClientClass *state = call->state;
    size_t pupils = pupil_list_count(&state->pupils, false), waiting = state->pupils.count - pupils;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "name", state->status.name);
    cJSON_AddStringToObject(result, "code", state->status.class_code.text);
    cJSON_AddNumberToObject(result, "pupils", (double)pupils);
    cJSON_AddNumberToObject(result, "waiting", (double)waiting);
    Buffer switches = {0}, round = {0};
    describe_switches(&state->status.settings, result, &switches);
    describe_round(state, result, &round);
    call_print(call, result,
               "Class:    %s\nCode:     %s\nPupils:   %zu, and %zu waiting\nSwitches: %s\n"
               "Round:    %s",
               state->status.name, state->status.class_code.text, pupils, waiting,
               buffer_text(&switches), buffer_text(&round));
    buffer_free(&switches);
    buffer_free(&round);
    return true;
}

static uint32_t switch_of(const ClassCall *call, size_t option) {
    const char *value = call->values[option];
    return !value ? 0 : strcmp(value, "on") == 0 ? SWITCH_ON : SWITCH_OFF;
}

static bool change_status(ClassCall *call, Message action) {
    return call_request(call, action) && class_status(call);
}

bool class_set(ClassCall *call) {
    return change_status(
        call, (Message){MSG_CONFIGURE_CLASS, .configure_class = {switch_of(call, OPTION_CHAT),
                                                                 switch_of(call, OPTION_HINTS),
                                                                 switch_of(call, OPTION_UNDO),
                                                                 switch_of(call, OPTION_REAL_NAMES),
                                                                 switch_of(call, OPTION_JOINING)}});
}

/* ---- Live lessons ---- */

/* The first planned round after the latest one that was started, or else the first of all. */
static bool find_next_round(ClassCall *call, Assignment *found) {
    const AssignmentList *assignments = &call->state->assignments;
    uint32_t latest = call->state->status.round;
    *found = (Assignment){0};
    for (size_t i = 0; i < assignments->count && found->id <= latest; i++) {
        const Assignment *round = &assignments->items[i];
        if (round->stage == STAGE_PLANNED && !round->is_withdrawn &&
            (!found->id || round->id > latest))
            *found = *round;
    }
    return found->id ||
           error_set(&call->err, REASON_NO_SUCH_ASSIGNMENT,
                     "No round is planned. Plan some with 'ferryctl class assign --live'.");
}

bool class_start(ClassCall *call) {
    Assignment round;
    return (call->operand_count > 0 ? call_find_assignment(call, call->operands[0], &round)
                                    : find_next_round(call, &round)) &&
           change_status(call,
                         (Message){MSG_START_ROUND, .start_round = {round.id, call->seconds}});
}

bool class_finish(ClassCall *call) {
    return change_status(call, (Message){.type = MSG_END_ROUND});
}

bool class_pause(ClassCall *call) {
    return change_status(call, (Message){MSG_PAUSE_CLASS, .pause_class = {true}});
}

bool class_resume(ClassCall *call) {
    return change_status(call, (Message){MSG_PAUSE_CLASS, .pause_class = {false}});
}

bool class_hint(ClassCall *call) {
    Bytes text = bytes_of_text(call->operand_count > 1 ? call->operands[1] : "");
    if (text.size > MAX_CHAT)
        return error_set(&call->err, REASON_TOO_LARGE, "A hint has at most %d bytes.", MAX_CHAT);
    Pupil pupil;
    if (!call_find_pupil(call, call->operands[0], AMONG_APPROVED, &pupil) ||
        !call_request(call, (Message){MSG_SEND_HINT, .send_hint = {pupil.id, text}}))
        return false;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "id", pupil.id);
    cJSON_AddStringToObject(result, "name", pupil.name);
    return call_print(call, result, "Sent %s a hint.", pupil.name);
}
