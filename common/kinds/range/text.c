#include "common/kinds/range/text.h"

#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/kinds/range/state.h"
#include "common/scene/verb_args.h"
#include "common/text/i18n.h"

enum { MAX_DESCRIBED_SOLIDS = 6 };

/* A smaller offset would be printed as 0.0. */
static const double MIN_DESCRIBED_OFFSET = 0.05;

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Directions are relative to the launcher, which faces +X. */
static void describe_place(const RangeSpec *range, Vec3 place, Buffer *out) {
    Vec3 away = vec_sub(place, range->from);
    buffer_printf(out, "%.1f m %s", fabs(away.x), away.x < 0 ? "behind" : "ahead");
    if (fabs(away.z) >= MIN_DESCRIBED_OFFSET)
        buffer_printf(out, ", %.1f m %s", fabs(away.z), away.z > 0 ? "left" : "right");
    if (place.y >= MIN_DESCRIBED_OFFSET) buffer_printf(out, ", %.1f m up", place.y);
}

static void describe_launch(Launch launch, Buffer *out) {
    buffer_printf(out, _("%g m/s and %g degrees"), launch.speed, launch.angle);
    if (launch.yaw != 0)
        buffer_printf(out, launch.yaw < 0 ? _(", %g to the left") : _(", %g to the right"),
                      fabs(launch.yaw));
}

static void describe_solids(const RangeSpec *range, Buffer *out) {
    const PieceList *solids = &range->level.pieces[PIECE_SOLID];
    for (size_t i = 0; i < solids->count && i < MAX_DESCRIBED_SOLIDS; i++) {
        const Piece *solid = &solids->items[i];
        Vec3 low = box_aabb(&solid->box).min, high = box_aabb(&solid->box).max;
        buffer_append_text(out, " A block stands ");
        describe_place(range, vec_xz(solid->box.centre), out);
        buffer_printf(out, ", %.1f m wide and %.1f m deep, from %.1f to %.1f m up.", high.z - low.z,
                      high.x - low.x, low.y, high.y);
    }
    if (solids->count > MAX_DESCRIBED_SOLIDS)
        buffer_printf(out, " And %zu more.", solids->count - MAX_DESCRIBED_SOLIDS);
}

static void list_target_rules(const RangeSpec *range, const RangeState *game, RuleList *list) {
    uint32_t limit = range->shot_limit;
    rule_list_add(list, TOPIC_GOAL, _("Hit every target."));
    if (limit > 0) {
        RuleItem *shots = rule_list_add(
            list, TOPIC_PLACE,
            ngettext("You start with %u shot.", "You start with %u shots.", limit), limit);
        shots->is_broken = game && range_status(range, game) == STATUS_LOST;
    }
    rule_list_add(list, TOPIC_DANGER, _("A ball flies on through a target, but walls stop it."));
    rule_list_add(list, TOPIC_DETAIL, _("The fastest shot goes %g metres a second."),
                  range->parameters.max_speed);
}

static void list_rules(const void *spec, const void *state, RuleList *list) {
    const RangeSpec *range = spec;
    if (range_is_sandbox(range)) {
        rule_list_add(list, TOPIC_SIGHT,
                      _("There is nothing to win. Launch the balls, and watch them fly."));
        rule_list_add(list, TOPIC_CONTROL, _("Each ball moves in small steps, in its own way."));
        rule_list_add(list, TOPIC_PLACE,
                      _("They land together, a little short of the perfect curve."));
    } else {
        list_target_rules(range, state, list);
    }
    if (range->from.y > 0)
        rule_list_add(list, TOPIC_DETAIL, _("You launch from %g m up."), range->from.y);
}

static void describe_comparison(const RangeSpec *range, const Comparison *comparison, Buffer *out) {
    const Shot *shot = &comparison->shot;
    buffer_append_text(out, "Launched at ");
    describe_launch(shot->launch, out);
    if (shot->outcome == SHOT_FLYING) {
        buffer_append_text(out, ", the three balls are in the air.");
        return;
    }
    Arc arc = shot_arc(range, shot);
    Vec3 end = shot_position(range, shot),
         true_end = arc_exact(&arc, arc_exact_flight_seconds(&arc));
    buffer_printf(out,
                  ", the three balls reached a height of %.3f m and %s %.3f m away, in tick %u.",
                  shot_apex(range, shot).y, shot->outcome == SHOT_GONE ? "were lost" : "stopped",
                  vec_length(vec_xz(vec_sub(end, arc.from))), shot->ticks);
    buffer_printf(out, " The true parabola reaches %.3f m and lands %.3f m away.",
                  arc_exact(&arc, arc_exact_apex_seconds(&arc)).y,
                  vec_length(vec_xz(vec_sub(true_end, arc.from))));
    buffer_printf(out, " The balls were never more than %.1e m apart.", comparison->widest_gap);
}

