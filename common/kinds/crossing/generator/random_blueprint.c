/* No expression here rolls twice, since C leaves the order of operands to the compiler. */
#include "common/kinds/crossing/generator/random_blueprint.h"

#include "common/kinds/crossing/generator/themes.h"

#include <string.h>

enum {
    WEB = 1 << TROUPE_WEB,
    RIVALS = 1 << TROUPE_RIVALS,
    PAIRS = 1 << TROUPE_PAIRS,
    PARTY = 1 << TROUPE_PARTY,
    OUTLAW = 1 << TROUPE_OUTLAW,
};

static bool one_in(Dice *dice, uint32_t chances) {
    return dice_roll(dice, chances) == 0;
}

/* From 1 to `most`, and more often low. */
static uint32_t roll_low(Dice *dice, uint32_t most) {
    uint32_t first = dice_roll(dice, most);
    uint32_t second = dice_roll(dice, most);
    return 1 + (first < second ? first : second);
}

Recipe draft_recipe(Dice *dice, uint32_t most_twists) {
    static const uint32_t companies[] = {
        WEB,
        WEB,
        WEB,
        WEB,
        RIVALS,
        RIVALS,
        PAIRS,
        PAIRS,
        PARTY,
        PARTY,
        WEB | RIVALS,
        WEB | PAIRS,
        WEB | PARTY,
        WEB | OUTLAW,
        RIVALS | PAIRS,
        RIVALS | OUTLAW,
        PAIRS | OUTLAW,
        PARTY | OUTLAW,
    };
    static const Twist twists[] = {TWIST_WEIGHTS,    TWIST_WEIGHTS, TWIST_PACES,  TWIST_FEW_ROWERS,
                                   TWIST_FEW_ROWERS, TWIST_CREW,    TWIST_ISLAND, TWIST_ISLAND};
    Recipe recipe = {.troupes = companies[dice_roll(dice, COUNT_OF(companies))]};
    uint32_t count = one_in(dice, 8) ? 0 : roll_low(dice, most_twists);
    /* Travellers with no quarrels need something else to set them apart. */
    if (recipe.troupes & PARTY) {
        recipe.twists[one_in(dice, 2) ? TWIST_PACES : TWIST_WEIGHTS] = true;
        count -= count > 0;
    }
    for (; count > 0; count--) recipe.twists[twists[dice_roll(dice, COUNT_OF(twists))]] = true;
    return recipe;
}

static bool would_row(TroupeKind kind, const Troupe *troupe, uint32_t character) {
    if (kind == TROUPE_WEB) return character == 0;
    return kind == TROUPE_PARTY || theme_character(kind, troupe, character)->shape < SHAPE_BEAST;
}

static uint32_t draw_layout(Dice *dice, TroupeKind kind, bool is_alone) {
    uint32_t layouts = troupe_layouts(kind);
    if (kind == TROUPE_WEB) {
        uint32_t links = 0;
        for (uint32_t left = 1 + dice_roll(dice, is_alone ? 7 : 3); left > 0; left--)
            links |= 1U << dice_roll(dice, WEB_LINKS);
        return links;
    }
    if (is_alone) return 1 + dice_roll(dice, layouts);
    if (kind != TROUPE_PARTY) return roll_low(dice, layouts);
    uint32_t some = 1 + dice_roll(dice, layouts);
    return some & dice_roll(dice, layouts + 1);
}

static uint32_t draw_count(Dice *dice, TroupeKind kind, uint32_t character, bool is_alone) {
    uint32_t most = troupe_most_of(kind, character);
    if (kind == TROUPE_RIVALS) return is_alone ? 1 + dice_roll(dice, most) : roll_low(dice, 4);
    /* A party may have several children, but not several kings. */
    if (kind == TROUPE_OUTLAW || (kind == TROUPE_PARTY && character > 1)) return 1;
    return one_in(dice, 2) ? roll_low(dice, most) : 1;
}

static void draw_troupe(Dice *dice, const Recipe *recipe, TroupeKind kind, Troupe *troupe) {
    bool is_alone = recipe->troupes == 1U << kind;
    troupe->theme = dice_roll(dice, THEMES);
    troupe->layout = draw_layout(dice, kind, is_alone);
    RoleSet characters = troupe_characters(kind, troupe);
    uint32_t pace = 0;
    for (uint32_t i = 0; i < TROUPE_SIZE; i++) {
        if (!role_in(characters, i)) continue;
        Casting *casting = &troupe->cast[i];
        casting->count = draw_count(dice, kind, i, is_alone);
        casting->rows =
            would_row(kind, troupe, i) && !(recipe->twists[TWIST_FEW_ROWERS] && one_in(dice, 2));
        uint32_t weight = theme_character(kind, troupe, i)->bulk + one_in(dice, 2);
        casting->weight = weight < WEIGHT_STEPS ? weight : WEIGHT_STEPS;
        /* Each of a party is slower than the last, and cargo slows the boat by its bulk. */
        uint32_t base = kind == TROUPE_PARTY ? pace : would_row(kind, troupe, i) ? 0 : weight - 1;
        pace = base + roll_low(dice, kind == TROUPE_WEB ? 3 : 6);
        casting->pace = pace < PACE_STEPS ? pace : PACE_STEPS;
    }
}

Blueprint draft_blueprint(Dice *dice, const Recipe *recipe) {
    Blueprint blueprint = {
        .min_crew = recipe->twists[TWIST_CREW] ? 2 : 1,
        .has_weights = recipe->twists[TWIST_WEIGHTS],
        .has_paces = recipe->twists[TWIST_PACES],
    };
    blueprint.seats = blueprint.min_crew + roll_low(dice, 3);
    blueprint.burden = 6 + roll_low(dice, MOST_BURDEN - 6);
    if (recipe->twists[TWIST_ISLAND])
        blueprint.river = one_in(dice, 3) ? RIVER_ISLAND_ONLY : RIVER_ISLAND;
    for (TroupeKind kind = 0; kind < TROUPE_KINDS; kind++)
        if (role_in(recipe->troupes, kind))
            draw_troupe(dice, recipe, kind, &blueprint.troupes[kind]);
    return blueprint;
}

bool draft_undo_twist(Blueprint *blueprint, Twist twist) {
    Blueprint before = *blueprint;
    if (twist == TWIST_WEIGHTS) blueprint->has_weights = false;
    if (twist == TWIST_PACES) blueprint->has_paces = false;
    if (twist == TWIST_CREW) blueprint->min_crew = 1;
    if (twist == TWIST_ISLAND) blueprint->river = RIVER_PLAIN;
    for (TroupeKind kind = 0; kind < TROUPE_KINDS; kind++) {
        Troupe *troupe = &blueprint->troupes[kind];
        RoleSet characters = twist == TWIST_FEW_ROWERS ? troupe_characters(kind, troupe) : 0;
        for (uint32_t i = 0; i < TROUPE_SIZE; i++)
            if (role_in(characters, i)) troupe->cast[i].rows = would_row(kind, troupe, i);
    }
    return memcmp(&before, blueprint, sizeof before) != 0;
}
