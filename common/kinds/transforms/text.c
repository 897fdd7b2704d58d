#include "common/kinds/transforms/text.h"

#include "common/json/values.h"
#include "common/kinds/transforms/state.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <string.h>

/* This is the largest value that the action's fields can carry. */
#define MAX_AMOUNT 360.0

/* These are in the order of an action's parts. */
static const char *const verbs[] = {"move", "turn", "scale", "reset", NULL};

static const char help[] =
    "move NODE to X Y Z, or move NODE x by 1: place it within its parent.\n"
    "turn NODE to X Y Z, or turn NODE y by 30: in degrees, about z, then x, then y.\n"
    "scale NODE to X Y Z, or scale NODE by 2: stretch it along its own axes.\n"
    "reset NODE: put it back as it began.\n";

static void read_amounts(const JsonValue *command, Message *action) {
    JsonValue to = json_field(command, "to"), by = json_field(command, "by");
    JsonValue axis = json_field(command, "axis");
    bool relative = json_present(&by);
    const JsonValue *given = relative ? &by : &to;
    if (relative && json_present(&to)) json_unexpected(&by, "\"to\" or \"by\", but not both");
    if (!json_require(given, "[x, y, z], here or under \"by\"")) return;

    TransformPart part = (TransformPart)action->transform.part;
    bool is_limited = !relative && part != PART_TURN;
    double min = is_limited ? transform_parts[part].min : part == PART_SCALE ? 0 : -MAX_AMOUNT;
    double max = is_limited ? transform_parts[part].max : MAX_AMOUNT;
    Vec3 amounts;
    if (json_present(&axis) || (part == PART_SCALE && !cJSON_IsArray(given->node))) {
        double amount = json_number(given, min, max, 0);
        amounts = vec(amount, amount, amount);
    } else {
        amounts = json_vector(given, min, max, VEC_ZERO);
    }
    action->transform.x = amounts.x;
    action->transform.y = amounts.y;
    action->transform.z = amounts.z;
    action->transform.axis = json_choice(&axis, axis_names, EVERY_AXIS);
    action->transform.relative = relative;
}

static void action_from_json(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame) {
    static const char *const reset_keys[] = {"do", "node", NULL};
    static const char *const change_keys[] = {"do", "node", "to", "by", "axis", NULL};
    const TransformsSpec *tree = spec;
    uint32_t part = 0;
    while (part < PART_RESET && strcmp(verb, verbs[part]) != 0) part++;
    json_object(command, part == PART_RESET ? reset_keys : change_keys);
    JsonValue name = json_field(command, "node");
    json_require(&name, "the name of a node");
    uint32_t node = parent_links_find(&tree->links, &name);
    Message action = transform_action(node, part, EVERY_AXIS, false, 0);
    if (part != PART_RESET) read_amounts(command, &action);
    message_write(frame, &action);
}

static void action_to_json(const void *spec, const Message *action, cJSON *command) {
    const TransformsSpec *tree = spec;
    cJSON_AddStringToObject(command, "do", verbs[action->transform.part]);
    cJSON_AddStringToObject(command, "node", tree->links.names[action->transform.node]);
    if (action->transform.part == PART_RESET) return;
    const char *key = action->transform.relative ? "by" : "to";
    uint32_t axis = action->transform.axis;
    if (axis == EVERY_AXIS) {
        json_add_vector(command, key,
                        vec(action->transform.x, action->transform.y, action->transform.z));
    } else {
        cJSON_AddStringToObject(command, "axis", axis_names[axis]);
        json_add_real(command, key, transform_action_amount(action, axis));
    }
}

static const char SEPARATORS[] = " ,()[]";

