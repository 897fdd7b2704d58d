#include "common/kinds/crossing/generator/themes.h"

#include <stdio.h>

enum { WEIGHT_OF_A_STEP = 10, PARTY_SIZE = 6, MEEK = 1, MIDDLE = 2, FIERCE = 4 };

_Static_assert(FEATURE_COUNT <= 64, "a character has a bit for each feature");

static const uint32_t paces[PACE_STEPS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15};

/* One or two rules each: the victims, and those who must not outnumber them. */
static const RoleSet rivalries[][2][2] = {
    {{MEEK, MIDDLE}},          {{MEEK, MIDDLE}, {MIDDLE, FIERCE}},
    {{MEEK, MIDDLE | FIERCE}}, {{MEEK, MIDDLE}, {MEEK, FIERCE}},
    {{MEEK | MIDDLE, FIERCE}},
};

typedef enum { ALL_POACH, NEXT_POACHES, WARDS_ATTACK } Jealousy;

static const struct {
    uint32_t pairs;
    Jealousy jealousy;
} pairings[] = {{2, ALL_POACH},    {2, WARDS_ATTACK}, {3, ALL_POACH},    {3, WARDS_ATTACK},
                {3, NEXT_POACHES}, {4, ALL_POACH},    {4, WARDS_ATTACK}, {4, NEXT_POACHES}};

uint32_t troupe_layouts(TroupeKind kind) {
    static const uint32_t layouts[] = {(1 << WEB_LINKS) - 1, COUNT_OF(rivalries),
                                       COUNT_OF(pairings), (1 << PARTY_SIZE) - 1, 1};
    return layouts[kind];
}

uint32_t troupe_most_of(TroupeKind kind, uint32_t character) {
    if (kind == TROUPE_WEB) return character == 0 ? 2 : 3;
    if (kind == TROUPE_RIVALS) return 6;
    return kind == TROUPE_PARTY ? 3 : 1 + character % 2;
}

static RoleSet only(uint32_t index) {
    return (RoleSet)1 << index;
}

RoleSet troupe_characters(TroupeKind kind, const Troupe *troupe) {
    if (troupe->layout == 0 || kind == TROUPE_PARTY) return troupe->layout;
    if (kind == TROUPE_RIVALS) return MEEK | MIDDLE | (troupe->layout > 1 ? FIERCE : 0);
    if (kind == TROUPE_PAIRS) return only(2 * pairings[troupe->layout - 1].pairs) - 1;
    if (kind == TROUPE_OUTLAW) return only(0) | only(1);
    RoleSet characters = only(0);
    for (uint32_t i = 0; i < WEB_LINKS; i++) {
        const uint8_t *link = themes[kind][troupe->theme].links[i];
        if (role_in(troupe->layout, i)) characters |= only(link[0]) | only(link[1]);
    }
    return characters;
}

const char *blueprint_flaw(const Blueprint *blueprint) {
    uint32_t roles = 0, figures = 0, rowers = 0, slow = 0;
    for (TroupeKind kind = 0; kind < TROUPE_KINDS; kind++) {
        const Troupe *troupe = &blueprint->troupes[kind];
        RoleSet characters = troupe_characters(kind, troupe);
        if (kind == TROUPE_OUTLAW && roles == 0) return "has no cast";
        for (uint32_t i = 0; i < TROUPE_SIZE; i++) {
            if (!role_in(characters, i)) continue;
            roles++;
            figures += troupe->cast[i].count;
            rowers += troupe->cast[i].rows;
            slow += troupe->cast[i].pace > 1;
        }
    }
    if (roles > MOST_BUILT_ROLES || figures > MOST_BUILT_FIGURES) return "has too large a cast";
    if (blueprint->has_paces && slow == 0) return "has paces that are all 1";
    return rowers == 0 ? "has nobody who can row" : NULL;
}

/* One troupe on its way into a puzzle. */
typedef struct {
    const Blueprint *blueprint;
    TroupeKind kind;
    const Troupe *troupe;
    Puzzle *puzzle;
    bool with_looks;
    RoleSet role_of[TROUPE_SIZE]; /* by character */
} Builder;

static void dress(const Builder *builder, uint32_t index, Role *role) {
    const Character *character = theme_character(builder->kind, builder->troupe, index);
    const Livery *livery = builder->kind == TROUPE_PAIRS ? &liveries[index / 2] : NULL;
    const char *word = livery ? livery->name : "", *space = livery ? " " : "";
    Looks *looks = &role->looks;
    snprintf(role->name, sizeof role->name, "%s%s%s", word, space, character->name);
    snprintf(looks->label, sizeof looks->label, "%s", role->name);
    snprintf(looks->plural, sizeof looks->plural, "%s%s%s", word, space, character->plural);
    snprintf(looks->badge, sizeof looks->badge, "%s", livery ? livery->badge : "");
    looks->shape = character->shape;
    looks->colour = livery ? livery->colour : character->colour;
    looks->size_percent = character->size_percent;
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
        looks->features[i] = role_in(character->features, i);
}

