/* Reads, checks and writes an arena's keys in a scene file. The caller owns the loaded spec. */
#pragma once

#include "common/kinds/arena/arena.h"

#define ARENA_PIECES (PIECE_BIT(PIECE_TYPE_COUNT) - 1 - PIECE_BIT(PIECE_TARGET))

extern const char *const arena_keys[];

/* Adds any errors to the file's list. Returns NULL only when memory runs out. */
ArenaSpec *arena_spec_load(const JsonValue *file);
void arena_spec_destroy(ArenaSpec *spec);
void arena_spec_write(const ArenaSpec *spec, cJSON *file);
/* Adds the keys to the JSON schema of scene files. */
void arena_schema(cJSON *file, cJSON *definitions);
