#include "common/crossing/looks.h"

#include "common/json/values.h"
#include "common/text/unicode.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FEATURES_LISTED = 32 };

static const char *const shape_names[] = {"cube", "sphere", "cone", "cylinder", NULL};
static const char *const feature_names[] = {"hat",  "halo",  "collar", "cross", "horns",
                                            "tail", "fangs", "scowl",  NULL};

/* Eleven colours and four shapes share no factor, so 44 roles pass before a pair repeats. */
static const uint32_t default_colours[] = {0xF1EAD8, 0xC8452F, 0x4F86C6, 0xE3B23C,
                                           0x5E9C5A, 0x8E6BB8, 0xE58A4E, 0x45A8A0,
                                           0xD9809F, 0x7A5C44, 0x6B7785};

static void read_features(Looks *looks, const JsonValue *list) {
    bool is_one_name = cJSON_IsString(list->node);
    if (!is_one_name && json_list(list, 0, MOST_FEATURES_LISTED) == 0) return;
    for (JsonValue item = {0}; json_next(list, &item);) {
        /* A newer server may know features that this version cannot draw. */
        Faults skipped = {0};
        JsonValue name = item;
        if (name.skip_unknown_keys) name.faults = &skipped;
        uint32_t feature = json_choice(&name, feature_names, FEATURE_COUNT);
        if (feature < FEATURE_COUNT) looks->features[feature] = true;
        buffer_free(&skipped.lines);
    }
}

static const char *plural_ending(const char *label) {
    const char *last = label + strlen(label) - 1;
    if (*last < 'a' || *last > 'z') return "";
    bool hisses = strchr("sxz", *last) || (*last == 'h' && last > label && strchr("cs", last[-1]));
    return hisses ? "es" : "s";
}

static void read_words(Looks *looks, const JsonValue *entry, const char *role) {
    JsonValue value = json_field(entry, "label");
    json_text(&value, looks->label, sizeof looks->label);
    if (!looks->label[0]) text_copy(looks->label, sizeof looks->label, role);
    value = json_field(entry, "plural");
    json_text(&value, looks->plural, sizeof looks->plural);
    if (looks->plural[0] || !looks->label[0]) return;
    snprintf(looks->plural, sizeof looks->plural, "%s%s", looks->label,
             plural_ending(looks->label));
}

void looks_read(Looks *looks, const JsonValue *entry, const char *role, uint32_t position) {
    JsonValue value = json_field(entry, "shape");
    looks->shape = (Shape)json_choice(&value, shape_names, position % SHAPE_COUNT);
    value = json_field(entry, "colour");
    looks->colour = json_colour(&value, default_colours[position % COUNT_OF(default_colours)]);
    value = json_field(entry, "size");
    looks->size_percent = (uint32_t)floor(json_number(&value, 0.5, 1.25, 1) * 100 + 0.5);
    value = json_field(entry, "features");
    read_features(looks, &value);
    read_words(looks, entry, role);
}

void looks_write(const Looks *looks, cJSON *entry) {

    cJSON_AddStringToObject(entry, "label", looks->label);
    cJSON_AddStringToObject(entry, "plural", looks->plural);
    cJSON_AddStringToObject(entry, "shape", shape_names[looks->shape]);
    json_add_colour(entry, "colour", looks->colour);
    cJSON_AddNumberToObject(entry, "size", looks->size_percent / 100.0);
    cJSON *features = cJSON_AddArrayToObject(entry, "features");
    for (size_t i = 0; features && i < FEATURE_COUNT; i++)
        if (looks->features[i])
            cJSON_AddItemToArray(features, cJSON_CreateString(feature_names[i]));
}