static void add_role(Builder *builder, uint32_t character) {
    const Casting *casting = &builder->troupe->cast[character];
    Puzzle *puzzle = builder->puzzle;
    builder->role_of[character] = only(puzzle->role_count);
    Role *role = &puzzle->roles[puzzle->role_count++];
    *role = (Role){
        .count = casting->count,
        .rows = casting->rows,
        .weight = builder->blueprint->has_weights ? casting->weight * WEIGHT_OF_A_STEP : 1,
        .pace = builder->blueprint->has_paces ? paces[casting->pace - 1] : 1,
    };
    puzzle->figure_count += role->count;
    if (builder->with_looks) dress(builder, character, role);
}

static RoleSet roles_of(const Builder *builder, RoleSet characters) {
    RoleSet roles = 0;
    for (uint32_t i = 0; i < TROUPE_SIZE; i++)
        if (role_in(characters, i)) roles |= builder->role_of[i];
    return roles;
}

/* The sets are of characters. With no guards, it is a rule of outnumbering. */
static Rule *add_rule(const Builder *builder, RoleSet victims, RoleSet threats, RoleSet guards) {
    Rule *rule = &builder->puzzle->rules[builder->puzzle->rule_count++];
    *rule = (Rule){.victims = roles_of(builder, victims),
                   .threats = roles_of(builder, threats),
                   .guards = roles_of(builder, guards),
                   .by_numbers = guards == 0,
                   .in_boat = true};
    uint32_t first = 0;
    while (!role_in(victims, first)) first++;
    if (builder->with_looks)
        snprintf(rule->outcome, sizeof rule->outcome, "%s",
                 theme_character(builder->kind, builder->troupe, first)->fate);
    return rule;
}

static void add_web_rules(const Builder *builder) {
    const Theme *theme = &themes[TROUPE_WEB][builder->troupe->theme];
    for (uint32_t victim = 1; victim < TROUPE_SIZE; victim++) {
        RoleSet threats = 0;
        for (uint32_t i = 0; i < WEB_LINKS; i++)
            if (role_in(builder->troupe->layout, i) && theme->links[i][1] == victim)
                threats |= only(theme->links[i][0]);
        if (threats) add_rule(builder, only(victim), threats, only(0));
    }
}

static void add_rivals_rules(const Builder *builder) {
    for (uint32_t i = 0; i < 2; i++) {
        const RoleSet *sides = rivalries[builder->troupe->layout - 1][i];
        if (sides[0]) add_rule(builder, sides[0], sides[1], 0);
    }
}

static void add_pairs_rules(const Builder *builder) {
    uint32_t size = 2 * pairings[builder->troupe->layout - 1].pairs;
    Jealousy jealousy = pairings[builder->troupe->layout - 1].jealousy;
    RoleSet guardians = 0x55 & (only(size) - 1);
    for (uint32_t i = 0; i < size; i += 2) {
        RoleSet guardian = only(i), ward = only(i + 1);
        RoleSet others = jealousy == NEXT_POACHES ? only((i + 2) % size) : guardians & ~guardian;
        if (jealousy == WARDS_ATTACK)
            add_rule(builder, others, ward, guardian);
        else
            add_rule(builder, ward, others, guardian);
    }
}

static void add_troupe(Builder *builder) {
    RoleSet earlier = only(builder->puzzle->role_count) - 1;
    RoleSet characters = troupe_characters(builder->kind, builder->troupe);
    for (uint32_t i = 0; i < TROUPE_SIZE; i++)
        if (role_in(characters, i)) add_role(builder, i);
    if (builder->kind == TROUPE_WEB) add_web_rules(builder);
    if (builder->kind == TROUPE_RIVALS) add_rivals_rules(builder);
    if (builder->kind == TROUPE_PAIRS) add_pairs_rules(builder);
    if (builder->kind == TROUPE_OUTLAW)
        add_rule(builder, only(0), only(1), only(0))->victims = earlier;
}

void blueprint_build(const Blueprint *blueprint, bool with_looks, BuiltPuzzle *built) {
    bool walks = blueprint->has_paces && blueprint->river == RIVER_PLAIN &&
                 !blueprint->troupes[TROUPE_WEB].layout;
    built->puzzle = (Puzzle){
        .roles = built->roles,
        .rules = built->rules,
        .seats = blueprint->seats,
        .min_crew = blueprint->min_crew,
        .max_weight = blueprint->has_weights ? blueprint->burden * WEIGHT_OF_A_STEP : 0,
        .island = blueprint->river != RIVER_PLAIN,
        .direct = blueprint->river != RIVER_ISLAND_ONLY,
        .setting = walks ? SETTING_BRIDGE : SETTING_RIVER,
    };
    for (TroupeKind kind = 0; kind < TROUPE_KINDS; kind++)
        if (blueprint->troupes[kind].layout)
            add_troupe(&(Builder){
                blueprint, kind, &blueprint->troupes[kind], &built->puzzle, with_looks, {0}});
}
