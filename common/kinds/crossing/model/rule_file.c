#include "common/kinds/crossing/model/rule_file.h"

#include "common/json/schema.h"
#include "common/json/values.h"
#include "common/json/writer.h"

const char *const bound_names[] = {"at_most", "at_least", "not", NULL};
const char *const place_names[] = {"near", "island", "far", "boat", NULL};

/* The key that gives a rule its form, by RuleForm. */
static const char *const form_keys[] = {"threat", "outnumbered_by", "sum"};

/* ---- Reading ---- */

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

static void refuse_key(const JsonValue *entry, const char *key, const char *goes_with) {
    JsonValue value = json_field(entry, key);
    if (json_present(&value)) json_unexpected(&value, "none: \"%s\" goes with %s", key, goes_with);
}

static void read_danger(Rule *rule, const CrossingSpec *puzzle, const JsonValue *entry) {
    JsonValue victim = json_field(entry, "victim"), many = json_field(entry, "outnumbered_by");
    JsonValue threat = json_field(entry, "threat"), unless = json_field(entry, "unless");
    bool by_numbers = json_present(&many);
    rule->form = by_numbers ? RULE_OUTNUMBERED : RULE_THREAT;
    rule->victims = read_role_set(puzzle, &victim, true, 0);
    if (by_numbers == json_present(&threat))
        error_list_add(entry->errors, entry->path,
                       "found %s of \"outnumbered_by\" and \"threat\", expected exactly one",
                       by_numbers ? "both" : "neither");
    else
        rule->threats = read_role_set(puzzle, by_numbers ? &many : &threat, true, rule->victims);
    if (by_numbers)
        refuse_key(entry, "unless", "\"threat\"");
    else
        rule->guards = read_role_set(puzzle, &unless, false, rule->victims | rule->threats);
    refuse_key(entry, "when", "\"sum\"");
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++)
        refuse_key(entry, bound_names[kind], "\"sum\"");
}

static void read_amounts(Sum *sum, const CrossingSpec *puzzle, const JsonValue *amounts) {
    if (!cJSON_IsObject(amounts->node) || !amounts->node->child) {
        json_unexpected(amounts, "roles with their numbers, such as {\"gold\": 800}");
        return;
    }
    const char *names[MAX_ROLES + 1] = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        names[role] = puzzle->roles[role].name;
    json_object(amounts, names);
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        JsonValue amount = json_field(amounts, names[role]);
        sum->amounts[role] = json_int(&amount, -MAX_SUM_NUMBER, MAX_SUM_NUMBER, 0);
        if (sum->amounts[role] != 0) sum->roles |= role_bit(role);
    }
}

static void read_sum(Rule *rule, const CrossingSpec *puzzle, const JsonValue *entry) {
    Sum *sum = &rule->sum;
    rule->form = RULE_SUM;
    JsonValue value = json_field(entry, "sum");
    read_amounts(sum, puzzle, &value);
    bool is_bounded = false;
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++) {
        value = json_field(entry, bound_names[kind]);
        is_bounded |= sum->has_bound[kind] = json_present(&value);
        sum->bounds[kind] = json_int(&value, -MAX_SUM_NUMBER, MAX_SUM_NUMBER, 0);
    }
    if (!is_bounded)
        error_list_add(
            entry->errors, entry->path,
            "found none of \"at_most\", \"at_least\" and \"not\", expected at least one");
    value = json_field(entry, "when");
    RoleSet when = read_role_set(puzzle, &value, json_present(&value), 0);
    sum->when = when ? when : EVERY_ROLE;
    value = json_field(entry, "unless");
    rule->guards = read_role_set(puzzle, &value, false, when);
    refuse_key(entry, "victim", "\"threat\" or \"outnumbered_by\"");
    refuse_key(entry, "threat", "\"victim\", and not with \"sum\"");
    refuse_key(entry, "outnumbered_by", "\"victim\", and not with \"sum\"");
}

static PlaceSet read_places(const CrossingSpec *puzzle, const JsonValue *entry) {
    JsonValue where = json_field(entry, "where"), in_boat = json_field(entry, "in_boat");
    if (!json_present(&where)) return json_bool(&in_boat, true) ? EVERY_PLACE : EVERY_LANDING;
    if (json_present(&in_boat))
        json_unexpected(&in_boat, "none: \"where\" already says whether it holds in the boat");
    if (cJSON_IsObject(where.node) || (cJSON_IsArray(where.node) && !where.node->child)) {
        json_unexpected(&where, "a place, or a list of places");
        return EVERY_PLACE;
    }
    const PlaceSet island = 1 << LANDING_ISLAND;
    PlaceSet places = 0;
    for (JsonValue item = {0}; json_next(&where, &item);)
        places |= 1U << json_choice(&item, place_names, LANDING_NEAR);
    if (puzzle->island) return places;
    if (places == island)
        json_unexpected(&where, "another place, because this river has no island");
    /* So that one meaning has one canonical form. */
    return ((places | island) & EVERY_LANDING) == EVERY_LANDING ? places | island
                                                                : places & ~island;
}

void rule_read(Rule *rule, const CrossingSpec *puzzle, const JsonValue *entry) {
    static const char *const keys[] = {"victim",  "outnumbered_by", "threat",  "unless", "sum",
                                       "at_most", "at_least",       "not",     "when",   "where",
                                       "in_boat", "says",           "outcome", NULL};
    if (!json_object(entry, keys)) return;
    JsonValue value = json_field(entry, "sum");
    if (json_present(&value))
        read_sum(rule, puzzle, entry);
    else
        read_danger(rule, puzzle, entry);
    rule->places = read_places(puzzle, entry);
    value = json_field(entry, "says");
    json_text(&value, rule->says, sizeof rule->says);
    value = json_field(entry, "outcome");
    json_text(&value, rule->outcome, sizeof rule->outcome);
}

