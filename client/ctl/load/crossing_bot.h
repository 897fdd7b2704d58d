/* Plays a river crossing one click at a time. It solves the first puzzle that it sees, and serves
 * every bot that has that puzzle. A CrossingBot starts zeroed, owns the solution and retains the
 * scene. */
#pragma once

#include "client/core/state/room.h"
#include "common/kinds/crossing/solver/solver.h"

typedef struct {
    Scene *scene;
    Solution solution;
} CrossingBot;

/* Returns false if there is nothing to do in that room now. */
bool crossing_bot_next_action(CrossingBot *bot, const ClientRoom *room, Message *action);
void crossing_bot_free(CrossingBot *bot);
