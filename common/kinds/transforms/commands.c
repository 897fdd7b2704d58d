#include "common/kinds/transforms/commands.h"

#include "common/json/values.h"
#include "common/text/unicode.h"

#include <string.h>

/* What the action's fields can carry. */
#define MAX_AMOUNT 360.0

/* In the order of an action's parts. */
const char *const transforms_verbs[] = {"move", "turn", "scale", "reset", NULL};

const char transforms_help[] =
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
    double min = is_limited ? transform_parts[part].least : part == PART_SCALE ? 0 : -MAX_AMOUNT;
    double max = is_limited ? transform_parts[part].most : MAX_AMOUNT;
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

void transforms_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                                 Buffer *frame) {
    static const char *const reset_keys[] = {"do", "node", NULL};
    static const char *const change_keys[] = {"do", "node", "to", "by", "axis", NULL};
    const TransformsSpec *tree = spec;
    uint32_t part = 0;
    while (part < PART_RESET && strcmp(verb, transforms_verbs[part]) != 0) part++;
    json_object(command, part == PART_RESET ? reset_keys : change_keys);
    JsonValue name = json_field(command, "node");
    json_require(&name, "the name of a node");
    uint32_t node = parent_links_find(&tree->family, &name);
    Message action = transform_action(node, part, EVERY_AXIS, false, 0);
    if (part != PART_RESET) read_amounts(command, &action);
    message_write(frame, &action);
}

void transforms_action_to_json(const void *spec, const Message *action, cJSON *command) {
    const TransformsSpec *tree = spec;
    cJSON_AddStringToObject(command, "do", transforms_verbs[action->transform.part]);
    cJSON_AddStringToObject(command, "node", tree->family.names[action->transform.node]);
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

/* The length of the longest name of a node that the words begin with, or 0. */
static size_t match_node(const ParentLinks *family, const char *words) {
    size_t longest = 0;
    for (uint32_t node = 0; node < family->count; node++) {
        size_t size = strlen(family->names[node]);
        if (size > longest && strncmp(words, family->names[node], size) == 0 &&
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

/* A word that means nothing here goes in as it is, for the JSON reader to say what was expected. */
void transforms_json_from_words(const void *spec, const char *verb, const char *words,
                                cJSON *command) {
    (void)verb;
    static const char *const fillers[] = {"the", "to", "along", "about", "on", "degrees", NULL};
    const TransformsSpec *tree = spec;
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(words));
    cJSON *amounts = cJSON_CreateArray();
    bool is_named = false, relative = false;
    for (const char *at = buffer_text(&folded); *(at += strspn(at, SEPARATORS));) {
        size_t name_size = is_named ? 0 : match_node(&tree->family, at);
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
