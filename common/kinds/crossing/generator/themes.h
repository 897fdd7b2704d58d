/* The names, appearances and stories of generated puzzles. They are frozen, as blueprint.h
 * explains. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

typedef enum {
    CAST_FOOD_CHAIN, /* a keeper, with animals and food that eat each other when left alone */
    CAST_RIVALS,     /* two or three sides, which must not outnumber one another */
    CAST_PAIRS,      /* guardians, each with wards of their own */
    CAST_PARTY,      /* travellers, with no rules between them */
    CAST_OUTLAW,     /* one who threatens all the other groups, and a guard */
    CAST_GROUP_KINDS,
} CastGroupKind;

enum {
    THEMES = 4,         /* for each kind of group */
    MAX_CHARACTERS = 8, /* in one theme */
    FOOD_CHAIN_LINKS = 8,
    MAX_PAIRS = 4,
};

typedef struct {
    const char *name, *plural;
    Shape shape;
    uint32_t colour, size_percent;
    uint32_t usual_weight; /* in steps, so that no hen is made heavier than a farmer */
    uint64_t features;     /* a bit for each Feature */
    const char *outcome;   /* the text for a broken rule in which this character is the victim */
} Character;

/* The order of the characters depends on the kind of group. A food chain begins with its keeper.
 * Rivals go from weakest to strongest. Pairs have a guardian and a ward, who come in four colours.
 * An outlaw follows the guard, whose `outcome` is used for every victim. A party goes from the
 * lightest and quickest to the heaviest and slowest. */
typedef struct {
    const char *title, *story;
    Character characters[MAX_CHARACTERS];
    uint8_t links[FOOD_CHAIN_LINKS][2]; /* in a food chain, a threat and its victim */
} Theme;

typedef struct {
    const char *name, *badge;
    uint32_t colour;
} PairColour;

extern const Theme themes[CAST_GROUP_KINDS][THEMES];
extern const PairColour pair_colours[MAX_PAIRS];