/* Returns the length of the longest node name that `words` begins with, or 0. */
static size_t match_node(const ParentLinks *links, const char *words) {
    size_t longest = 0;
    for (uint32_t node = 0; node < links->count; node++) {
        size_t size = strlen(links->names[node]);
        if (size > longest && strncmp(words, links->names[node], size) == 0 &&
            strchr(SEPARATORS, words[size]))
            longest = size;
    }
    return longest;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

static void add_amounts(cJSON *command, const char *key, cJSON *amounts) {
    int count = cJSON_GetArraySize(amounts);
    if (count == 1) cJSON_AddStringToObject(command, key, cJSON_GetStringValue(amounts->child));
    if (count <= 1 || !cJSON_AddItemToObject(command, key, amounts)) cJSON_Delete(amounts);
}

/* An unknown word is passed through, so that the JSON reader can report what it expected. */
static void json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    (void)verb;
    static const char *const fillers[] = {"the", "to", "along", "about", "on", "degrees", NULL};
    const TransformsSpec *tree = spec;
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(words));
    cJSON *amounts = cJSON_CreateArray();
    bool is_named = false, relative = false;
    for (const char *at = buffer_text(&folded); *(at += strspn(at, SEPARATORS));) {
        size_t name_size = is_named ? 0 : match_node(&tree->links, at);
        size_t size = name_size ? name_size : strcspn(at, SEPARATORS);
        char word[MAX_ID + 1];
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, at);
        at += size;
        if (!name_size && is_among(word, fillers)) continue;
        if (!is_named)
            cJSON_AddStringToObject(command, "node", word);
        else if (strcmp(word, "by") == 0)
            relative = true;
        else if (is_among(word, axis_names))
            cJSON_AddStringToObject(command, "axis", word);
        else if (amounts)
            cJSON_AddItemToArray(amounts, cJSON_CreateString(word));
        is_named = true;
    }
    add_amounts(command, relative ? "by" : "to", amounts);
    buffer_free(&folded);
}

/* Rounds to the nearest thousandth. Adding 0 turns -0 into 0. */
static double rounded(double number) {
    return round_half_up(number * 1000) / 1000 + 0;
}

static void describe_vector(const char *before, Vec3 v, Buffer *out) {
    buffer_printf(out, "%s (%g, %g, %g)", before, rounded(v.x), rounded(v.y), rounded(v.z));
}

static void list_rules(const void *spec, const void *state, RuleList *list) {
    (void)state;
    const ParentLinks *links = &((const TransformsSpec *)spec)->links;
    rule_list_add(list, TOPIC_SIGHT, _("There is nothing to win. Move, turn or scale a shape."));
    rule_list_add(list, TOPIC_CONTROL, _("Whatever hangs from a shape goes along with it."));
    for (uint32_t node = 0; node < links->count; node++) {
        const char *name = translate_scene_text(links->names[node]);
        if (links->parents[node] == NO_PARENT)
            rule_list_add(list, TOPIC_DETAIL, _("The %s stands by itself."), name);
        else
            rule_list_add(list, TOPIC_DETAIL, _("The %s hangs from the %s."), name,
                          translate_scene_text(links->names[links->parents[node]]));
    }
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    const TransformsSpec *tree = spec;
    const Transform *locals = ((const TransformsState *)state)->locals;
    for (uint32_t node = 0; node < tree->links.count; node++) {
        buffer_printf(out, "%sThe %s", node ? " " : "", tree->links.names[node]);
        describe_vector(" is at", locals[node].position, out);
        describe_vector(", turned", locals[node].turn, out);
        describe_vector(" and scaled", locals[node].scale, out);
        Affine world = transforms_world(tree, locals, node);
        if (tree->links.parents[node] != NO_PARENT)
            describe_vector(". In the world it is at", world.origin, out);
        if (affine_shear(world) >= NOTICEABLE_SHEAR)
            buffer_printf(out, ", and sheared by %.1f degrees", affine_shear(world));
        buffer_append_text(out, ".");
    }
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    const char *name =
        translate_scene_text(((const TransformsSpec *)spec)->links.names[action->transform.node]);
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
    for (uint32_t node = 0; node < tree->links.count; node++) {
        cJSON *entry = parent_links_write(&tree->links, node, list);
        Affine world = transforms_world(tree, locals, node);
        transform_to_json(locals[node], entry);
        add_matrix(entry, "local", affine_from_transform(locals[node]));
        add_matrix(entry, "world", world);
        json_add_real(entry, "shear", rounded(affine_shear(world)));
    }
}

const SceneText transforms_text = {
    .verbs = verbs,
    .help = help,
    .list_rules = list_rules,
    .describe_state = describe_state,
    .describe_ending = describe_state,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
    .action_from_json = action_from_json,
    .json_from_words = json_from_words,
    .action_to_json = action_to_json,
};
