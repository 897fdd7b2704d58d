#include "common/kinds/crossing/generator/blueprint.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/model/spec_file.h"
#include "common/math/hash.h"

#include <stdio.h>

enum { WEIGHT_OF_A_STEP = 10, PARTY_SIZE = 6, WEAKEST = 1, MIDDLE = 2, STRONGEST = 4 };

_Static_assert(FEATURE_COUNT <= 64, "a character has a bit for each feature");

static const uint32_t paces[PACE_STEPS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15};

/* Each layout has one or two rules, given as the victims and those who must not outnumber them. */
static const RoleSet rivalries[][2][2] = {
    {{WEAKEST, MIDDLE}},
    {{WEAKEST, MIDDLE}, {MIDDLE, STRONGEST}},
    {{WEAKEST, MIDDLE | STRONGEST}},
    {{WEAKEST, MIDDLE}, {WEAKEST, STRONGEST}},
    {{WEAKEST | MIDDLE, STRONGEST}},
};

typedef enum { ALL_GUARDIANS_THREATEN, NEXT_GUARDIAN_THREATENS, WARDS_THREATEN } PairRule;

static const struct {
    uint32_t pairs;
    PairRule pair_rule;
} pairings[] = {{2, ALL_GUARDIANS_THREATEN},  {2, WARDS_THREATEN},
                {3, ALL_GUARDIANS_THREATEN},  {3, WARDS_THREATEN},
                {3, NEXT_GUARDIAN_THREATENS}, {4, ALL_GUARDIANS_THREATEN},
                {4, WARDS_THREATEN},          {4, NEXT_GUARDIAN_THREATENS}};

const Character *theme_character(CastGroupKind kind, const CastGroup *group, uint32_t character) {
    return &themes[kind][group->theme].characters[kind == CAST_PAIRS ? character % 2 : character];
}

uint32_t cast_group_layouts(CastGroupKind kind) {
    static const uint32_t layouts[] = {(1 << FOOD_CHAIN_LINKS) - 1, COUNT_OF(rivalries),
                                       COUNT_OF(pairings), (1 << PARTY_SIZE) - 1, 1};
    return layouts[kind];
}

uint32_t cast_group_max_count(CastGroupKind kind, uint32_t character) {
    if (kind == CAST_FOOD_CHAIN) return character == 0 ? 2 : 3;
    if (kind == CAST_RIVALS) return 6;
    return kind == CAST_PARTY ? 3 : 1 + character % 2;
}

RoleSet cast_group_characters(CastGroupKind kind, const CastGroup *group) {
    if (group->layout == 0 || kind == CAST_PARTY) return group->layout;
    if (kind == CAST_RIVALS) return WEAKEST | MIDDLE | (group->layout > 1 ? STRONGEST : 0);
    if (kind == CAST_PAIRS) return role_bit(2 * pairings[group->layout - 1].pairs) - 1;
    if (kind == CAST_OUTLAW) return role_bit(0) | role_bit(1);
    RoleSet characters = role_bit(0);
    for (uint32_t i = 0; i < FOOD_CHAIN_LINKS; i++) {
        const uint8_t *link = themes[kind][group->theme].links[i];
        if (role_in(group->layout, i)) characters |= role_bit(link[0]) | role_bit(link[1]);
    }
    return characters;
}

const char *blueprint_error(const Blueprint *blueprint) {
    uint32_t roles = 0, figures = 0, rowers = 0, slow = 0;
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        const CastGroup *group = &blueprint->groups[kind];
        RoleSet characters = cast_group_characters(kind, group);
        if (kind == CAST_OUTLAW && roles == 0) return "has no cast";
        for (uint32_t i = 0; i < MAX_CHARACTERS; i++) {
            if (!role_in(characters, i)) continue;
            roles++;
            figures += group->cast[i].count;
            rowers += group->cast[i].rows;
            slow += group->cast[i].pace > 1;
        }
    }
    if (roles > MAX_BUILT_ROLES || figures > MAX_BUILT_FIGURES) return "has too large a cast";
    if (blueprint->has_paces && slow == 0) return "has paces that are all 1";
    return rowers == 0 ? "has nobody who can row" : NULL;
}

