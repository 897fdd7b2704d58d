/* Players who act at random, in a scene of any kind. The same seed gives the same log on every
 * machine. */
#pragma once

#include "common/game/game.h"
#include "common/math/random.h"

/* Call before each tick. The players move and act, and now and then tune, sit or stand. */
void random_players_act(Game *game, Rng *rng);