static void describe_shot(const RangeSpec *range, const PlayerShot *fired, Buffer *out) {
    static const char *const outcomes[] = {"is in the air", "landed ", "struck something ",
                                           "flew away"};
    buffer_printf(out, "Shot %u ", fired->number);
    if (fired->hits > 0)
        buffer_printf(out, "hit %u target%s and ", fired->hits, plural(fired->hits));
    buffer_append_text(out, outcomes[fired->shot.outcome]);
    if (fired->shot.outcome == SHOT_ON_GROUND || fired->shot.outcome == SHOT_ON_SOLID)
        describe_place(range, shot_position(range, &fired->shot), out);
    buffer_append_text(out, ". ");
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    const RangeSpec *range = spec;
    const RangeState *game = state;
    if (range_is_sandbox(range)) {
        describe_comparison(range, &game->comparison, out);
        return;
    }
    if (game->shot_count > 0) describe_shot(range, &game->shots[game->shot_count - 1], out);
    buffer_append_text(out, "Still to hit");
    for (size_t i = 0, listed = 0; i < range_targets(range)->count; i++) {
        const Piece *target = &range_targets(range)->items[i];
        if (range_has_hit(game, i)) continue;
        buffer_printf(out, "%s %s, ", listed++ ? ";" : ":", target->name);
        describe_place(range, vec_mul_add(target->at, VEC_UP, target->radius), out);
        if (!piece_swings(target)) continue;
        buffer_printf(out, ", swinging every %g seconds to ", target->period);
        describe_place(range, vec_mul_add(target->to, VEC_UP, target->radius), out);
    }
    buffer_append_text(out, ".");
    uint32_t left = range_shots_left(range, game);
    if (range->shot_limit > 0) buffer_printf(out, " %u shot%s left.", left, plural(left));
    if (game->shots_fired == 0) describe_solids(range, out);
}

static void describe_ending(const void *spec, const void *state, Buffer *out) {
    uint32_t left = range_targets_left(spec, state),
             fired = ((const RangeState *)state)->shots_fired;
    if (left == 0)
        buffer_printf(out,
                      ngettext("Every target was hit, with %u shot.",
                               "Every target was hit, with %u shots.", fired),
                      fired);
    else
        buffer_printf(out,
                      ngettext("The shots ran out, with %u target still standing.",
                               "The shots ran out, with %u targets still standing.", left),
                      left);
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec;
    buffer_append_text(out, _("launched at "));
    describe_launch(launch_of_action(action), out);
}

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
    cJSON *parabola = cJSON_AddObjectToObject(object, "parabola");
    json_add_real(parabola, "seconds", seconds);
    json_add_vector(parabola, "apex", arc_exact(&arc, arc_exact_apex_seconds(&arc)));
    json_add_vector(parabola, "impact", vec_xz(arc_exact(&arc, seconds)));
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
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

static void action_from_json(const void *spec, const char *verb, const JsonValue *command,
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

static void action_to_json(const void *spec, const Message *action, cJSON *command) {
    (void)spec;
    cJSON_AddStringToObject(command, "do", "launch");
    json_add_real(command, "speed", action->launch.speed);
    json_add_real(command, "angle", action->launch.angle);
    json_add_real(command, "yaw", action->launch.yaw);
}

static void json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    (void)spec;
    (void)verb;
    verb_args_to_json(words, command_keys + 1, command);
}

const SceneText range_text = {
    .verbs = (const char *const[]){"launch", NULL},
    .help = "launch SPEED ANGLE YAW: in m/s, degrees up, and degrees to the right. What you leave "
            "out is as the scene has it.\n",
    .list_rules = list_rules,
    .describe_state = describe_state,
    .describe_ending = describe_ending,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
    .action_from_json = action_from_json,
    .json_from_words = json_from_words,
    .action_to_json = action_to_json,
};
