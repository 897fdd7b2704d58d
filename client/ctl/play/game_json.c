#include "client/ctl/play/game_json.h"

#include "client/core/text/events.h"
#include "client/core/text/hints.h"
#include "client/ctl/output.h"
#include "common/json/values.h"
#include "common/json/writer.h"

cJSON *new_json_event(const char *name) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", name);
    return event;
}

cJSON *new_json_error_event(const char *name, const Error *error) {
    cJSON *event = new_json_event(name);
    if (error) {
        cJSON_AddStringToObject(event, "reason", error->reason);
        cJSON_AddStringToObject(event, "message", error->message);
    }
    return event;
}

void add_json_sentence(cJSON *object, const char *key, Buffer *sentence) {
    cJSON_AddStringToObject(object, key, buffer_text(sentence));
    buffer_free(sentence);
}

void add_json_status(const ClientRoom *room, const ClientGame *game, cJSON *object) {
    const Scene *scene = room->scene;
    cJSON_AddStringToObject(object, "status", status_name(game->status));
    cJSON_AddBoolToObject(object, "busy", game->busy);
    scene->kind->text->state_to_json(scene->spec, game->state, object);
    Tuning tuning = scene_tuning(scene, game->state);
    if (tuning.table)
        parameters_write(tuning.table, tuning.current,
                         cJSON_AddObjectToObject(object, "parameters"));
    if (scene->kind->turn_based) {
        cJSON_AddNumberToObject(object, "undos", game->undos);
        cJSON_AddNumberToObject(object, "redos", game->redos);
        cJSON_AddBoolToObject(object, "assisted", game->assisted);
        cJSON_AddBoolToObject(object, "showing", game->showing);
    }
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        Buffer ending = {0};
        describe_ending(room, game, &ending);
        add_json_sentence(object, "ending", &ending);
    }
}

void add_json_motion(const ClientRoom *room, const ClientGame *game, uint32_t seat, cJSON *object) {
    if (room->scene->kind->bodies) {
        cJSON_AddNumberToObject(object, "tick", game->tick);
        scene_bodies_to_json(room->scene, game->state, seat, object);
    }
    /* It always has a decimal point, so that a typed reader sees one type. */
    Buffer seconds = {0};
    json_format_real(&seconds, (double)game->ticks_left / TICKS_PER_SECOND);
    if (game->ticks_left % TICKS_PER_SECOND == 0) buffer_append_text(&seconds, ".0");
    cJSON_AddRawToObject(object, "time_left",
                         game->clock == CLOCK_NONE ? "null" : buffer_text(&seconds));
    buffer_free(&seconds);
}

void add_json_hint(const ClientRoom *room, cJSON *object) {
    const Hint *hint = &room->hints.hint;
    add_json_move(room->scene, "move", &hint->move, object);
    cJSON_AddNumberToObject(object, "cost_left", hint->cost_left);
    cJSON_AddNumberToObject(object, "undo", hint->undos);
    Buffer message = {0};
    describe_hint(room->scene, hint, &message);
    add_json_sentence(object, "message", &message);
}

void add_json_review(const ClientRoom *room, Status status, cJSON *object) {
    const Review *review = &room->hints.review;
    cJSON_AddNumberToObject(object, "cost", review->cost);
    cJSON_AddItemToObject(object, "best_cost",
                          review->is_solvable ? cJSON_CreateNumber(review->best_cost)
                                              : cJSON_CreateNull());
    json_add_limit(object, "astray", review->first_mistake);
    add_json_move(room->scene, "played", &review->played, object);
    add_json_move(room->scene, "better", &review->better, object);
    Buffer message = {0};
    describe_review(room->scene, review, status, &message);
    add_json_sentence(object, "message", &message);
}

void add_json_map(const StateMap *map, cJSON *object) {
    state_map_to_json(map, object);
    Buffer message = {0};
    state_map_describe(map, &message);
    add_json_sentence(object, "message", &message);
}

void add_json_scene(const Scene *scene, cJSON *object) {
    cJSON *file = cJSON_Parse(buffer_text(&scene->canonical));
    for (const cJSON *field = file ? file->child : NULL; field; field = field->next)
        cJSON_AddItemToObject(object, field->string, cJSON_Duplicate(field, true));
    cJSON_Delete(file);
    Buffer rules = {0};
    scene_describe_rules(scene, &rules);
    add_json_sentence(object, "summary", &rules);
}

void add_json_commands(const char *const *verbs, cJSON *object) {
    int count = 0;
    while (verbs[count]) count++;
    cJSON_AddItemToObject(object, "commands", cJSON_CreateStringArray(verbs, count));
}
