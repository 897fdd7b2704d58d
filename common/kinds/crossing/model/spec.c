#include "common/kinds/crossing/model/spec.h"

#include "common/base/utf8.h"
#include "common/json/schema.h"
#include "common/json/values.h"
#include "common/json/writer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_SHAPES = SHAPE_CYLINDER + 1, MAX_FEATURES_LISTED = 64 };

/* These limits keep a whole cast's weight, and any likely game's cost, within 32 bits. */
enum { MAX_WEIGHT = 10000, MAX_PACE = 10000, MAX_LOAD = 10000000, MAX_BOAT_SEATS = 1000 };

const char *const crossing_keys[] = {"cast", "boat", "river", "rules", "setting", NULL};
const char *const landing_names[] = {"near", "island", "far", NULL};
static const char *const setting_names[] = {"river", "bridge", NULL};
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

/* Like json_choice, but accepts a name from a newer server that this version cannot draw. */
static uint32_t appearance_choice(const JsonValue *value, const char *const *names,
                                  uint32_t fallback) {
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

/* The default shape and colour depend on the role's `position` in the cast. */
static void appearance_read(Appearance *looks, const JsonValue *entry, const char *role,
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

static void appearance_write(const Appearance *looks, cJSON *entry) {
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

/* `spellings` has the name of each role that has been read, as the file writes it. */
static void read_role(CrossingSpec *puzzle, const JsonValue *entry, const char **spellings) {
    static const char *const keys[] = {"role",     "count",  "rows",  "weight", "pace",
                                       "label",    "plural", "shape", "colour", "size",
                                       "features", "badge",  NULL};
    if (!json_object(entry, keys)) return;
    Role role = {0};
    JsonValue value = json_field(entry, "role");
    json_require(&value, "a name for the role");
    bool is_new = json_name(&value, role.name, sizeof role.name);
    const char *spelling = cJSON_GetStringValue(value.node);
    for (uint32_t i = 0; i < puzzle->role_count && is_new; i++) {
        is_new = strcmp(puzzle->roles[i].name, role.name) != 0;
        if (!is_new)
            json_unexpected(&value, "a name that no earlier role has%s",
                            json_explain_same_name(spellings[i], spelling).text);
    }
    value = json_field(entry, "count");
    role.count = json_uint(&value, 1, MAX_ROLE_COUNT, 1);
    value = json_field(entry, "rows");
    role.rows = json_bool(&value, true);
    value = json_field(entry, "weight");
    role.weight = json_uint(&value, 0, MAX_WEIGHT, 1);
    value = json_field(entry, "pace");
    role.pace = json_uint(&value, 1, MAX_PACE, 1);
    appearance_read(&role.looks, entry, role.name, puzzle->role_count);
    if (!is_new) return;
    spellings[puzzle->role_count] = spelling;
    puzzle->roles[puzzle->role_count++] = role;
    puzzle->figure_count += role.count;
}

static void read_boat(CrossingSpec *puzzle, const JsonValue *boat) {
    static const char *const keys[] = {"seats", "max_weight", "min_crew", NULL};
    if (!json_require(boat, "a boat, such as {\"seats\": 2}") || !json_object(boat, keys)) return;
    JsonValue value = json_field(boat, "seats");
    json_require(&value, "how many the boat holds");
    puzzle->seats = json_uint(&value, 1, MAX_BOAT_SEATS, MAX_BOAT_SEATS);
    value = json_field(boat, "max_weight");
    puzzle->max_weight = json_uint(&value, 1, MAX_LOAD, 0);
    value = json_field(boat, "min_crew");
    puzzle->min_crew = json_uint(&value, 1, puzzle->seats, 1);
}

static void read_river(CrossingSpec *puzzle, const JsonValue *river) {
    static const char *const keys[] = {"island", "direct", NULL};
    if (json_present(river)) json_object(river, keys);
    JsonValue value = json_field(river, "island");
    puzzle->island = json_bool(&value, false);
    value = json_field(river, "direct");
    /* With no island to stop at, every trip is direct. */
    puzzle->direct = json_bool(&value, true) || !puzzle->island;
}

uint32_t crossing_read_role(const CrossingSpec *puzzle, const JsonValue *value) {
    const char *names[MAX_ROLES + 1] = {0};
    for (uint32_t i = 0; i < puzzle->role_count; i++) names[i] = puzzle->roles[i].name;
    json_require(value, "the name of a role");
    return json_choice(value, names, puzzle->role_count);
}

/* Reads a role's name or a list of names. `taken` holds the roles that the rule already uses. */
static RoleSet read_role_set(const CrossingSpec *puzzle, const JsonValue *part, bool required,
                             RoleSet taken) {
    bool is_empty = !json_present(part) || (cJSON_IsArray(part->node) && !part->node->child);
    if (cJSON_IsObject(part->node) || (required && is_empty)) {
        json_unexpected(part, "a role, or a list of roles");
        return 0;
    }
    RoleSet set = 0;
    for (JsonValue item = {0}; json_next(part, &item);) {
        uint32_t role = crossing_read_role(puzzle, &item);
        if (role == puzzle->role_count) continue;
        if (role_in(taken | set, role))
            json_unexpected(&item, "a role that plays no other part in this rule");
        set |= role_bit(role);
    }
    return set;
}

static void read_rule(CrossingSpec *puzzle, const JsonValue *entry) {
    static const char *const keys[] = {"victim",  "outnumbered_by", "threat", "unless",
                                       "in_boat", "outcome",        NULL};
    if (!json_object(entry, keys)) return;
    Rule *rule = &puzzle->rules[puzzle->rule_count++];
    JsonValue victim = json_field(entry, "victim"), many = json_field(entry, "outnumbered_by");
    JsonValue threat = json_field(entry, "threat"), unless = json_field(entry, "unless");
    rule->by_numbers = json_present(&many);
    rule->victims = read_role_set(puzzle, &victim, true, 0);
    if (rule->by_numbers == json_present(&threat))
        error_list_add(entry->errors, entry->path,
                       "found %s of \"outnumbered_by\" and \"threat\", expected exactly one",
                       rule->by_numbers ? "both" : "neither");
    else
        rule->threats =
            read_role_set(puzzle, rule->by_numbers ? &many : &threat, true, rule->victims);
    if (rule->by_numbers && json_present(&unless))
        json_unexpected(&unless, "none: \"unless\" goes with \"threat\"");
    else
        rule->guards = read_role_set(puzzle, &unless, false, rule->victims | rule->threats);

    JsonValue value = json_field(entry, "in_boat");
    rule->in_boat = json_bool(&value, true);
    value = json_field(entry, "outcome");
    json_text(&value, rule->outcome, sizeof rule->outcome);
}

void *crossing_spec_load(const JsonValue *file) {
    JsonValue cast = json_field(file, "cast"), rules = json_field(file, "rules");
    size_t role_count = json_list(&cast, 1, MAX_ROLES);
    size_t rule_count = json_list(&rules, 0, MAX_RULES);
    CrossingSpec *puzzle = calloc(1, sizeof *puzzle);
    if (!puzzle) return NULL;
    puzzle->roles = calloc(role_count + 1, sizeof *puzzle->roles);
    puzzle->rules = calloc(rule_count + 1, sizeof *puzzle->rules);
    if (!puzzle->roles || !puzzle->rules) {
        crossing_spec_destroy(puzzle);
        return NULL;
    }
    const char *spellings[MAX_ROLES] = {0};
    for (JsonValue entry = {0}; role_count > 0 && json_next(&cast, &entry);)
        read_role(puzzle, &entry, spellings);
    JsonValue boat = json_field(file, "boat"), river = json_field(file, "river");
    read_boat(puzzle, &boat);
    read_river(puzzle, &river);
    JsonValue setting = json_field(file, "setting");
    puzzle->setting = (CrossingSetting)appearance_choice(&setting, setting_names, SETTING_RIVER);
    /* Without a cast, every name in the rules would only add another error. */
    for (JsonValue entry = {0};
         puzzle->role_count > 0 && rule_count > 0 && json_next(&rules, &entry);)
        read_rule(puzzle, &entry);
    return puzzle;
}

void crossing_spec_destroy(void *spec) {
    CrossingSpec *puzzle = spec;
    free(puzzle->roles);
    free(puzzle->rules);
    free(puzzle);
}

static void write_role(const Role *role, cJSON *entry) {
    cJSON_AddStringToObject(entry, "role", role->name);
    cJSON_AddNumberToObject(entry, "count", role->count);
    cJSON_AddBoolToObject(entry, "rows", role->rows);
    cJSON_AddNumberToObject(entry, "weight", role->weight);
    cJSON_AddNumberToObject(entry, "pace", role->pace);
    appearance_write(&role->looks, entry);
}

static void write_role_set(const CrossingSpec *puzzle, RoleSet set, cJSON *entry, const char *key) {
    cJSON *names = cJSON_AddArrayToObject(entry, key);
    for (uint32_t role = 0; names && role < puzzle->role_count; role++)
        if (role_in(set, role))
            cJSON_AddItemToArray(names, cJSON_CreateString(puzzle->roles[role].name));
}

static void write_rule(const CrossingSpec *puzzle, const Rule *rule, cJSON *entry) {
    write_role_set(puzzle, rule->victims, entry, "victim");
    write_role_set(puzzle, rule->threats, entry, rule->by_numbers ? "outnumbered_by" : "threat");
    if (!rule->by_numbers) write_role_set(puzzle, rule->guards, entry, "unless");
    cJSON_AddBoolToObject(entry, "in_boat", rule->in_boat);
    cJSON_AddStringToObject(entry, "outcome", rule->outcome);
}

void crossing_spec_write(const void *spec, cJSON *file) {
    const CrossingSpec *puzzle = spec;
    cJSON_AddStringToObject(file, "setting", setting_names[puzzle->setting]);
    cJSON *cast = cJSON_AddArrayToObject(file, "cast");
    for (uint32_t i = 0; i < puzzle->role_count; i++)
        write_role(&puzzle->roles[i], json_add_object(cast));
    cJSON *boat = cJSON_AddObjectToObject(file, "boat");
    cJSON_AddNumberToObject(boat, "seats", puzzle->seats);
    json_add_limit(boat, "max_weight", puzzle->max_weight);
    cJSON_AddNumberToObject(boat, "min_crew", puzzle->min_crew);
    cJSON *river = cJSON_AddObjectToObject(file, "river");
    cJSON_AddBoolToObject(river, "island", puzzle->island);
    cJSON_AddBoolToObject(river, "direct", puzzle->direct);
    cJSON *rules = cJSON_AddArrayToObject(file, "rules");
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        write_rule(puzzle, &puzzle->rules[i], json_add_object(rules));
}

uint32_t crossing_role_of(const CrossingSpec *puzzle, uint32_t figure) {
    uint32_t role = 0;
    while (figure >= puzzle->roles[role].count) figure -= puzzle->roles[role++].count;
    return role;
}

bool crossing_has_paces(const CrossingSpec *puzzle) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].pace != 1) return true;
    return false;
}

