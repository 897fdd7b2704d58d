/* An arena's state as bytes, and as the poses that snapshots carry. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/scene/kind.h"

/* Each both writes and reads. The view has only the tick and the progress. */
void arena_view(const ArenaSpec *spec, Arena *arena, Stream *stream);
void arena_save(const ArenaSpec *spec, Arena *arena, Stream *stream);

size_t arena_bodies(const ArenaSpec *spec, const Arena *arena, BodyReport *bodies);

extern const SteeredKind arena_steered;
