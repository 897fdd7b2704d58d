#include "common/kinds/transforms/text.h"

#include "common/json/values.h"
#include "common/kinds/transforms/commands.h"
#include "common/text/i18n.h"

/* To the thousandth, and never "-0". */
static double rounded(double number) {
    return round_half_up(number * 1000) / 1000 + 0;
}

static void describe_vector(const char *before, Vec3 v, Buffer *out) {
    buffer_printf(out, "%s (%g, %g, %g)", before, rounded(v.x), rounded(v.y), rounded(v.z));
}

static void describe_rules(const void *spec, Buffer *out) {
    const ParentLinks *family = &((const TransformsSpec *)spec)->family;
    buffer_append_text(out, _("There is nothing to win. Any player can move, turn and scale any "
                              "node, and whatever hangs from it goes along."));
    for (uint32_t node = 0; node < family->count; node++) {
        if (family->parents[node] == NO_PARENT)
            add_sentence(out, _("The %s stands in the world."),
                         translate_scene_text(family->names[node]));
        else
            add_sentence(out, _("The %s hangs from the %s."),
                         translate_scene_text(family->names[node]),
                         translate_scene_text(family->names[family->parents[node]]));
    }
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    const TransformsSpec *tree = spec;
    const Transform *locals = ((const TransformsState *)state)->locals;
    for (uint32_t node = 0; node < tree->family.count; node++) {
        buffer_printf(out, "%sThe %s", node ? " " : "", tree->family.names[node]);
        describe_vector(" is at", locals[node].position, out);
        describe_vector(", turned", locals[node].turn, out);
        describe_vector(" and scaled", locals[node].scale, out);
        Affine world = transforms_world(tree, locals, node);
        if (tree->family.parents[node] != NO_PARENT)
            describe_vector(". In the world it is at", world.origin, out);
        if (affine_shear(world) >= NOTICEABLE_SHEAR)
            buffer_printf(out, ", and sheared by %.1f degrees", affine_shear(world));
        buffer_append_text(out, ".");
    }
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    const char *name =
        translate_scene_text(((const TransformsSpec *)spec)->family.names[action->transform.node]);
    if (action->transform.part == PART_RESET) {
        buffer_printf(out, _("put the %s back as it began"), name);
        return;
    }
    Buffer amount = {0};
    uint32_t axis = action->transform.axis;
    if (axis == EVERY_AXIS)
        buffer_printf(&amount, "(%g, %g, %g)", rounded(action->transform.x),
                      rounded(action->transform.y), rounded(action->transform.z));
    else
        buffer_printf(&amount,
                      action->transform.part == PART_TURN ? _("%g about %s") : _("%g along %s"),
                      rounded(transform_action_amount(action, axis)), axis_names[axis]);
    buffer_printf(out, action->transform.relative ? _("%s the %s by %s") : _("%s the %s to %s"),
                  _(transform_parts[action->transform.part].done), name, buffer_text(&amount));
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
    const TransformsSpec *tree = spec;
    const Transform *locals = ((const TransformsState *)state)->locals;
    cJSON *list = cJSON_AddArrayToObject(object, "nodes");
    for (uint32_t node = 0; node < tree->family.count; node++) {
        cJSON *entry = parent_links_write(&tree->family, node, list);
        Affine world = transforms_world(tree, locals, node);
        transform_to_json(locals[node], entry);
        add_matrix(entry, "local", affine_from_transform(locals[node]));
        add_matrix(entry, "world", world);
        json_add_real(entry, "shear", rounded(affine_shear(world)));
    }
}

const SceneText transforms_text = {
    .verbs = transforms_verbs,
    .help = transforms_help,
    .describe_rules = describe_rules,
    .describe_state = describe_state,
    .describe_ending = describe_state,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
    .action_from_json = transforms_action_from_json,
    .json_from_words = transforms_json_from_words,
    .action_to_json = transforms_action_to_json,
};
