#include "client/ctl/play/order.h"

#include "common/replay/commands.h"

#include <string.h>

static const struct {
    const char *name, *key; /* the one key that it takes beside "do" */
    OrderType type;
    Message action;
} room_verbs[] = {
    {"state", NULL, ORDER_ACTION, {.type = MSG_LOOK}},
    {"wait", "ticks", ORDER_ACTION, {.type = MSG_WAIT}},
    {"say", "text", ORDER_ACTION, {.type = MSG_SAY}},
    {"pause", NULL, ORDER_ACTION, {.type = MSG_PAUSE}},
    {"resume", NULL, ORDER_ACTION, {.type = MSG_RESUME}},
    {"restart", NULL, ORDER_ACTION, {.type = MSG_RESTART}},
    {"step", NULL, ORDER_ACTION, {.type = MSG_STEP}},
    {"watch", NULL, ORDER_ACTION, {MSG_SPECTATE, .spectate = {true}}},
    {"play", NULL, ORDER_ACTION, {MSG_SPECTATE, .spectate = {false}}},
    {"change_scene", "scene", ORDER_CHANGE_SCENE, {0}},
    {"scene", NULL, ORDER_SCENE, {0}},
    {"scenes", NULL, ORDER_SCENES, {0}},
    {"who", NULL, ORDER_WHO, {0}},
    {"help", NULL, ORDER_HELP, {0}},
    {"quit", NULL, ORDER_QUIT, {0}},
};

void order_list_verbs(const Scene *scene, const char *verbs[MOST_VERBS]) {
    size_t count = 0;
    for (; count < COUNT_OF(room_verbs); count++) verbs[count] = room_verbs[count].name;
    if (scene->kind->tuning) verbs[count++] = "tune";
    if (scene->kind->steered) verbs[count++] = "input";
    for (const char *const *verb = scene->kind->voice->verbs; *verb; verb++) verbs[count++] = *verb;
    verbs[count] = NULL;
}

static void read_argument(Order *order, const JsonValue *value) {
    if (order->action.type == MSG_WAIT) {
        /* On the wire, no ticks means until all is still. One is as soon as any answer comes. */
        uint32_t ticks = json_uint(value, 0, MAX_WAIT_TICKS, 0);
        order->action.wait.ticks = ticks == 0 && json_present(value) ? 1 : ticks;
        return;
    }
    /* Taken to the letter: the server tidies chat, and a path must stay as it is. */
    buffer_append_text(&order->text, cJSON_GetStringValue(value->node));
    bool is_chat = order->action.type == MSG_SAY;
    if (order->text.size == 0)
        json_unexpected(value, is_chat ? "something to say" : "a scene's id or a file");
    else if (is_chat && order->text.size > MAX_CHAT)
        json_unexpected(value, "at most %d bytes", MAX_CHAT);
    else if (is_chat)
        order->action.say.text = buffer_bytes(&order->text);
}

static Order read_scene_order(const Scene *scene, const char *verb, const JsonValue *command) {
    Order order = {0};
    if (strcmp(verb, "input") == 0) {
        JsonValue ticks = json_field(command, "ticks");
        order.type = ORDER_STEER;
        order.steering = steering_from_json(command, (const char *const[]){"do", "ticks", NULL});
        order.ticks = json_uint(&ticks, 1, MAX_WAIT_TICKS, 0);
        return order;
    }
    if (strcmp(verb, "tune") == 0)
        tune_from_json(command, &order.text);
    else
        scene->kind->voice->action_from_json(scene->spec, verb, command, &order.text);
    Bytes frame = buffer_bytes(&order.text);
    message_read(&frame, &order.action);
    return order;
}

Order order_read(const Scene *scene, const JsonValue *command) {
    Order order = {0};
    const char *verbs[MOST_VERBS];
    order_list_verbs(scene, verbs);
    JsonValue verb = json_field(command, "do");
    if (!cJSON_IsObject(command->node))
        json_unexpected(command, "an object such as {\"do\":\"state\"}");
    else
        json_require(&verb, "a command such as \"state\"");
    uint32_t index = json_choice(&verb, verbs, MOST_VERBS);
    if (index == MOST_VERBS) return order;

    if (index >= COUNT_OF(room_verbs)) return read_scene_order(scene, verbs[index], command);
    order.type = room_verbs[index].type;
    order.action = room_verbs[index].action;
    const char *keys[] = {"do", room_verbs[index].key, NULL};
    json_object(command, keys);
    if (keys[1]) {
        JsonValue argument = json_field(command, keys[1]);
        read_argument(&order, &argument);
    }
    return order;
}
