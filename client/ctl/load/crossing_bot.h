/* Plays a river crossing a step at a time, as someone who clicks would. It solves the first puzzle
 * that it is shown, and serves every bot that has that puzzle.
 * A Ferryman starts as all zeroes, owns the solution, and holds the scene. */
#pragma once

#include "client/core/state/room.h"
#include "common/kinds/crossing/solver/solver.h"

typedef struct {
    Scene *scene;
    Solution solution;
} CrossingBot;

/* Gives false if there is nothing to do in that room just now. */
bool crossing_bot_next_action(CrossingBot *bot, const ClientRoom *room, Message *action);
void crossing_bot_free(CrossingBot *bot);
