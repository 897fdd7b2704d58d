/* The names, looks and words of generated puzzles. Frozen: see blueprint.h. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

typedef enum {
    CAST_FOOD_CHAIN, /* a keeper, and beasts and food that go for one another in the keeper's
                        absence */
    CAST_RIVALS,     /* two or three sides, which must not outnumber one another */
    CAST_PAIRS,      /* guardians, each with wards of their own */
    CAST_PARTY,      /* travellers, with no quarrels */
    CAST_OUTLAW,     /* one who harms all the other troupes, and a guard */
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
    uint32_t
        usual_weight;    /* a likely step of weight, so that no hen is made heavier than a farmer */
    uint64_t features;   /* a bit for each */
    const char *outcome; /* the outcome of a rule whose victim it is */
} Character;

/* A web's first character is the keeper. Rivals go from the meekest to the fiercest. Pairs have a
 * guardian and a ward, who come in four colours. An outlaw comes after the guard, whose `outcome`
 * is everyone's. A party goes from the lightest and quickest to the heaviest and slowest. */
typedef struct {
    const char *title, *story;
    Character characters[MAX_CHARACTERS];
    uint8_t links[FOOD_CHAIN_LINKS][2]; /* in a web: a threat and its victim */
} Theme;

typedef struct {
    const char *name, *badge;
    uint32_t colour;
} PairColour;

extern const Theme themes[CAST_GROUP_KINDS][THEMES];
extern const PairColour pair_colours[MAX_PAIRS];
