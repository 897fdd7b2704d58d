/* A generated puzzle as the few numbers that its id holds: a boat, a river, and up to five troupes,
 * each of which brings its own cast and rules. A Blueprint is a plain value.
 *
 * Ids are shared and kept, so what one means is frozen: this file, id.c, themes.c, build.c and
 * write.c.
 * Anything new needs the next version of id beside this one. */
#pragma once

#include "common/kinds/crossing/puzzle.h"

typedef enum {
    TROUPE_WEB, /* a keeper, and beasts and food that go for one another in the keeper's absence */
    TROUPE_RIVALS, /* two or three sides, which must not outnumber one another */
    TROUPE_PAIRS,  /* guardians, each with wards of their own */
    TROUPE_PARTY,  /* travellers, with no quarrels */
    TROUPE_OUTLAW, /* one who harms all the other troupes, and a guard */
    TROUPE_KINDS,
} TroupeKind;

typedef enum { RIVER_PLAIN, RIVER_ISLAND, RIVER_ISLAND_ONLY, RIVER_KINDS } RiverKind;

enum {
    THEMES = 4,      /* of each kind of troupe */
    TROUPE_SIZE = 8, /* the most characters that a theme has */
    MOST_BUILT_ROLES = 12,
    MOST_BUILT_FIGURES = 16,
    MOST_BUILT_RULES = 16,
    MOST_BUILT_SEATS = 5,
    WEIGHT_STEPS = 9,
    PACE_STEPS = 12,
    MOST_BURDEN = 24,
};

/* `weight` and `pace` are steps from 1, and count only if the blueprint uses them. */
typedef struct {
    uint32_t count, rows, weight, pace;
} Casting;

typedef struct {
    uint32_t layout; /* who takes part and who threatens whom, from 1; 0 if the troupe is absent */
    uint32_t theme;
    Casting cast[TROUPE_SIZE]; /* by the theme's characters */
} Troupe;

typedef struct {
    uint32_t seats, min_crew, river;
    uint32_t has_weights, burden; /* what the boat bears, in steps of weight */
    uint32_t has_paces;
    Troupe troupes[TROUPE_KINDS];
} Blueprint;

/* A Puzzle with the memory that it points to, so it must not be copied. */
typedef struct {
    Puzzle puzzle;
    Role roles[MOST_BUILT_ROLES];
    Rule rules[MOST_BUILT_RULES];
} BuiltPuzzle;

uint32_t troupe_layouts(TroupeKind kind);
uint32_t troupe_most_of(TroupeKind kind, uint32_t character);

/* The characters that take part, a bit for each. */
RoleSet troupe_characters(TroupeKind kind, const Troupe *troupe);

/* What keeps it from being a puzzle, or from being the only blueprint of its puzzle; or NULL. */
const char *blueprint_flaw(const Blueprint *blueprint);

/* Only for one with no flaw. A search has no use for the words and looks. */
void blueprint_build(const Blueprint *blueprint, bool with_looks, BuiltPuzzle *built);

/* Appends its scene file. */
void blueprint_write(const Blueprint *blueprint, const char *id, Buffer *file);
