/* An arena's state as bytes, and as the poses that snapshots carry. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/scene/kind.h"

/* Each both writes and reads. The view has only the tick and the progress. */
void arena_stream_view(const ArenaSpec *spec, ArenaState *arena, Stream *stream);
void arena_stream_all(const ArenaSpec *spec, ArenaState *arena, Stream *stream);

size_t arena_report_bodies(const ArenaSpec *spec, const ArenaState *arena, BodyInfo *bodies);

extern const RealtimeKind arena_realtime;
