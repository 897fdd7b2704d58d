/* The commands that read the pupils' work: marks, totals, the live view, the debrief and replays.
 */
#include "client/core/classes/gradebook.h"
#include "client/core/text/debrief.h"
#include "client/ctl/class/commands.h"
#include "client/ctl/class_output.h"
#include "client/ctl/output.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <stdlib.h>

static cJSON *new_pupil_row(const Pupil *pupil) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddNumberToObject(row, "id", pupil->id);
    cJSON_AddStringToObject(row, "name", pupil->name);
    return row;
}

/* ---- The gradebook ---- */

typedef struct {
    const Assignment *items[MAX_ASSIGNMENTS];
    size_t count;
} Columns;

static void write_json_row(const ClientClass *state, const Pupil *pupil, const Columns *columns,
                           Buffer *out) {
    cJSON *row = new_pupil_row(pupil);
    cJSON_AddNumberToObject(row, "solved", gradebook_count_solved(state, pupil->id));
    Buffer work = {0};
    buffer_append_byte(&work, '[');
    for (size_t i = 0; i < columns->count; i++) {
        Mark mark = client_class_mark(state, pupil->id, columns->items[i]->id);
        if (i > 0) buffer_append_byte(&work, ',');
        mark_write_json(&mark, columns->items[i], &work);
    }
    buffer_append_byte(&work, ']');
    out->failed |= !cJSON_AddRawToObject(row, "work", buffer_text(&work)) || work.failed;
    json_write_compact(out, row);
    cJSON_Delete(row);
    buffer_free(&work);
}

static void describe_work(const Mark *mark, const Assignment *assignment, Buffer *out) {
    buffer_printf(out, "  %u %s: %s", assignment->id, assignment->scene,
                  mark->is_solved ? "solved" : "not solved");
    if (mark->is_solved && assignment->unit != UNIT_NONE)
        buffer_printf(out, " in %s", cost_text(assignment->unit, mark->cost).text);
    if (mark->is_solved && assignment->has_best_cost)
        buffer_printf(out, " (best %u)", assignment->best_cost);
    buffer_printf(out, ", %u attempt%s, %s%s%s.\n", mark->attempts, mark->attempts == 1 ? "" : "s",
                  duration_text(mark->ticks).text, mark->is_assisted ? ", with help" : "",
                  mark_is_late(mark, assignment->due) ? ", late" : "");
}

/* Work that has not been begun is left out. */
static void write_text_row(const ClientClass *state, const Pupil *pupil, const Columns *columns,
                           Buffer *out) {
    buffer_printf(out, "%s has solved %u of %zu.\n", pupil->name,
                  gradebook_count_solved(state, pupil->id), columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        Mark mark = client_class_mark(state, pupil->id, columns->items[i]->id);
        if (mark.attempts > 0 || mark.is_solved) describe_work(&mark, columns->items[i], out);
    }
}

static void write_gradebook(const ClientClass *state, bool as_json, Buffer *out) {
    Columns columns = {.count = 0};
    for (size_t i = 0; i < state->assignments.count; i++)
        if (gradebook_has_column(state, &state->assignments.items[i]))
            columns.items[columns.count++] = &state->assignments.items[i];
    size_t rows = 0;
    if (as_json) buffer_append_byte(out, '[');
    for (size_t i = 0; i < state->pupils.count; i++) {
        if (state->pupils.items[i].is_waiting) continue;
        if (rows++ > 0 && as_json) buffer_append_byte(out, ',');
        (as_json ? write_json_row : write_text_row)(state, &state->pupils.items[i], &columns, out);
    }
    if (as_json)
        buffer_append_text(out, "]\n");
    else if (rows == 0)
        buffer_append_text(out, "The class has no pupils yet.\n");
}

bool class_marks(ClassCall *call) {
    Buffer out = {0};
    query_disconnect(&call->query);
    if (call->values[OPTION_CSV])
        gradebook_write_csv(call->state, &out);
    else
        write_gradebook(call->state, call->values[OPTION_JSON] != NULL, &out);
    bool is_written = !out.failed;
    if (is_written) fwrite(out.data, 1, out.size, stdout);
    buffer_free(&out);
    return is_written || error_out_of_memory(&call->err);
}

