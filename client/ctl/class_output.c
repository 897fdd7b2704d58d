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

void mark_add_to_json(const Mark *mark, const Assignment *assignment, cJSON *object) {
    cJSON_AddStringToObject(object, "scene", assignment->scene);
    cJSON_AddBoolToObject(object, "solved", mark->is_solved);
    add_number_if_known(object, "cost", mark->is_solved, mark->cost);
    add_number_if_known(object, "best_cost", assignment->has_best_cost, assignment->best_cost);
    cJSON_AddNumberToObject(object, "attempts", mark->attempts);
    cJSON_AddNumberToObject(object, "seconds", (double)mark->ticks / TICKS_PER_SECOND);
    cJSON_AddBoolToObject(object, "assisted", mark->is_assisted);
    cJSON_AddBoolToObject(object, "late", mark_is_late(mark, assignment->due));
    cJSON_AddNumberToObject(object, "assignment", assignment->id);
    cJSON_AddNumberToObject(object, "losses", mark->losses);
    add_number_if_known(object, "points", assignment->stage != STAGE_HOMEWORK,
                        mark_points(mark, assignment));
}
