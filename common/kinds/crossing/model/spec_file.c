#include "common/kinds/crossing/model/spec_file.h"

#include "common/json/schema.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/model/rule_file.h"

#include <stdlib.h>
#include <string.h>

const char *const crossing_keys[] = {"cast", "boat", "river", "rules", "setting", "max_cost", NULL};
static const char *const setting_names[] = {"river", "bridge", NULL};

static uint32_t read_landing(const CrossingSpec *puzzle, const JsonValue *object, const char *key,
                             const char *const *names, uint32_t fallback) {
    JsonValue value = json_field(object, key);
    uint32_t landing = json_choice(&value, names, fallback);
    if (landing == LANDING_ISLAND && !puzzle->island)
        json_unexpected(&value, "a bank, because this river has no island");
    return landing;
}

/* `spellings` has the name of each role that has been read, as the file writes it. */
static void read_role(CrossingSpec *puzzle, const JsonValue *entry, const char **spellings) {
    static const char *const keys[] = {"role",     "count",  "rows",  "weight", "pace",
                                       "label",    "plural", "shape", "colour", "size",
                                       "features", "badge",  "start", "goal",   NULL};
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
    role.start = read_landing(puzzle, entry, "start", landing_names, LANDING_NEAR);
    role.goal = read_landing(puzzle, entry, "goal", goal_names, LANDING_FAR);
    appearance_read(&role.looks, entry, role.name, puzzle->role_count);
    if (!is_new) return;
    spellings[puzzle->role_count] = spelling;
    puzzle->roles[puzzle->role_count++] = role;
    puzzle->figure_count += role.count;
}

static void read_boat(CrossingSpec *puzzle, const JsonValue *boat) {
    static const char *const keys[] = {"seats", "max_weight", "min_crew", "start", "goal", NULL};
    if (!json_require(boat, "a boat, such as {\"seats\": 2}") || !json_object(boat, keys)) return;
    JsonValue value = json_field(boat, "seats");
    json_require(&value, "how many the boat holds");
    puzzle->seats = json_uint(&value, 1, MAX_BOAT_SEATS, MAX_BOAT_SEATS);
    value = json_field(boat, "max_weight");
    puzzle->max_weight = json_uint(&value, 1, MAX_LOAD, 0);
    value = json_field(boat, "min_crew");
    puzzle->min_crew = json_uint(&value, 1, puzzle->seats, 1);
    puzzle->boat_start = read_landing(puzzle, boat, "start", landing_names, LANDING_NEAR);
    puzzle->boat_goal = read_landing(puzzle, boat, "goal", goal_names, ANY_LANDING);
}

static void read_river(CrossingSpec *puzzle, const JsonValue *river) {
    static const char *const keys[] = {"island", "direct", "judge", "judge_passing", NULL};
    if (json_present(river)) json_object(river, keys);
    JsonValue value = json_field(river, "island");
    puzzle->island = json_bool(&value, false);
    value = json_field(river, "direct");
    /* With no island to stop at, every trip is direct. */
    puzzle->direct = json_bool(&value, true) || !puzzle->island;
    value = json_field(river, "judge");
    puzzle->judge = json_choice(&value, judge_names, JUDGE_BOTH);
    value = json_field(river, "judge_passing");
    /* Otherwise no trip passes an island. */
    puzzle->judge_passing = json_bool(&value, false) && puzzle->island && puzzle->direct;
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
    JsonValue boat = json_field(file, "boat"), river = json_field(file, "river");
    read_river(puzzle, &river);
    const char *spellings[MAX_ROLES] = {0};
    for (JsonValue entry = {0}; role_count > 0 && json_next(&cast, &entry);)
        read_role(puzzle, &entry, spellings);
    read_boat(puzzle, &boat);
    JsonValue max_cost = json_field(file, "max_cost");
    puzzle->max_cost = json_uint(&max_cost, 1, MAX_COST_LIMIT, 0);
    JsonValue setting = json_field(file, "setting");
    puzzle->setting = (CrossingSetting)appearance_choice(&setting, setting_names, SETTING_RIVER);
    /* Without a cast, every name in the rules would only add another error. */
    for (JsonValue entry = {0};
         puzzle->role_count > 0 && rule_count > 0 && json_next(&rules, &entry);)
        rule_read(&puzzle->rules[puzzle->rule_count++], puzzle, &entry);
    return puzzle;
}

void crossing_spec_destroy(void *spec) {
    CrossingSpec *puzzle = spec;
    free(puzzle->roles);
    free(puzzle->rules);
    free(puzzle);
}

static void write_route(Landing start, uint32_t goal, uint32_t usual_goal, cJSON *object) {
    if (start != LANDING_NEAR) cJSON_AddStringToObject(object, "start", landing_names[start]);
    if (goal != usual_goal) cJSON_AddStringToObject(object, "goal", goal_names[goal]);
}

static void write_role(const Role *role, cJSON *entry) {
    cJSON_AddStringToObject(entry, "role", role->name);
    cJSON_AddNumberToObject(entry, "count", role->count);
    cJSON_AddBoolToObject(entry, "rows", role->rows);
    cJSON_AddNumberToObject(entry, "weight", role->weight);
    cJSON_AddNumberToObject(entry, "pace", role->pace);
    write_route(role->start, role->goal, LANDING_FAR, entry);
    appearance_write(&role->looks, entry);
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
    write_route(puzzle->boat_start, puzzle->boat_goal, ANY_LANDING, boat);
    cJSON *river = cJSON_AddObjectToObject(file, "river");
    cJSON_AddBoolToObject(river, "island", puzzle->island);
    cJSON_AddBoolToObject(river, "direct", puzzle->direct);
    if (puzzle->judge != JUDGE_BOTH)
        cJSON_AddStringToObject(river, "judge", judge_names[puzzle->judge]);
    if (puzzle->judge_passing) cJSON_AddTrueToObject(river, "judge_passing");
    if (puzzle->max_cost > 0) cJSON_AddNumberToObject(file, "max_cost", puzzle->max_cost);
    cJSON *rules = cJSON_AddArrayToObject(file, "rules");
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        rule_write(&puzzle->rules[i], puzzle, json_add_object(rules));
}

static void add_route_schema(cJSON *object, uint32_t usual_goal) {
    schema_optional(object, "start", "The landing at which it begins",
                    schema_default(LANDING_NEAR, schema_choice(landing_names)));
    schema_optional(object, "goal", "The landing at which it must end",
                    schema_default(usual_goal, schema_choice(goal_names)));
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
    add_route_schema(role, LANDING_FAR);
    appearance_add_schema(role);
    return role;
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
    add_route_schema(boat, ANY_LANDING);
    cJSON *river = schema_optional(file, "river", "What they cross", schema_object());
    schema_optional(river, "island", "Whether there is an island",
                    schema_default(0, schema_bool()));
    schema_optional(river, "direct", "Whether the boat may pass the island by",
                    schema_default(1, schema_bool()));
    schema_optional(river, "judge", "Whether a landing is judged only as the boat leaves it",
                    schema_default(JUDGE_BOTH, schema_choice(judge_names)));
    schema_optional(river, "judge_passing", "Whether a boat that passes the island is judged there",
                    schema_default(0, schema_bool()));
    schema_optional(file, "max_cost", "The game is lost when its cost goes beyond this",
                    schema_integer(1, MAX_COST_LIMIT));
    schema_optional(file, "rules", "What loses the game", schema_list(rule_schema(), 0, MAX_RULES));
}
