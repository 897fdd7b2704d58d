/* Describes an arena in sentences and JSON, in the caller's buffers. North is +Z and east is +X. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/scene/kind.h"

extern const SceneText arena_text;

/* Appends where a seat's player is and what is nearby, for someone who cannot see the arena. */
void arena_describe_seat(const void *spec, const void *state, uint32_t seat, Buffer *out);

size_t count_true(const bool *flags, size_t count);

/* A gem with a signal opens doors, and is called a key. */
uint32_t arena_key_count(const ArenaSpec *spec);

typedef enum { ONLY_BALLS, ONLY_CRATES, BALLS_AND_CRATES } BodyKinds;

BodyKinds arena_body_kinds(const ArenaSpec *spec);
