/* Players who do things at random, in a scene of any kind. The same dice give the same log on
 * every machine. */
#pragma once

#include "common/game/game.h"
#include "common/math/random.h"

/* What they do before one tick: steer, act, and now and then tune, sit down or stand up. */
void random_players_act(Game *game, Rng *rng);
