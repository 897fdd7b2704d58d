#include "common/kinds/crossing/model/appearance.h"

#include "common/base/utf8.h"
#include "common/json/schema.h"
#include "common/json/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PLAIN_SHAPES = SHAPE_CYLINDER + 1, MAX_FEATURES_LISTED = 64 };

const char *const shape_names[] = {"cube", "sphere",  "cone", "cylinder", "beast",
                                   "bird", "cabbage", "sack", "wedge",    NULL};
const char *const feature_names[] = {
    "hat",      "halo",      "collar",       "cross",      "horns",      "tail",        "fangs",
    "scowl",    "straw-hat", "top-hat",      "cap",        "police-cap", "helmet",      "crown",
    "hair",     "long-hair", "pigtails",     "bun",        "bow",        "beard",       "moustache",
    "glasses",  "mask",      "stripes",      "tie",        "necklace",   "dungarees",   "belt",
    "scarf",    "cane",      "pointed-ears", "round-ears", "long-ears",  "floppy-ears", "snout",
    "whiskers", "wool",      "mane",         "bushy-tail", "thin-tail",  "comb",        "leaves",
    "holes",    NULL};
_Static_assert(COUNT_OF(shape_names) == SHAPE_COUNT + 1, "each shape has a name");
_Static_assert(COUNT_OF(feature_names) == FEATURE_COUNT + 1, "each feature has a name");

/* There are 11 colours and 4 shapes, so 44 roles can have different combinations. */
static const uint32_t default_colours[] = {0xF1EAD8, 0xC8452F, 0x4F86C6, 0xE3B23C,
                                           0x5E9C5A, 0x8E6BB8, 0xE58A4E, 0x45A8A0,
                                           0xD9809F, 0x7A5C44, 0x6B7785};

uint32_t appearance_choice(const JsonValue *value, const char *const *names, uint32_t fallback) {
    ErrorList skipped = {0};
    JsonValue name = *value;
    if (name.skip_unknown_keys) name.errors = &skipped;
    uint32_t choice = json_choice(&name, names, fallback);
    buffer_free(&skipped.lines);
    return choice;
}

static void read_features(Appearance *looks, const JsonValue *list) {
    bool is_one_name = cJSON_IsString(list->node);
    if (!is_one_name && json_list(list, 0, MAX_FEATURES_LISTED) == 0) return;
    for (JsonValue item = {0}; json_next(list, &item);) {
        uint32_t feature = appearance_choice(&item, feature_names, FEATURE_COUNT);
        if (feature < FEATURE_COUNT) looks->features[feature] = true;
    }
}

/* Singular and plural endings. The first match is used, and a space matches the start of a word. */
static const char *const plural_endings[][2] = {
    {"human", "humans"},  {"man", "men"},     {"child", "children"},
    {"person", "people"}, {"mouse", "mice"},  {"mongoose", "mongooses"},
    {"goose", "geese"},   {" ox", " oxen"},   {"sheep", "sheep"},
    {"deer", "deer"},     {"fish", "fish"},   {"police", "police"},
    {"thief", "thieves"}, {"loaf", "loaves"}, {"arf", "arves"},
    {"lf", "lves"},       {"ife", "ives"},    {"ato", "atoes"},
    {"hero", "heroes"},   {"ay", "ays"},      {"ey", "eys"},
    {"oy", "oys"},        {"uy", "uys"},      {"y", "ies"},
    {"ch", "ches"},       {"sh", "shes"},     {"s", "ses"},
    {"x", "xes"},         {"z", "zes"},
};

/* The word before "of" changes, as in "sacks of beans". Non-Latin scripts are left alone. */
static void make_plural(Appearance *looks) {
    const char *label = looks->label, *rest = strstr(label, " of ");
    if (!rest) rest = label + strlen(label);
    char noun[MAX_LABEL + 2];
    size_t size = (size_t)snprintf(noun, sizeof noun, " %.*s", (int)(rest - label), label);
    Buffer plural = {0};
    for (size_t i = 0; i < COUNT_OF(plural_endings) && plural.size == 0; i++) {
        size_t ending = strlen(plural_endings[i][0]);
        if (ending <= size && strcmp(noun + size - ending, plural_endings[i][0]) == 0)
            buffer_printf(&plural, "%.*s%s%s", (int)(size - ending), noun, plural_endings[i][1],
                          rest);
    }
    bool is_english = noun[size - 1] >= 'a' && noun[size - 1] <= 'z';
    if (plural.size == 0) buffer_printf(&plural, "%s%s%s", noun, is_english ? "s" : "", rest);
    if (plural.size > 0) text_copy(looks->plural, sizeof looks->plural, buffer_text(&plural) + 1);
    buffer_free(&plural);
}

static void read_labels(Appearance *looks, const JsonValue *entry, const char *role) {
    JsonValue value = json_field(entry, "label");
    json_text(&value, looks->label, sizeof looks->label);
    if (!looks->label[0]) text_copy(looks->label, sizeof looks->label, role);
    value = json_field(entry, "plural");
    json_text(&value, looks->plural, sizeof looks->plural);
    if (!looks->plural[0] && looks->label[0]) make_plural(looks);
}

void appearance_read(Appearance *looks, const JsonValue *entry, const char *role,
                     uint32_t position) {
    JsonValue value = json_field(entry, "shape");
    looks->shape = (Shape)appearance_choice(&value, shape_names, position % PLAIN_SHAPES);
    value = json_field(entry, "colour");
    looks->colour = json_colour(&value, default_colours[position % COUNT_OF(default_colours)]);
    value = json_field(entry, "size");
    looks->size_percent = (uint32_t)floor(json_number(&value, 0.5, 1.25, 1) * 100 + 0.5);
    value = json_field(entry, "features");
    read_features(looks, &value);
    value = json_field(entry, "badge");
    json_text(&value, looks->badge, sizeof looks->badge);
    read_labels(looks, entry, role);
}

void appearance_write(const Appearance *looks, cJSON *entry) {
    cJSON_AddStringToObject(entry, "label", looks->label);
    cJSON_AddStringToObject(entry, "plural", looks->plural);
    cJSON_AddStringToObject(entry, "shape", shape_names[looks->shape]);
    json_add_colour(entry, "colour", looks->colour);
    cJSON_AddNumberToObject(entry, "size", looks->size_percent / 100.0);
    cJSON_AddStringToObject(entry, "badge", looks->badge);
    cJSON *features = cJSON_AddArrayToObject(entry, "features");
    for (size_t i = 0; features && i < FEATURE_COUNT; i++)
        if (looks->features[i])
            cJSON_AddItemToArray(features, cJSON_CreateString(feature_names[i]));
}

void appearance_add_schema(cJSON *role) {
    schema_optional(role, "label", "What players call one; with a capital, a proper name",
                    schema_text(MAX_LABEL));
    schema_optional(role, "plural", "What players call several", schema_text(MAX_LABEL + 7));
    schema_optional(role, "shape", "The shape of its body", schema_choice(shape_names));
    schema_optional(role, "colour", "Its colour", schema_colour());
    schema_optional(role, "size", "Its size, against the usual",
                    schema_default(1, schema_number(0.5, 1.25)));
    schema_optional(
        role, "features", "What it wears or has",
        schema_list_or_item(schema_list(schema_choice(feature_names), 0, MAX_FEATURES_LISTED)));
    schema_optional(role, "badge", "A letter or two that it wears", schema_text(MAX_BADGE));
}
