/* The few words that say what a pad or a plate wants. */
#pragma once

#include "common/kinds/arena/arena.h"

/* NULL where the piece's looks say enough. */
const char *piece_label(const ArenaSpec *spec, PieceType type, const Piece *piece);
