/* An arena in sentences, which are appended to `out`, and in JSON. North is +Z and east is +X. */
#pragma once

#include "common/kinds/arena/arena.h"

void arena_describe_rules(const ArenaSpec *spec, Buffer *out);
void arena_describe_progress(const ArenaSpec *spec, const ArenaState *arena, Buffer *out);
void arena_describe_ending(const ArenaSpec *spec, const ArenaState *arena, Buffer *out);
void arena_describe_seat(const ArenaSpec *spec, const ArenaState *arena, uint32_t seat,
                         Buffer *out);

void arena_progress_to_json(const ArenaSpec *spec, const ArenaState *arena, cJSON *object);

size_t count_true(const bool *flags, size_t count);