static cJSON *role_schema(void) {
    cJSON *role = schema_object();
    schema_required(role, "role", "What rules and commands call it", schema_name(MAX_LABEL));
    schema_optional(role, "count", "How many there are",
                    schema_default(1, schema_integer(1, MAX_ROLE_COUNT)));
    schema_optional(role, "rows", "Whether it can row", schema_default(1, schema_bool()));
    schema_optional(role, "weight", "What it adds to the boat's load",
                    schema_default(1, schema_integer(0, MAX_WEIGHT)));
    schema_optional(role, "pace", "A crossing costs the largest pace aboard",
                    schema_default(1, schema_integer(1, MAX_PACE)));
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
    return role;
}

static cJSON *roles_schema(size_t min) {
    return schema_list_or_item(schema_list(schema_name(MAX_LABEL), min, MAX_ROLES));
}

static cJSON *rule_schema(void) {
    static const char *const dangers[] = {"outnumbered_by", "threat"};
    cJSON *rule = schema_object();
    schema_required(rule, "victim", "The roles in danger", roles_schema(1));
    schema_optional(rule, dangers[0], "The roles that must not outnumber them", roles_schema(1));
    schema_optional(rule, dangers[1], "The roles that must not be left with them", roles_schema(1));
    schema_optional(rule, "unless", "The roles that guard against the threat", roles_schema(0));
    schema_optional(rule, "in_boat", "Whether it holds in the boat too",
                    schema_default(1, schema_bool()));
    schema_optional(rule, "outcome", "What players are told if it is broken",
                    schema_text(MAX_OUTCOME));
    cJSON *either = cJSON_AddArrayToObject(rule, "oneOf");
    for (size_t i = 0; i < COUNT_OF(dangers); i++) {
        cJSON *branch = json_add_object(either);
        schema_required(branch, dangers[i], "A rule has one of these two", roles_schema(1));
    }
    return rule;
}

void crossing_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_optional(file, "setting",
                    "How it is drawn and told: with a boat, or a bridge and a torch",
                    schema_choice(setting_names));
    schema_required(file, "cast", "Who must cross", schema_list(role_schema(), 1, MAX_ROLES));
    cJSON *boat = schema_required(file, "boat", "What they cross in", schema_object());
    schema_required(boat, "seats", "How many it holds", schema_integer(1, MAX_BOAT_SEATS));
    schema_optional(boat, "max_weight", "The heaviest load that it bears",
                    schema_integer(1, MAX_LOAD));
    schema_optional(boat, "min_crew", "The fewest that it sails with",
                    schema_default(1, schema_integer(1, MAX_BOAT_SEATS)));
    cJSON *river = schema_optional(file, "river", "What they cross", schema_object());
    schema_optional(river, "island", "Whether there is an island",
                    schema_default(0, schema_bool()));
    schema_optional(river, "direct", "Whether the boat may pass the island by",
                    schema_default(1, schema_bool()));
    schema_optional(file, "rules", "What loses the game", schema_list(rule_schema(), 0, MAX_RULES));
}
