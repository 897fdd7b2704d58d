/* Draws blueprints at random, without checking that they can be solved. A twist is an optional
 * complication, such as weights or an island. */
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

/* The sort of puzzle to look for. */
typedef struct {
    uint32_t groups; /* a bit for each CastGroupKind */
    bool twists[TWIST_COUNT];
} Recipe;

Recipe random_recipe(Rng *rng, uint32_t max_twists);

/* The result may be invalid, so check it with blueprint_error. */
Blueprint random_blueprint(Rng *rng, const Recipe *recipe);

/* Returns false if the blueprint did not have that twist. */
bool blueprint_remove_twist(Blueprint *blueprint, Twist twist);
