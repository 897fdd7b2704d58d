#include "common/kinds/range/commands.h"

#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/scene/verb_args.h"

static void add_shot(const RangeSpec *range, const Shot *shot, cJSON *object) {
    static const char *const outcomes[] = {"flying", "ground", "solid", "gone"};
    json_add_real(object, "speed", shot->launch.speed);
    json_add_real(object, "angle", shot->launch.angle);
    json_add_real(object, "yaw", shot->launch.yaw);
    json_add_real(object, "gravity", shot->gravity);
    cJSON_AddStringToObject(object, "outcome", outcomes[shot->outcome]);
    if (shot->outcome == SHOT_FLYING) return;
    cJSON_AddNumberToObject(object, "ticks", shot->ticks);
    json_add_vector(object, "apex", shot_apex(range, shot));
    json_add_vector(object, "impact", shot_position(range, shot));
}

static void add_comparison(const RangeSpec *range, const Comparison *comparison, cJSON *object) {
    add_shot(range, &comparison->shot, object);
    if (comparison->shot.outcome != SHOT_FLYING) {
        json_add_real(object, "below_parabola", comparison_error(range, comparison));
        json_add_real(object, "between_methods", comparison->widest_gap);
    }
    Arc arc = shot_arc(range, &comparison->shot);
    double seconds = arc_exact_flight_seconds(&arc);
    cJSON *truth = cJSON_AddObjectToObject(object, "parabola");
    json_add_real(truth, "seconds", seconds);
    json_add_vector(truth, "apex", arc_exact(&arc, arc_exact_apex_seconds(&arc)));
    json_add_vector(truth, "impact", vec_xz(arc_exact(&arc, seconds)));
}

void range_state_to_json(const void *spec, const void *state, cJSON *object) {
    const RangeSpec *range = spec;
    const RangeState *game = state;
    cJSON_AddNumberToObject(object, "shots_fired", game->shots_fired);
    if (range->shot_limit > 0)
        cJSON_AddNumberToObject(object, "shots_left", range_shots_left(range, game));
    else
        cJSON_AddNullToObject(object, "shots_left");
    cJSON *targets = cJSON_AddArrayToObject(object, "goals");
    for (size_t i = 0; i < range_targets(range)->count; i++) {
        const Piece *target = &range_targets(range)->items[i];
        cJSON *entry = json_add_object(targets);
        cJSON_AddStringToObject(entry, "name", target->name);
        cJSON_AddBoolToObject(entry, "hit", range_has_hit(game, i));
        json_add_vector(entry, "centre", target_centre(target, game->tick));
        json_add_real(entry, "radius", target->radius);
    }
    cJSON *shots = cJSON_AddArrayToObject(object, "shots");
    for (size_t i = 0; i < game->shot_count; i++) {
        cJSON *entry = json_add_object(shots);
        cJSON_AddNumberToObject(entry, "number", game->shots[i].number);
        cJSON_AddNumberToObject(entry, "seat", game->shots[i].seat);
        cJSON_AddNumberToObject(entry, "hits", game->shots[i].hits);
        add_shot(range, &game->shots[i].shot, entry);
    }
    if (range_is_sandbox(range))
        add_comparison(range, &game->comparison, cJSON_AddObjectToObject(object, "comparison"));
}

static const char *const command_keys[] = {"do", "speed", "angle", "yaw", NULL};

void range_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                            Buffer *frame) {
    (void)verb;
    json_object(command, command_keys);
    Launch launch = default_launch(&((const RangeSpec *)spec)->parameters);
    JsonValue value = json_field(command, "speed");
    launch.speed = json_number(&value, 0, MAX_LAUNCH_SPEED, launch.speed);
    value = json_field(command, "angle");
    launch.angle = json_number(&value, -90, 90, launch.angle);
    value = json_field(command, "yaw");
    launch.yaw = json_number(&value, -360, 360, launch.yaw);
    Message action = launch_to_action(launch);
    message_write(frame, &action);
}

void range_action_to_json(const void *spec, const Message *action, cJSON *command) {
    (void)spec;
    cJSON_AddStringToObject(command, "do", "launch");
    json_add_real(command, "speed", action->launch.speed);
    json_add_real(command, "angle", action->launch.angle);
    json_add_real(command, "yaw", action->launch.yaw);
}

void range_json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    (void)spec;
    (void)verb;
    verb_args_to_json(words, command_keys + 1, command);
}
