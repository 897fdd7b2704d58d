#include "common/replay/script_commands.h"

#include "common/json/values.h"
#include "common/text/unicode.h"

#include <math.h>
#include <string.h>

enum { MAX_OTHER_KEYS = 4 };

static const double MAX_TUNED_VALUE = 1e9;
static const char *const input_keys[] = {"x", "z", "yaw", "pitch", "run", "jump"};

/* Every number is valid here, so the error must not mention a range. */
static double read_any_number(const JsonValue *command, const char *key) {
    JsonValue value = json_field(command, key), unreported = value;
    ErrorList ignored = {0};
    unreported.errors = &ignored;
    double number = json_number(&unreported, -INFINITY, INFINITY, 0);
    if (ignored.count > 0) json_unexpected(&value, "a number");
    buffer_free(&ignored.lines);
    return number;
}

PlayerInput input_from_json(const JsonValue *command, const char *const *other_keys) {
    const char *keys[COUNT_OF(input_keys) + MAX_OTHER_KEYS + 1] = {0};
    memcpy(keys, input_keys, sizeof input_keys);
    for (size_t i = 0; i < MAX_OTHER_KEYS && other_keys[i]; i++)
        keys[COUNT_OF(input_keys) + i] = other_keys[i];
    json_object(command, keys);
    double x = read_any_number(command, "x"), z = read_any_number(command, "z");
    double yaw = read_any_number(command, "yaw"), pitch = read_any_number(command, "pitch");
    PlayerInput input = input_quantize(x, z, yaw, pitch);
    JsonValue run = json_field(command, "run"), jump = json_field(command, "jump");
    input.run = json_bool(&run, false);
    input.jump = json_bool(&jump, false);
    return input;
}

void input_to_json(PlayerInput input, cJSON *command) {
    if (input.x) json_add_real(command, "x", (double)input.x / AXIS_STEPS);
    if (input.z) json_add_real(command, "z", (double)input.z / AXIS_STEPS);
    if (input.yaw) json_add_real(command, "yaw", input_yaw(input));
    if (input.pitch) json_add_real(command, "pitch", input_pitch(input));
    if (input.run) cJSON_AddTrueToObject(command, "run");
    if (input.jump) cJSON_AddTrueToObject(command, "jump");
}

bool json_has_input(const JsonValue *command) {
    for (size_t i = 0; i < COUNT_OF(input_keys); i++)
        if (json_field(command, input_keys[i]).node) return true;
    return false;
}

double json_tuned_value(const JsonValue *value) {
    const char *text = cJSON_GetStringValue(value->node);
    if (cJSON_IsBool(value->node) ||
        (text && (text_matches(text, "true") || text_matches(text, "false"))))
        return json_bool(value, false);
    return json_number(value, -MAX_TUNED_VALUE, MAX_TUNED_VALUE, 0);
}

void tune_from_json(const JsonValue *command, Buffer *frame) {
    static const char *const keys[] = {"do", "name", "value", NULL};
    json_object(command, keys);
    JsonValue name = json_field(command, "name"), value = json_field(command, "value");
    if (json_present(&value)) json_require(&name, "the name of a parameter");
    if (json_present(&name)) json_require(&value, "a number");
    char folded[MAX_ID + 1] = "";
    json_name(&name, folded, sizeof folded);
    message_write(frame, &(Message){MSG_TUNE, .tune = {folded, json_tuned_value(&value)}});
}

/* Returns false for an action that cannot appear in a script. */
static bool add_common_fields(const Message *action, cJSON *command) {
    switch (action->type) {
    case MSG_TUNE:
        if (!action->tune.name[0]) return true;
        cJSON_AddStringToObject(command, "name", action->tune.name);
        json_add_real(command, "value", action->tune.value);
        return true;
    case MSG_ASSIST:
        cJSON_AddBoolToObject(command, "ends_clock", action->assist.ends_clock);
        return true;
    case MSG_CLOCK:
        cJSON_AddNumberToObject(command, "played", action->clock.ticks);
        return true;
    default:
        return action->type == MSG_SIT || action->type == MSG_STAND || action->type == MSG_UNDO ||
               action->type == MSG_REDO;
    }
}

bool action_to_json(const Scene *scene, const Message *action, cJSON *command) {
    if (message_info(action->type).route != ROUTE_GAME_ACTION) {
        cJSON_AddStringToObject(command, "do", message_info(action->type).name);
        return add_common_fields(action, command);
    }
    const SceneKind *kind = scene->kind;
    Error err;
    if (!kind->text->action_to_json || !kind->check_action(scene->spec, action, &err)) return false;
    kind->text->action_to_json(scene->spec, action, command);
    return true;
}