/* ---- Writing ---- */

static void write_role_set(const CrossingSpec *puzzle, RoleSet set, cJSON *entry, const char *key) {
    cJSON *names = cJSON_AddArrayToObject(entry, key);
    for (uint32_t role = 0; names && role < puzzle->role_count; role++)
        if (role_in(set, role))
            cJSON_AddItemToArray(names, cJSON_CreateString(puzzle->roles[role].name));
}

static void write_sum(const CrossingSpec *puzzle, const Sum *sum, cJSON *entry) {
    cJSON *amounts = cJSON_AddObjectToObject(entry, "sum");
    /* A sum must name a role, even if every amount is 0. */
    RoleSet named = sum->roles ? sum->roles : role_bit(0);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(named, role))
            cJSON_AddNumberToObject(amounts, puzzle->roles[role].name, sum->amounts[role]);
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++)
        if (sum->has_bound[kind])
            cJSON_AddNumberToObject(entry, bound_names[kind], sum->bounds[kind]);
    if (sum->when != EVERY_ROLE) write_role_set(puzzle, sum->when, entry, "when");
}

static void write_places(PlaceSet places, cJSON *entry) {
    if ((places & EVERY_LANDING) == EVERY_LANDING) {
        cJSON_AddBoolToObject(entry, "in_boat", place_in(places, ABOARD));
        return;
    }
    cJSON *names = cJSON_AddArrayToObject(entry, "where");
    for (uint32_t place = 0; names && place < PLACE_COUNT; place++)
        if (place_in(places, place))
            cJSON_AddItemToArray(names, cJSON_CreateString(place_names[place]));
}

void rule_write(const Rule *rule, const CrossingSpec *puzzle, cJSON *entry) {
    if (rule->form == RULE_SUM) {
        write_sum(puzzle, &rule->sum, entry);
    } else {
        write_role_set(puzzle, rule->victims, entry, "victim");
        write_role_set(puzzle, rule->threats, entry, form_keys[rule->form]);
    }
    if (rule->form != RULE_OUTNUMBERED) write_role_set(puzzle, rule->guards, entry, "unless");
    write_places(rule->places, entry);
    if (rule->says[0]) cJSON_AddStringToObject(entry, "says", rule->says);
    cJSON_AddStringToObject(entry, "outcome", rule->outcome);
}

/* ---- The schema ---- */

static cJSON *roles_schema(size_t min) {
    return schema_list_or_item(schema_list(schema_name(MAX_LABEL), min, MAX_ROLES));
}

static cJSON *amount_schema(void) {
    return schema_integer(-MAX_SUM_NUMBER, MAX_SUM_NUMBER);
}

static cJSON *amounts_schema(void) {
    cJSON *amounts = schema_open_object();
    cJSON_AddItemToObject(amounts, "additionalProperties", amount_schema());
    cJSON_AddNumberToObject(amounts, "minProperties", 1);
    return amounts;
}

static void add_form_schemas(cJSON *rule) {
    static const char help[] = "A rule has one of three forms";
    cJSON *forms = cJSON_AddArrayToObject(rule, "oneOf");
    for (RuleForm form = RULE_THREAT; form <= RULE_OUTNUMBERED; form++) {
        cJSON *branch = json_add_object(forms);
        schema_required(branch, "victim", help, roles_schema(1));
        schema_required(branch, form_keys[form], help, roles_schema(1));
    }
    cJSON *branch = json_add_object(forms);
    schema_required(branch, "sum", help, amounts_schema());
    cJSON *bounds = cJSON_AddArrayToObject(branch, "anyOf");
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++)
        schema_required(json_add_object(bounds), bound_names[kind], "A sum needs a bound",
                        amount_schema());
}

cJSON *rule_schema(void) {
    cJSON *rule = schema_object();
    schema_optional(rule, "victim", "The roles in danger", roles_schema(1));
    schema_optional(rule, "outnumbered_by", "The roles that must not outnumber them",
                    roles_schema(1));
    schema_optional(rule, "threat", "The roles that must not be left with them", roles_schema(1));
    schema_optional(rule, "sum", "What each figure of a role adds to a total", amounts_schema());
    schema_optional(rule, "at_most", "The largest total that is allowed", amount_schema());
    schema_optional(rule, "at_least", "The smallest total that is allowed", amount_schema());
    schema_optional(rule, "not", "A total that is not allowed", amount_schema());
    schema_optional(rule, "when", "A sum applies only where one of these roles is",
                    roles_schema(1));
    schema_optional(rule, "unless", "It does not apply where one of these roles is",
                    roles_schema(0));
    schema_optional(rule, "where", "The places in which it holds; not with in_boat",
                    schema_list_or_item(schema_list(schema_choice(place_names), 1, PLACE_COUNT)));
    schema_optional(rule, "in_boat", "Whether it holds in the boat too",
                    schema_default(1, schema_bool()));
    schema_optional(rule, "says", "The sentence that tells players the rule",
                    schema_text(MAX_SAYING));
    schema_optional(rule, "outcome", "What players are told if it is broken",
                    schema_text(MAX_OUTCOME));
    add_form_schemas(rule);
    return rule;
}