/* ---- Totals ---- */

static bool find_live_lesson(ClassCall *call, uint32_t *lesson) {
    const AssignmentList *assignments = &call->state->assignments;
    if (call->operand_count == 0) {
        const Assignment *latest = assignment_list_find(assignments, call->state->status.round);
        *lesson = latest ? latest->lesson : 0;
        return latest || error_set(&call->err, REASON_NOT_STARTED, "No round has been played yet.");
    }
    bool is_number = parse_uint(call->operands[0], 1, UINT32_MAX, lesson);
    for (size_t i = 0; is_number && i < assignments->count; i++)
        if (assignments->items[i].lesson == *lesson &&
            assignments->items[i].stage != STAGE_HOMEWORK)
            return true;
    return error_set(&call->err, REASON_NO_SUCH_ASSIGNMENT,
                     "There is no live lesson with the number \"%s\". 'ferryctl class assignments' "
                     "lists the lessons.",
                     call->operands[0]);
}

bool class_totals(ClassCall *call) {
    uint32_t lesson;
    if (!find_live_lesson(call, &lesson)) return false;
    LessonTotals totals = {0};
    if (!gradebook_lesson_totals(call->state, lesson, &totals)) {
        free(totals.items);
        return error_out_of_memory(&call->err);
    }
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < totals.count; i++) {
        const LessonTotal *total = &totals.items[i];
        cJSON *row = json_add_object(list);
        cJSON_AddNumberToObject(row, "place", total->place);
        cJSON_AddNumberToObject(row, "id", total->pupil->id);
        cJSON_AddStringToObject(row, "name", total->pupil->name);
        cJSON_AddStringToObject(row, "nickname", total->pupil->nickname);
        cJSON_AddNumberToObject(row, "points", total->points);
        cJSON_AddNumberToObject(row, "seconds", (double)total->ticks / TICKS_PER_SECOND);
    }
    free(totals.items);
    return call_print_list(call, list, "place name nickname points seconds",
                           "The class has no pupils yet.");
}

/* ---- The live view ---- */

static cJSON *live_to_json(const LivePupil *live, const Pupil *pupil) {
    static const char *const presences[] = {
        [PRESENCE_AWAY] = "away", [PRESENCE_HERE] = "here", [PRESENCE_PLAYING] = "playing"};
    cJSON *row = new_pupil_row(pupil);
    cJSON_AddStringToObject(row, "presence", presences[live->presence]);
    json_add_limit(row, "assignment", live->assignment);
    add_number_if_known(row, "distance", live->has_distance, live->distance);
    cJSON_AddNumberToObject(row, "percent", live->percent);
    cJSON_AddNumberToObject(row, "stalled", live->stalled_seconds);
    cJSON_AddNumberToObject(row, "attempts", live->attempts);
    cJSON_AddNumberToObject(row, "losses", live->losses);
    cJSON_AddBoolToObject(row, "hand", live->has_raised_hand);
    cJSON_AddBoolToObject(row, "solved", live->is_solved);
    return row;
}

bool class_live(ClassCall *call) {
    const ClientClass *state = call->state;
    Assignment wanted = {.id = state->status.is_round_running ? state->status.round : 0};
    if ((call->operand_count > 0 && !call_find_assignment(call, call->operands[0], &wanted)) ||
        !call_request(call, (Message){MSG_ASK_LIVE, .ask_live = {wanted.id}}))
        return false;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < state->live.count; i++) {
        const Pupil *pupil = pupil_list_find(&state->pupils, state->live.items[i].pupil);
        if (pupil) cJSON_AddItemToArray(list, live_to_json(&state->live.items[i], pupil));
    }
    return call_print_list(call, list,
                           "name presence assignment distance percent stalled losses hand solved",
                           "The class has no pupils yet.");
}

/* ---- The debrief ---- */

