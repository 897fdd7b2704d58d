/* A generated puzzle as the few numbers that its id holds: a boat, a river, and up to five troupes,
 * each of which brings its own cast and rules. A Blueprint is a plain value.
 *
 * Ids are shared and kept, so what one means is frozen: this file, id.c, themes.c, build.c and
 * write.c.
 * Anything new needs the next version of id beside this one. */
#pragma once

#include "common/kinds/crossing/generator/themes.h"

typedef enum { RIVER_PLAIN, RIVER_ISLAND, RIVER_ISLAND_ONLY, RIVER_KINDS } RiverKind;

enum {
    MAX_BUILT_ROLES = 12,
    MAX_BUILT_FIGURES = 16,
    MAX_BUILT_RULES = 16,
    MAX_BUILT_SEATS = 5,
    WEIGHT_STEPS = 9,
    PACE_STEPS = 12,
    MAX_CAPACITY_STEPS = 24,
};

/* `weight` and `pace` are steps from 1, and count only if the blueprint uses them. */
typedef struct {
    uint32_t count, rows, weight, pace;
} RoleDef;

typedef struct {
    uint32_t layout; /* who takes part and who threatens whom, from 1; 0 if the troupe is absent */
    uint32_t theme;
    RoleDef cast[MAX_CHARACTERS]; /* by the theme's characters */
} CastGroup;

typedef struct {
    uint32_t seats, min_crew, river;
    uint32_t has_weights, capacity; /* what the boat bears, in steps of weight */
    uint32_t has_paces;
    CastGroup groups[CAST_GROUP_KINDS];
} Blueprint;

/* A Puzzle with the memory that it points to, so it must not be copied. */
typedef struct {
    CrossingSpec puzzle;
    Role roles[MAX_BUILT_ROLES];
    Rule rules[MAX_BUILT_RULES];
} BuiltPuzzle;

/* In a group of pairs, the characters alternate between guardian and ward. */
const Character *theme_character(CastGroupKind kind, const CastGroup *group, uint32_t character);

uint32_t cast_group_layouts(CastGroupKind kind);
uint32_t cast_group_max_count(CastGroupKind kind, uint32_t character);

/* The characters that take part, a bit for each. */
RoleSet cast_group_characters(CastGroupKind kind, const CastGroup *group);

/* What keeps it from being a puzzle, or from being the only blueprint of its puzzle; or NULL. */
const char *blueprint_error(const Blueprint *blueprint);

/* Only for one with no flaw. A search has no use for the words and looks. */
void blueprint_build(const Blueprint *blueprint, bool with_looks, BuiltPuzzle *built);

/* Appends its scene file. */
void blueprint_write(const Blueprint *blueprint, const char *id, Buffer *file);
