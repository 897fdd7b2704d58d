#include "client/ctl/play/json/parts.h"
#include "common/json/writer.h"

/* A `cross` is written as the solver writes it. Any other move keeps its "do". */
static void add_move(const Scene *scene, const char *key, const Buffer *move, cJSON *answer) {
    Message action;
    if (!client_hints_read_move(scene, move, &action)) {
        cJSON_AddNullToObject(answer, key);
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(answer, key);
    scene->kind->text->action_to_json(scene->spec, &action, object);
    if (action.type == MSG_CROSS) cJSON_DeleteItemFromObject(object, "do");
}

void add_json_hint(const ClientRoom *room, cJSON *answer) {
    const Hint *hint = &room->hints.hint;
    add_move(room->scene, "move", &hint->move, answer);
    cJSON_AddNumberToObject(answer, "cost_left", hint->cost_left);
    cJSON_AddNumberToObject(answer, "undo", hint->undos);
    Buffer message = {0};
    describe_hint(room->scene, hint, &message);
    add_json_sentence(answer, "message", &message);
}

void add_json_review(const ClientRoom *room, cJSON *answer) {
    const Review *review = &room->hints.review;
    cJSON_AddNumberToObject(answer, "cost", review->cost);
    json_add_limit(answer, "best_cost", review->best_cost);
    json_add_limit(answer, "astray", review->first_mistake);
    add_move(room->scene, "played", &review->played, answer);
    add_move(room->scene, "better", &review->better, answer);
    Buffer message = {0};
    describe_review(room->scene, review, client_room_game(room)->status, &message);
    add_json_sentence(answer, "message", &message);
}
