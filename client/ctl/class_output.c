#include "client/ctl/class_output.h"

#include "client/core/classes/due_date.h"
#include "common/json/writer.h"

void add_number_if_known(cJSON *object, const char *key, bool is_known, uint32_t number) {
    cJSON_AddItemToObject(object, key, is_known ? cJSON_CreateNumber(number) : cJSON_CreateNull());
}

void assignment_add_to_json(const Assignment *assignment, cJSON *object) {
    cJSON_AddNumberToObject(object, "id", assignment->id);
    cJSON_AddNumberToObject(object, "lesson", assignment->lesson);
    cJSON_AddStringToObject(object, "scene", assignment->scene);
    cJSON_AddStringToObject(object, "title", assignment->title);
    cJSON_AddStringToObject(object, "stage", assignment_stage_name(assignment->stage));
    add_number_if_known(object, "best_cost", assignment->has_best_cost, assignment->best_cost);
    json_add_text_or_null(object, "due", date_text(assignment->due).text);
    json_add_limit(object, "due_at", assignment->due);
    json_add_limit(object, "seconds", assignment->seconds);
    cJSON_AddBoolToObject(object, "withdrawn", assignment->is_withdrawn);
}

static const char *json_boolean(bool value) {
    return value ? "true" : "false";
}

static void write_number_if_known(const char *key, bool is_known, uint32_t number, Buffer *out) {
    buffer_append_text(out, key);
    if (is_known)
        buffer_printf(out, "%u", number);
    else
        buffer_append_text(out, "null");
}

void mark_write_json(const Mark *mark, const Assignment *assignment, Buffer *out) {
    cJSON *scene = cJSON_CreateStringReference(assignment->scene);
    buffer_append_text(out, "{\"scene\":");
    json_write_compact(out, scene);
    cJSON_Delete(scene);
    buffer_append_text(out, ",\"solved\":");
    buffer_append_text(out, json_boolean(mark->is_solved));
    write_number_if_known(",\"cost\":", mark->is_solved, mark->cost, out);
    write_number_if_known(",\"best_cost\":", assignment->has_best_cost, assignment->best_cost, out);
    buffer_printf(out,
                  ",\"attempts\":%u,\"seconds\":%u.%02u,\"assisted\":%s,\"late\":%s,"
                  "\"assignment\":%u,\"losses\":%u",
                  mark->attempts, mark->ticks / TICKS_PER_SECOND,
                  mark->ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND,
                  json_boolean(mark->is_assisted),
                  json_boolean(mark_is_late(mark, assignment->due)), assignment->id, mark->losses);
    write_number_if_known(",\"points\":", assignment->stage != STAGE_HOMEWORK,
                          mark_points(mark, assignment), out);
    buffer_append_byte(out, '}');
}

void mark_add_to_json(const Mark *mark, const Assignment *assignment, cJSON *object) {
    Buffer text = {0};
    mark_write_json(mark, assignment, &text);
    cJSON *work = cJSON_Parse(buffer_text(&text));
    for (const cJSON *field = work ? work->child : NULL; field; field = field->next)
        cJSON_AddItemToObject(object, field->string, cJSON_Duplicate(field, true));
    cJSON_Delete(work);
    buffer_free(&text);
}
