/* Turns what a file says into the pieces that a game uses. Each reports faults, and gives false
 * only when memory has run out. */
#pragma once

#include "common/level/level.h"

/* Adds a copy of each of a template's pieces, named after the instance: "gate1.door1".
 * A signal that is both given and taken within the template is private to each instance. */
bool level_add_instance(Level *level, const Instance *instance, const JsonValue *entry);

/* Works out boxes, circuits, the extent and the tree, and checks the level as a whole. */
bool level_build(Level *level, ErrorList *errors);

/* Where a piece came from, for a fault: "doors[2]", or "instances (gate1.door1)". */
void level_piece_location(const Level *level, PieceType type, size_t index, char *out,
                          size_t capacity);