static void add_mistake(const ClientClass *state, const Scene *scene, const Debrief *debrief,
                        size_t index, cJSON *object, Buffer *text) {
    const DebriefMistake *mistake = &debrief->mistakes.items[index];
    const DebriefMove *move = &debrief->moves.items[mistake->move];
    Buffer message = {0};
    describe_mistake(scene, debrief, mistake, &message);
    cJSON_AddNumberToObject(object, "count", mistake->pupils);
    cJSON_AddNumberToObject(object, "move", mistake->turn);
    add_json_move(scene, "played", &move->action, object);
    add_json_move(scene, "better", &mistake->better, object);
    json_add_limit(object, "extra_cost", mistake->extra_cost);
    cJSON_AddStringToObject(object, "message", buffer_text(&message));
    cJSON *pupils = cJSON_AddArrayToObject(object, "pupils");
    buffer_printf(text, "\n\n%u pupil%s", mistake->pupils, mistake->pupils == 1 ? "" : "s");
    for (size_t i = 0, listed = 0; i < debrief->paths.count; i++) {
        const Pupil *pupil = pupil_list_find(&state->pupils, debrief->paths.items[i].pupil);
        if (!pupil || debrief->paths.items[i].mistake != index) continue;
        cJSON_AddItemToArray(pupils, new_pupil_row(pupil));
        buffer_printf(text, "%s %s", listed++ ? "," : ":", pupil->name);
    }
    buffer_printf(text, ".\n%s", buffer_text(&message));
    buffer_free(&message);
}

static void print_debrief(const ClassCall *call, const Scene *scene, const Debrief *debrief) {
    size_t faultless = 0;
    for (size_t i = 0; i < debrief->paths.count; i++)
        faultless += debrief->paths.items[i].mistake == DEBRIEF_NONE;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "scene", scene->id);
    cJSON_AddNumberToObject(result, "begun", (double)debrief->paths.count);
    cJSON_AddNumberToObject(result, "faultless", (double)faultless);
    cJSON *mistakes = cJSON_AddArrayToObject(result, "mistakes");
    Buffer text = {0};
    for (size_t i = 0; i < debrief->mistakes.count; i++)
        add_mistake(call->state, scene, debrief, i, json_add_object(mistakes), &text);
    call_print(call, result, "%s: %zu began, and %zu of them made no mistake.%s", scene->title,
               debrief->paths.count, faultless, buffer_text(&text));
    buffer_free(&text);
}

bool class_debrief(ClassCall *call) {
    Assignment assignment;
    if (!call_find_assignment(call, call->operands[0], &assignment) ||
        !call_request(call, (Message){MSG_ASK_CLASS_SCENE, .ask_class_scene = {assignment.id}}))
        return false;
    ErrorList errors = {0};
    Scene *scene = scene_parse(buffer_bytes(&call->query.rows), SCENE_FROM_SERVER, &errors);
    buffer_free(&errors.lines);
    if (!scene)
        return error_set(&call->err, REASON_BAD_SCENE,
                         "This Ferry is too old to read that scene. Upgrade it.");
    Debrief debrief = {0};
    bool is_read =
        call_request(call, (Message){MSG_ASK_DEBRIEF, .ask_debrief = {assignment.id}}) &&
        (debrief_read(&debrief, scene, buffer_bytes(&call->query.rows)) ||
         error_set(&call->err, REASON_MALFORMED, "The server's debrief makes no sense."));
    if (is_read) print_debrief(call, scene, &debrief);
    debrief_free(&debrief);
    scene_release(scene);
    return is_read;
}

/* ---- Replays ---- */

bool class_replay(ClassCall *call) {
    Pupil pupil;
    Assignment assignment;
    return call_find_pupil(call, call->operands[0], AMONG_APPROVED, &pupil) &&
           call_find_assignment(call, call->operands[1], &assignment) &&
           call_request(call, (Message){MSG_ASK_CLASS_REPLAY,
                                        .ask_class_replay = {pupil.id, assignment.id}}) &&
           save_fetched_replay(call->program, call->values[OPTION_OUT],
                               buffer_bytes(&call->query.rows), call->values[OPTION_JSON] != NULL,
                               &call->err);
}
