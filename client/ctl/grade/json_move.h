/* Reads one JSON move, as `ferryctl solve` prints it or `ferryctl play --json` takes it. Unlike a
 * game, it takes a role that the puzzle lacks, and a puzzle of any size. It borrows the tree. */
#pragma once

#include "common/kinds/crossing/sentences/sentence.h"

/* Returns false for a command that moves nobody, such as `wait`, or after adding an error. */
bool json_move_read(const CrossingSpec *puzzle, const JsonValue *json, Sentence *move);
