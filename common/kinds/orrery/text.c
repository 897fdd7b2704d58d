#include "common/kinds/orrery/text.h"

#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/kinds/orrery/state.h"
#include "common/text/i18n.h"

#include <string.h>

static const char *const verbs[] = {"speed", NULL};

static const char help[] =
    "speed NUMBER: how fast time runs, for the owner. 1 is usual, 0 stops it and -1 reverses it.\n";

static void list_satellites(const OrrerySpec *orrery_spec, uint32_t parent, RuleList *list) {
    RuleItem *item = NULL;
    for (uint32_t i = 0; i < orrery_spec->links.count; i++) {
        if (orrery_spec->links.parents[i] != parent ||
            vec_is_zero(orrery_spec->bodies[i].orbit.arm))
            continue;
        if (item)
            buffer_append_text(&item->text, C_("in a list", ", "));
        else
            item = rule_list_add(list, TOPIC_DETAIL, _("Circling %s: "),
                                 orrery_centre_label(orrery_spec, i));
        buffer_append_text(&item->text, translate_scene_text(orrery_spec->bodies[i].label));
    }
    if (item) buffer_append_text(&item->text, _("."));
}

static void list_rules(const void *spec, const void *state, RuleList *list) {
    (void)state;
    const OrrerySpec *orrery_spec = spec;
    rule_list_add(list, TOPIC_SIGHT, _("There is nothing to win. Watch them go round."));
    list_satellites(orrery_spec, NO_PARENT, list);
    for (uint32_t i = 0; i < orrery_spec->links.count; i++) list_satellites(orrery_spec, i, list);
}

static void describe_time_scale(double time_scale, Buffer *out) {
    if (time_scale == 0) {
        buffer_append_text(out, "Time stands still");
        return;
    }
    buffer_printf(out, "Time runs %sat ", time_scale < 0 ? "backwards " : "");
    if (fabs(time_scale) != 1) buffer_printf(out, "%.3g times ", fabs(time_scale));
    buffer_append_text(out, "its usual speed");
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    const OrrerySpec *orrery_spec = spec;
    const OrreryState *orrery = state;
    double time = orrery_time(orrery);
    describe_time_scale(orrery->speed, out);
    buffer_printf(out, ", and the clock reads %.1f seconds.", time / TICKS_PER_SECOND);
    for (uint32_t i = 0; i < orrery_spec->links.count; i++) {
        const OrreryBody *body = &orrery_spec->bodies[i];
        if (vec_is_zero(body->orbit.arm)) continue;
        double degrees = degrees_wrap(round_half_up(orbit_angle(&body->orbit, time)));
        buffer_printf(out, " %s is %.0f degree%s round %s.", body->label, degrees,
                      degrees == 1 ? "" : "s", orrery_centre_label(orrery_spec, i));
    }
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec;
    buffer_printf(out, _("set the speed of time to %g"), action->tune.value);
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    const OrrerySpec *orrery_spec = spec;
    const OrreryState *orrery = state;
    double time = orrery_time(orrery);
    json_add_real(object, "time", time / TICKS_PER_SECOND);
    json_add_real(object, "time_scale", orrery->speed);
    cJSON *angles = cJSON_AddArrayToObject(object, "angles");
    for (uint32_t i = 0; i < orrery_spec->links.count; i++) {
        cJSON *entry = json_add_object(angles);
        cJSON_AddStringToObject(entry, "name", orrery_spec->links.names[i]);
        json_add_real(entry, "orbit", orbit_angle(&orrery_spec->bodies[i].orbit, time));
        json_add_real(entry, "turn", orbit_rotation(&orrery_spec->bodies[i].orbit, time));
    }
}

/* The `speed` command is shorthand for tuning time_scale. */
static void action_from_json(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame) {
    (void)spec, (void)verb;
    static const char *const keys[] = {"do", "to", NULL};
    const Parameter *scale = &orrery_parameters.rows[0];
    json_object(command, keys);
    JsonValue to = json_field(command, "to");
    json_require(&to, "how fast time is to run, such as 2");
    double value = json_number(&to, scale->min, scale->max, scale->default_value);
    message_write(frame, &(Message){MSG_TUNE, .tune = {scale->name, value}});
}

static void json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    (void)spec, (void)verb;
    words += strspn(words, " ");
    if (strncmp(words, "to ", 3) == 0) words += 3;
    cJSON_AddStringToObject(command, "to", words);
}

const SceneText orrery_text = {
    .verbs = verbs,
    .help = help,
    .list_rules = list_rules,
    .describe_state = describe_state,
    .describe_ending = describe_state,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
    .action_from_json = action_from_json,
    .json_from_words = json_from_words,
};