/* The context for adding one cast group to a puzzle. */
typedef struct {
    const Blueprint *blueprint;
    CastGroupKind kind;
    const CastGroup *group;
    CrossingSpec *puzzle;
    bool with_looks;
    RoleSet role_of[MAX_CHARACTERS]; /* indexed by character */
} Builder;

static void set_appearance(const Builder *builder, uint32_t index, Role *role) {
    const Character *character = theme_character(builder->kind, builder->group, index);
    const PairColour *pair_colour = builder->kind == CAST_PAIRS ? &pair_colours[index / 2] : NULL;
    const char *word = pair_colour ? pair_colour->name : "", *space = pair_colour ? " " : "";
    Appearance *looks = &role->looks;
    snprintf(role->name, sizeof role->name, "%s%s%s", word, space, character->name);
    snprintf(looks->label, sizeof looks->label, "%s", role->name);
    snprintf(looks->plural, sizeof looks->plural, "%s%s%s", word, space, character->plural);
    snprintf(looks->badge, sizeof looks->badge, "%s", pair_colour ? pair_colour->badge : "");
    looks->shape = character->shape;
    looks->colour = pair_colour ? pair_colour->colour : character->colour;
    looks->size_percent = character->size_percent;
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
        looks->features[i] = role_in(character->features, i);
}

static void add_role(Builder *builder, uint32_t character) {
    const RoleDef *def = &builder->group->cast[character];
    CrossingSpec *puzzle = builder->puzzle;
    builder->role_of[character] = role_bit(puzzle->role_count);
    Role *role = &puzzle->roles[puzzle->role_count++];
    *role = (Role){
        .count = def->count,
        .rows = def->rows,
        .weight = builder->blueprint->has_weights ? def->weight * WEIGHT_OF_A_STEP : 1,
        .pace = builder->blueprint->has_paces ? paces[def->pace - 1] : 1,
        .goal = LANDING_FAR,
    };
    puzzle->figure_count += role->count;
    if (builder->with_looks) set_appearance(builder, character, role);
}

static RoleSet roles_of(const Builder *builder, RoleSet characters) {
    RoleSet roles = 0;
    for (uint32_t i = 0; i < MAX_CHARACTERS; i++)
        if (role_in(characters, i)) roles |= builder->role_of[i];
    return roles;
}

/* The sets hold characters, not roles. With no guards, the rule is about outnumbering. */
static Rule *add_rule(const Builder *builder, RoleSet victims, RoleSet threats, RoleSet guards) {
    Rule *rule = &builder->puzzle->rules[builder->puzzle->rule_count++];
    *rule = (Rule){.victims = roles_of(builder, victims),
                   .threats = roles_of(builder, threats),
                   .guards = roles_of(builder, guards),
                   .form = guards ? RULE_THREAT : RULE_OUTNUMBERED,
                   .places = EVERY_PLACE};
    uint32_t first = 0;
    while (!role_in(victims, first)) first++;
    if (builder->with_looks)
        snprintf(rule->outcome, sizeof rule->outcome, "%s",
                 theme_character(builder->kind, builder->group, first)->outcome);
    return rule;
}

static void add_food_chain_rules(const Builder *builder) {
    const Theme *theme = &themes[CAST_FOOD_CHAIN][builder->group->theme];
    for (uint32_t victim = 1; victim < MAX_CHARACTERS; victim++) {
        RoleSet threats = 0;
        for (uint32_t i = 0; i < FOOD_CHAIN_LINKS; i++)
            if (role_in(builder->group->layout, i) && theme->links[i][1] == victim)
                threats |= role_bit(theme->links[i][0]);
        if (threats) add_rule(builder, role_bit(victim), threats, role_bit(0));
    }
}

static void add_rivals_rules(const Builder *builder) {
    for (uint32_t i = 0; i < 2; i++) {
        const RoleSet *sides = rivalries[builder->group->layout - 1][i];
        if (sides[0]) add_rule(builder, sides[0], sides[1], 0);
    }
}

static void add_pairs_rules(const Builder *builder) {
    uint32_t size = 2 * pairings[builder->group->layout - 1].pairs;
    PairRule pair_rule = pairings[builder->group->layout - 1].pair_rule;
    RoleSet guardians = 0x55 & (role_bit(size) - 1);
    for (uint32_t i = 0; i < size; i += 2) {
        RoleSet guardian = role_bit(i), ward = role_bit(i + 1);
        RoleSet others =
            pair_rule == NEXT_GUARDIAN_THREATENS ? role_bit((i + 2) % size) : guardians & ~guardian;
        if (pair_rule == WARDS_THREATEN)
            add_rule(builder, others, ward, guardian);
        else
            add_rule(builder, ward, others, guardian);
    }
}

