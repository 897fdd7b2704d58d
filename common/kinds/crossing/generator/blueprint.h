/* A Blueprint is a generated puzzle, reduced to the numbers that its id encodes: a boat, a river,
 * and up to five cast groups, each with its own roles and rules. It is a plain value.
 *
 * People share and keep ids, so their meaning must never change. That freezes blueprint.c, id.c,
 * themes.c and their headers. Anything new needs a new version of the id beside this one. */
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

/* `weight` and `pace` are steps counted from 1, and matter only if the blueprint uses them. */
typedef struct {
    uint32_t count, rows, weight, pace;
} RoleDef;

typedef struct {
    uint32_t layout; /* selects the characters and their rules, from 1; 0 if the group is absent */
    uint32_t theme;
    RoleDef cast[MAX_CHARACTERS]; /* indexed by the theme's characters */
} CastGroup;

typedef struct {
    uint32_t seats, min_crew, river;
    uint32_t has_weights, capacity; /* `capacity` is the boat's weight limit, in steps */
    uint32_t has_paces;
    CastGroup groups[CAST_GROUP_KINDS];
} Blueprint;

/* A CrossingSpec together with the arrays that it points to, so it must not be copied. */
typedef struct {
    CrossingSpec puzzle;
    Role roles[MAX_BUILT_ROLES];
    Rule rules[MAX_BUILT_RULES];
} BuiltPuzzle;

/* In a group of pairs, the characters alternate between guardian and ward. */
const Character *theme_character(CastGroupKind kind, const CastGroup *group, uint32_t character);

uint32_t cast_group_layouts(CastGroupKind kind);
uint32_t cast_group_max_count(CastGroupKind kind, uint32_t character);

/* Returns a bit for each character that takes part. */
RoleSet cast_group_characters(CastGroupKind kind, const CastGroup *group);

/* Returns why the blueprint is not a valid puzzle or not the canonical form of one, or NULL. */
const char *blueprint_error(const Blueprint *blueprint);

/* Requires a blueprint with no error. A search does not need the names and appearances. */
void blueprint_build(const Blueprint *blueprint, bool with_looks, BuiltPuzzle *built);

/* Appends the puzzle's scene file. */
void blueprint_write(const Blueprint *blueprint, const char *id, Buffer *file);
