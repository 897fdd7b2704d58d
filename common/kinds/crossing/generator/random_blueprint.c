/* No expression here draws two random numbers, because C leaves their order to the compiler. */
#include "common/kinds/crossing/generator/random_blueprint.h"

#include <string.h>

enum {
    FOOD_CHAIN = 1 << CAST_FOOD_CHAIN,
    RIVALS = 1 << CAST_RIVALS,
    PAIRS = 1 << CAST_PAIRS,
    PARTY = 1 << CAST_PARTY,
    OUTLAW = 1 << CAST_OUTLAW,
};

static bool one_in(Rng *rng, uint32_t chances) {
    return rng_below(rng, chances) == 0;
}

/* Returns a number from 1 to `max`, with low numbers more likely. */
static uint32_t random_low(Rng *rng, uint32_t max) {
    uint32_t first = rng_below(rng, max);
    uint32_t second = rng_below(rng, max);
    return 1 + (first < second ? first : second);
}

Recipe random_recipe(Rng *rng, uint32_t max_twists) {
    static const uint32_t combinations[] = {
        FOOD_CHAIN,
        FOOD_CHAIN,
        FOOD_CHAIN,
        FOOD_CHAIN,
        RIVALS,
        RIVALS,
        PAIRS,
        PAIRS,
        PARTY,
        PARTY,
        FOOD_CHAIN | RIVALS,
        FOOD_CHAIN | PAIRS,
        FOOD_CHAIN | PARTY,
        FOOD_CHAIN | OUTLAW,
        RIVALS | PAIRS,
        RIVALS | OUTLAW,
        PAIRS | OUTLAW,
        PARTY | OUTLAW,
    };
    static const Twist twists[] = {TWIST_WEIGHTS,    TWIST_WEIGHTS, TWIST_PACES,  TWIST_FEW_ROWERS,
                                   TWIST_FEW_ROWERS, TWIST_CREW,    TWIST_ISLAND, TWIST_ISLAND};
    Recipe recipe = {.groups = combinations[rng_below(rng, COUNT_OF(combinations))]};
    uint32_t count = one_in(rng, 8) ? 0 : random_low(rng, max_twists);
    /* A party has no rules, so it needs paces or weights to make a puzzle. */
    if (recipe.groups & PARTY) {
        recipe.twists[one_in(rng, 2) ? TWIST_PACES : TWIST_WEIGHTS] = true;
        count -= count > 0;
    }
    for (; count > 0; count--) recipe.twists[twists[rng_below(rng, COUNT_OF(twists))]] = true;
    return recipe;
}

static bool rows_by_default(CastGroupKind kind, const CastGroup *group, uint32_t character) {
    if (kind == CAST_FOOD_CHAIN) return character == 0;
    return kind == CAST_PARTY || theme_character(kind, group, character)->shape < SHAPE_BEAST;
}

static uint32_t random_layout(Rng *rng, CastGroupKind kind, bool is_alone) {
    uint32_t layouts = cast_group_layouts(kind);
    if (kind == CAST_FOOD_CHAIN) {
        uint32_t links = 0;
        for (uint32_t left = 1 + rng_below(rng, is_alone ? 7 : 3); left > 0; left--)
            links |= 1U << rng_below(rng, FOOD_CHAIN_LINKS);
        return links;
    }
    if (is_alone) return 1 + rng_below(rng, layouts);
    if (kind != CAST_PARTY) return random_low(rng, layouts);
    uint32_t some = 1 + rng_below(rng, layouts);
    return some & rng_below(rng, layouts + 1);
}

static uint32_t random_count(Rng *rng, CastGroupKind kind, uint32_t character, bool is_alone) {
    uint32_t max = cast_group_max_count(kind, character);
    if (kind == CAST_RIVALS) return is_alone ? 1 + rng_below(rng, max) : random_low(rng, 4);
    /* A party may have several children, but not several kings. */
    if (kind == CAST_OUTLAW || (kind == CAST_PARTY && character > 1)) return 1;
    return one_in(rng, 2) ? random_low(rng, max) : 1;
}

static void random_group(Rng *rng, const Recipe *recipe, CastGroupKind kind, CastGroup *group) {
    bool is_alone = recipe->groups == 1U << kind;
    group->theme = rng_below(rng, THEMES);
    group->layout = random_layout(rng, kind, is_alone);
    RoleSet characters = cast_group_characters(kind, group);
    uint32_t pace = 0;
    for (uint32_t i = 0; i < MAX_CHARACTERS; i++) {
        if (!role_in(characters, i)) continue;
        RoleDef *def = &group->cast[i];
        def->count = random_count(rng, kind, i, is_alone);
        def->rows = rows_by_default(kind, group, i) &&
                    !(recipe->twists[TWIST_FEW_ROWERS] && one_in(rng, 2));
        uint32_t weight = theme_character(kind, group, i)->usual_weight + one_in(rng, 2);
        def->weight = weight < WEIGHT_STEPS ? weight : WEIGHT_STEPS;
        /* Each member of a party is slower than the last, and heavier cargo is slower. */
        uint32_t base = kind == CAST_PARTY                ? pace
                        : rows_by_default(kind, group, i) ? 0
                                                          : weight - 1;
        pace = base + random_low(rng, kind == CAST_FOOD_CHAIN ? 3 : 6);
        def->pace = pace < PACE_STEPS ? pace : PACE_STEPS;
    }
}

Blueprint random_blueprint(Rng *rng, const Recipe *recipe) {
    Blueprint blueprint = {
        .min_crew = recipe->twists[TWIST_CREW] ? 2 : 1,
        .has_weights = recipe->twists[TWIST_WEIGHTS],
        .has_paces = recipe->twists[TWIST_PACES],
    };
    blueprint.seats = blueprint.min_crew + random_low(rng, 3);
    blueprint.capacity = 6 + random_low(rng, MAX_CAPACITY_STEPS - 6);
    if (recipe->twists[TWIST_ISLAND])
        blueprint.river = one_in(rng, 3) ? RIVER_ISLAND_ONLY : RIVER_ISLAND;
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++)
        if (role_in(recipe->groups, kind)) random_group(rng, recipe, kind, &blueprint.groups[kind]);
    return blueprint;
}

bool blueprint_remove_twist(Blueprint *blueprint, Twist twist) {
    Blueprint before = *blueprint;
    if (twist == TWIST_WEIGHTS) blueprint->has_weights = false;
    if (twist == TWIST_PACES) blueprint->has_paces = false;
    if (twist == TWIST_CREW) blueprint->min_crew = 1;
    if (twist == TWIST_ISLAND) blueprint->river = RIVER_PLAIN;
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        CastGroup *group = &blueprint->groups[kind];
        RoleSet characters = twist == TWIST_FEW_ROWERS ? cast_group_characters(kind, group) : 0;
        for (uint32_t i = 0; i < MAX_CHARACTERS; i++)
            if (role_in(characters, i)) group->cast[i].rows = rows_by_default(kind, group, i);
    }
    return memcmp(&before, blueprint, sizeof before) != 0;
}
