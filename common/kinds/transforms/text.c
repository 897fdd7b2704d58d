#include "common/kinds/transforms/text.h"

#include "common/json/values.h"
#include "common/kinds/transforms/commands.h"
#include "common/text/i18n.h"

/* To the thousandth, and never "-0". */
static double spoken(double number) {
    return nearest_whole(number * 1000) / 1000 + 0;
}

static void tell_vector(const char *before, Vec3 v, Buffer *out) {
    buffer_printf(out, "%s (%g, %g, %g)", before, spoken(v.x), spoken(v.y), spoken(v.z));
}

static void tell_rules(const void *spec, Buffer *out) {
    const Family *family = &((const Hierarchy *)spec)->family;
    buffer_append_text(out, _("There is nothing to win. Any player can move, turn and scale any "
                              "node, and whatever hangs from it goes along."));
    for (uint32_t node = 0; node < family->count; node++) {
        if (family->parents[node] == NO_PARENT)
            say(out, _("The %s stands in the world."), scene_words(family->names[node]));
        else
            say(out, _("The %s hangs from the %s."), scene_words(family->names[node]),
                scene_words(family->names[family->parents[node]]));
    }
}

static void tell_state(const void *spec, const void *state, Buffer *out) {
    const Hierarchy *hierarchy = spec;
    const Transform *locals = ((const Arrangement *)state)->locals;
    for (uint32_t node = 0; node < hierarchy->family.count; node++) {
        buffer_printf(out, "%sThe %s", node ? " " : "", hierarchy->family.names[node]);
        tell_vector(" is at", locals[node].position, out);
        tell_vector(", turned", locals[node].turn, out);
        tell_vector(" and scaled", locals[node].scale, out);
        Affine world = hierarchy_world(hierarchy, locals, node);
        if (hierarchy->family.parents[node] != NO_PARENT)
            tell_vector(". In the world it is at", world.origin, out);
        if (affine_shear(world) >= NOTICEABLE_SHEAR)
            buffer_printf(out, ", and sheared by %.1f degrees", affine_shear(world));
        buffer_append_text(out, ".");
    }
}

static void tell_action(const void *spec, const Message *action, Buffer *out) {
    const char *name = scene_words(((const Hierarchy *)spec)->family.names[action->transform.node]);
    if (action->transform.part == PART_RESET) {
        buffer_printf(out, _("put the %s back as it began"), name);
        return;
    }
    Buffer amount = {0};
    uint32_t axis = action->transform.axis;
    if (axis == EVERY_AXIS)
        buffer_printf(&amount, "(%g, %g, %g)", spoken(action->transform.x),
                      spoken(action->transform.y), spoken(action->transform.z));
    else
        buffer_printf(&amount,
                      action->transform.part == ASPECT_TURN ? _("%g about %s") : _("%g along %s"),
                      spoken(transform_action_amount(action, axis)), axis_names[axis]);
    buffer_printf(out, action->transform.relative ? _("%s the %s by %s") : _("%s the %s to %s"),
                  _(aspects[action->transform.part].done), name, buffer_text(&amount));
    buffer_free(&amount);
}

static void add_matrix(cJSON *object, const char *key, Affine matrix) {
    cJSON *rows = cJSON_AddArrayToObject(object, key);
    for (int row = 0; rows && row < 4; row++) {
        cJSON *cells = cJSON_CreateArray();
        for (int column = 0; cells && column < 4; column++)
            cJSON_AddItemToArray(cells, json_create_real(affine_cell(matrix, row, column)));
        cJSON_AddItemToArray(rows, cells);
    }
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    const Hierarchy *hierarchy = spec;
    const Transform *locals = ((const Arrangement *)state)->locals;
    cJSON *list = cJSON_AddArrayToObject(object, "nodes");
    for (uint32_t node = 0; node < hierarchy->family.count; node++) {
        cJSON *entry = family_write(&hierarchy->family, node, list);
        Affine world = hierarchy_world(hierarchy, locals, node);
        transform_to_json(locals[node], entry);
        add_matrix(entry, "local", affine_of(locals[node]));
        add_matrix(entry, "world", world);
        json_add_real(entry, "shear", spoken(affine_shear(world)));
    }
}

const SceneVoice transforms_voice = {
    .verbs = transforms_verbs,
    .help = transforms_help,
    .rules = tell_rules,
    .state = tell_state,
    .ending = tell_state,
    .action = tell_action,
    .state_to_json = state_to_json,
    .action_from_json = transforms_action_from_json,
    .json_from_words = transforms_json_from_words,
    .action_to_json = transforms_action_to_json,
};
