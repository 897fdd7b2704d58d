/* Draws blueprints at random, with no idea of whether they can be solved. */
#pragma once

#include "common/kinds/crossing/generator/blueprint.h"
#include "common/math/random.h"

typedef enum {
    TWIST_WEIGHTS,
    TWIST_PACES,
    TWIST_FEW_ROWERS,
    TWIST_CREW,
    TWIST_ISLAND,
    TWIST_COUNT,
} Twist;

/* What sort of puzzle to look for. */
typedef struct {
    uint32_t groups; /* a bit for each kind */
    bool twists[TWIST_COUNT];
} Recipe;

Recipe random_recipe(Rng *rng, uint32_t max_twists);

/* The result may have a flaw. */
Blueprint random_blueprint(Rng *rng, const Recipe *recipe);

/* Gives false if the blueprint did not have that twist. */
bool blueprint_remove_twist(Blueprint *blueprint, Twist twist);
