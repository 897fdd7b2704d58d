#include "common/kinds/crossing/model/spec.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/model/appearance.h"

#include <stdlib.h>
#include <string.h>

/* Small enough that a whole cast's weight, and any likely game's cost, fit in 32 bits. */
enum { MAX_WEIGHT = 10000, MAX_PACE = 10000, MAX_LOAD = 10000000, MAX_BOAT_SEATS = 1000 };

const char *const crossing_keys[] = {"cast", "boat", "river", "rules", "setting", NULL};
const char *const landing_names[] = {"near", "island", "far", NULL};

static void read_role(CrossingSpec *puzzle, const JsonValue *entry) {
    static const char *const keys[] = {"role",     "count",  "rows",  "weight", "pace",
                                       "label",    "plural", "shape", "colour", "size",
                                       "features", "badge",  NULL};
    if (!json_object(entry, keys)) return;
    Role role = {0};
    JsonValue value = json_field(entry, "role");
    json_require(&value, "a name for the role");
    bool is_new = json_name(&value, role.name, sizeof role.name);
    for (uint32_t i = 0; i < puzzle->role_count && is_new; i++) {
        is_new = strcmp(puzzle->roles[i].name, role.name) != 0;
        if (!is_new) json_unexpected(&value, "a name that no earlier role has");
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

/* Reads a name or a list of names. `taken` has the roles that already play a part in the rule. */
static RoleSet read_part(const CrossingSpec *puzzle, const JsonValue *part, bool required,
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
        set |= (RoleSet)1 << role;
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
    rule->victims = read_part(puzzle, &victim, true, 0);
    if (rule->by_numbers == json_present(&threat))
        error_list_add(entry->errors, entry->path,
                       "found %s of \"outnumbered_by\" and \"threat\", expected exactly one",
                       rule->by_numbers ? "both" : "neither");
    else
        rule->threats = read_part(puzzle, rule->by_numbers ? &many : &threat, true, rule->victims);
    if (rule->by_numbers && json_present(&unless))
        json_unexpected(&unless, "none: \"unless\" goes with \"threat\"");
    else
        rule->guards = read_part(puzzle, &unless, false, rule->victims | rule->threats);

    JsonValue value = json_field(entry, "in_boat");
    rule->in_boat = json_bool(&value, true);
    value = json_field(entry, "outcome");
    json_text(&value, rule->outcome, sizeof rule->outcome);
}

CrossingSpec *crossing_spec_load(const JsonValue *file) {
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
    for (JsonValue entry = {0}; role_count > 0 && json_next(&cast, &entry);)
        read_role(puzzle, &entry);
    JsonValue boat = json_field(file, "boat"), river = json_field(file, "river");
    read_boat(puzzle, &boat);
    read_river(puzzle, &river);
    JsonValue setting = json_field(file, "setting");
    puzzle->setting = (CrossingSetting)appearance_choice(&setting, setting_names, SETTING_RIVER);
    /* Without a cast, every name in the rules would only be one more fault. */
    for (JsonValue entry = {0};
         puzzle->role_count > 0 && rule_count > 0 && json_next(&rules, &entry);)
        read_rule(puzzle, &entry);
    return puzzle;
}

void crossing_spec_destroy(CrossingSpec *puzzle) {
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

static void write_part(const CrossingSpec *puzzle, RoleSet set, cJSON *entry, const char *key) {
    cJSON *names = cJSON_AddArrayToObject(entry, key);
    for (uint32_t role = 0; names && role < puzzle->role_count; role++)
        if (role_in(set, role))
            cJSON_AddItemToArray(names, cJSON_CreateString(puzzle->roles[role].name));
}

static void write_rule(const CrossingSpec *puzzle, const Rule *rule, cJSON *entry) {
    write_part(puzzle, rule->victims, entry, "victim");
    write_part(puzzle, rule->threats, entry, rule->by_numbers ? "outnumbered_by" : "threat");
    if (!rule->by_numbers) write_part(puzzle, rule->guards, entry, "unless");
    cJSON_AddBoolToObject(entry, "in_boat", rule->in_boat);
    cJSON_AddStringToObject(entry, "outcome", rule->outcome);
}

void crossing_spec_write(const CrossingSpec *puzzle, cJSON *file) {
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
