/* A position as a number in mixed radix, with a digit for each role and one for the boat. Moving a
 * figure adds a constant to it, so a search never packs a position twice. A large cast spills into
 * further words. Both types are plain values. */
#pragma once

#include "common/kinds/crossing/solver/position.h"

/* A role of 1000 on three landings takes 20 bits, so a word holds three digits at least. */
enum { MAX_KEY_WORDS = MAX_ROLES / 3 + 1 };

typedef struct {
    uint64_t words[MAX_KEY_WORDS]; /* only the layout's `word_count` of them mean anything */
} Key;

typedef struct {
    uint32_t word, radix;
    uint64_t place_value[LANDING_COUNT]; /* what one figure, or the boat, adds by being there */
} Digit;

typedef struct {
    const CrossingSpec *puzzle;
    Digit roles[MAX_ROLES], boat;
    uint32_t word_count;
    uint64_t range; /* every key is below it; UINT64_MAX where there are several words */
} KeyLayout;

void key_layout_init(KeyLayout *layout, const CrossingSpec *puzzle);

Key key_of(const KeyLayout *layout, const Position *position);
/* Writes the counts of the puzzle's roles only. */
void key_unpack(const KeyLayout *layout, const Key *key, Position *position);
