/* An arena in sentences, which are appended to `out`, and in JSON. North is +Z and east is +X. */
#pragma once

#include "common/kinds/arena/arena.h"

void arena_words_for_rules(const ArenaSpec *spec, Buffer *out);
void arena_words_for_progress(const ArenaSpec *spec, const Arena *arena, Buffer *out);
void arena_words_for_ending(const ArenaSpec *spec, const Arena *arena, Buffer *out);
void arena_words_for_seat(const ArenaSpec *spec, const Arena *arena, uint32_t seat, Buffer *out);

void arena_progress_to_json(const ArenaSpec *spec, const Arena *arena, cJSON *object);

size_t count_set(const bool *flags, size_t count);