static void add_group(Builder *builder) {
    RoleSet earlier = role_bit(builder->puzzle->role_count) - 1;
    RoleSet characters = cast_group_characters(builder->kind, builder->group);
    for (uint32_t i = 0; i < MAX_CHARACTERS; i++)
        if (role_in(characters, i)) add_role(builder, i);
    if (builder->kind == CAST_FOOD_CHAIN) add_food_chain_rules(builder);
    if (builder->kind == CAST_RIVALS) add_rivals_rules(builder);
    if (builder->kind == CAST_PAIRS) add_pairs_rules(builder);
    if (builder->kind == CAST_OUTLAW)
        add_rule(builder, role_bit(0), role_bit(1), role_bit(0))->victims = earlier;
}

void blueprint_build(const Blueprint *blueprint, bool with_looks, BuiltPuzzle *built) {
    bool is_bridge = blueprint->has_paces && blueprint->river == RIVER_PLAIN &&
                     !blueprint->groups[CAST_FOOD_CHAIN].layout;
    built->puzzle = (CrossingSpec){
        .roles = built->roles,
        .rules = built->rules,
        .seats = blueprint->seats,
        .min_crew = blueprint->min_crew,
        .max_weight = blueprint->has_weights ? blueprint->capacity * WEIGHT_OF_A_STEP : 0,
        .island = blueprint->river != RIVER_PLAIN,
        .direct = blueprint->river != RIVER_ISLAND_ONLY,
        .boat_goal = ANY_LANDING,
        .setting = is_bridge ? SETTING_BRIDGE : SETTING_RIVER,
    };
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++)
        if (blueprint->groups[kind].layout)
            add_group(&(Builder){
                blueprint, kind, &blueprint->groups[kind], &built->puzzle, with_looks, {0}});
}

enum { SHORT_TITLE = 15 }; /* a title this short has room for a few more words */

static const char *const places[] = {"Alder", "Heron",  "Willow", "Misty",   "Pike",    "Reed",
                                     "Stony", "Lark",   "Hazel",  "Minnow",  "Bramble", "Swan",
                                     "Eel",   "Cinder", "Moss",   "Thistle", "Rush"};

/* The title is like "The Miller and the Thief" or "The Miller at Heron Ferry". The description
 * includes the id, so that a player can share the puzzle. */
static void add_title_and_story(const Blueprint *blueprint, const CrossingSpec *puzzle,
                                const char *id, cJSON *file) {
    Buffer title = {0}, story = {0};
    buffer_printf(&story, "Puzzle %s.", id);
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        if (!blueprint->groups[kind].layout) continue;
        const Theme *theme = &themes[kind][blueprint->groups[kind].theme];
        if (title.size == 0)
            buffer_append_text(&title, theme->title);
        else if (kind == CAST_OUTLAW && title.size <= SHORT_TITLE)
            buffer_printf(&title, " and %s", theme->title);
        buffer_printf(&story, " %s", theme->story);
    }
    const char *place = places[hash_bytes(bytes_of_text(id)) % COUNT_OF(places)];
    const char *way = puzzle->setting == SETTING_BRIDGE ? "Bridge" : "Ferry";
    if (title.size <= SHORT_TITLE)
        buffer_printf(&title, " at %s %s", place, puzzle->island ? "Island" : way);
    cJSON_AddStringToObject(file, "title", buffer_text(&title));
    cJSON_AddStringToObject(file, "description", buffer_text(&story));
    buffer_free(&title);
    buffer_free(&story);
}

void blueprint_write(const Blueprint *blueprint, const char *id, Buffer *file) {
    BuiltPuzzle built;
    blueprint_build(blueprint, true, &built);
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "format", 1);
    cJSON_AddStringToObject(tree, "kind", "crossing");
    cJSON_AddStringToObject(tree, "id", id);
    add_title_and_story(blueprint, &built.puzzle, id, tree);
    crossing_spec_write(&built.puzzle, tree);
    json_write_compact(file, tree);
    cJSON_Delete(tree);
}
