#include "common/kinds/forces/text.h"

#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/scene/verb_args.h"
#include "common/text/i18n.h"

#include <stdio.h>

Push push_read(const JsonValue *object, Push fallback) {
    JsonValue amount = json_field(object, "amount"), ticks = json_field(object, "ticks");
    Push push = {.amount =
                     json_number(&amount, -MAX_PUSH_AMOUNT, MAX_PUSH_AMOUNT, fallback.amount)};
    push.ticks = json_uint(&ticks, 1, MAX_PUSH_TICKS, fallback.ticks);
    return push;
}

void lane_name(size_t lane, char name[MAX_ID + 1]) {
    static const char *const weights[MASS_COUNT] = {"light", "middle", "heavy"};
    snprintf(name, MAX_ID + 1, "%s-%s", force_modes[lane_mode(lane)].name,
             weights[lane % MASS_COUNT]);
}

static void describe_push(Push push, Buffer *out) {
    if (wording_is_for_window())
        buffer_printf(out, _("a strength of %g for %g s"), push.amount,
                      (double)push.ticks / TICKS_PER_SECOND);
    else
        buffer_printf(out, "%g for %u tick%s", push.amount, push.ticks, push.ticks == 1 ? "" : "s");
}

static void list_rules(const void *spec, const void *state, RuleList *list) {
    (void)spec, (void)state;
    rule_list_add(list, TOPIC_SIGHT,
                  _("There is nothing to win. Push the pucks, and see which go furthest."));
    rule_list_add(list, TOPIC_WEIGHT, _("Two kinds of push move a heavy puck less."));
    rule_list_add(list, TOPIC_TIME, _("Two kinds do more if they last longer."));
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    (void)spec;
    const ForcesState *forces = state;
    buffer_append_text(out, "A push of ");
    describe_push(forces->push, out);
    buffer_append_text(out, forces_is_busy(forces) ? " has the pucks moving." : " is over.");
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const ForceModeInfo *mode = &force_modes[lane_mode(lane)];
        if (lane % MASS_COUNT == 0)
            buffer_printf(out, " %s, in %s, adds %s %s:", mode->label, mode->unit, mode->formula,
                          mode->is_held ? "each tick" : "once");
        buffer_printf(out, " %g kg gains %.4g m/s and is at %.2f m%s", lane_mass(forces, lane),
                      lane_change(forces, lane), forces->pucks[lane].distance,
                      (lane + 1) % MASS_COUNT ? ";" : ".");
    }
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec;
    buffer_append_text(out, _("pushed with "));
    describe_push((Push){action->push.amount, action->push.ticks}, out);
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    (void)spec;
    const ForcesState *forces = state;
    cJSON_AddNumberToObject(object, "pushes", forces->pushes);
    cJSON *push = cJSON_AddObjectToObject(object, "push");
    json_add_real(push, "amount", forces->push.amount);
    cJSON_AddNumberToObject(push, "ticks", forces->push.ticks);
    cJSON *lanes = cJSON_AddArrayToObject(object, "lanes");
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        char name[MAX_ID + 1];
        lane_name(lane, name);
        cJSON *entry = json_add_object(lanes);
        cJSON_AddStringToObject(entry, "body", name);
        cJSON_AddStringToObject(entry, "mode", force_modes[lane_mode(lane)].name);
        json_add_real(entry, "mass", lane_mass(forces, lane));
        json_add_real(entry, "change_per_tick", lane_change_per_tick(forces, lane));
        json_add_real(entry, "change", lane_change(forces, lane));
    }
}

static const char *const command_keys[] = {"do", "amount", "ticks", NULL};

static void action_from_json(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame) {
    (void)verb;
    json_object(command, command_keys);
    Push push = push_read(command, (Push){((const ForcesSpec *)spec)->opening.amount, 1});
    message_write(frame, &(Message){MSG_PUSH, .push = {push.amount, push.ticks}});
}

static void action_to_json(const void *spec, const Message *action, cJSON *command) {
    (void)spec;
    cJSON_AddStringToObject(command, "do", "push");
    json_add_real(command, "amount", action->push.amount);
    cJSON_AddNumberToObject(command, "ticks", action->push.ticks);
}

static void json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    (void)spec;
    (void)verb;
    verb_args_to_json(words, command_keys + 1, command);
}

const SceneText forces_text = {
    .verbs = (const char *const[]){"push", NULL},
    .help = "push AMOUNT TICKS: push every puck, with -1000 to 1000, for 1 to 500 ticks.\n",
    .list_rules = list_rules,
    .describe_state = describe_state,
    .describe_ending = describe_state,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
    .action_from_json = action_from_json,
    .json_from_words = json_from_words,
    .action_to_json = action_to_json,
};
