#include "common/kinds/crossing/schema.h"

#include "common/json/schema.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/model/appearance.h"

static cJSON *role_schema(void) {
    cJSON *role = schema_object();
    schema_required(role, "role", "What rules and commands call it", schema_name(MAX_LABEL));
    schema_optional(role, "count", "How many there are",
                    schema_default(1, schema_integer(1, MAX_ROLE_COUNT)));
    schema_optional(role, "rows", "Whether it can row", schema_default(1, schema_bool()));
    schema_optional(role, "weight", "What it adds to the boat's load",
                    schema_default(1, schema_integer(0, 10000)));
    schema_optional(role, "pace", "A crossing costs the largest pace aboard",
                    schema_default(1, schema_integer(1, 10000)));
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
    schema_required(boat, "seats", "How many it holds", schema_integer(1, 1000));
    schema_optional(boat, "max_weight", "The heaviest load that it bears",
                    schema_integer(1, 10000000));
    schema_optional(boat, "min_crew", "The fewest that it sails with",
                    schema_default(1, schema_integer(1, 1000)));
    cJSON *river = schema_optional(file, "river", "What they cross", schema_object());
    schema_optional(river, "island", "Whether there is an island",
                    schema_default(0, schema_bool()));
    schema_optional(river, "direct", "Whether the boat may pass the island by",
                    schema_default(1, schema_bool()));
    schema_optional(file, "rules", "What loses the game", schema_list(rule_schema(), 0, MAX_RULES));
}
