/* Reads, checks and writes an arena's keys in a scene file. The caller owns the loaded spec. */
#pragma once

#include "common/kinds/arena/arena.h"

#define ARENA_PIECES (PIECE_BIT(PIECE_TYPE_COUNT) - 1 - PIECE_BIT(PIECE_TARGET))

extern const char *const arena_keys[];

/* These are entries of the SceneKind table, which scene/kind.h describes. */
void *arena_spec_load(const JsonValue *file);
void arena_spec_destroy(void *spec);
void *arena_spec_at_revision(const void *original, uint32_t revision);
void arena_spec_write(const void *spec, cJSON *file);
void arena_schema(cJSON *file, cJSON *definitions);
