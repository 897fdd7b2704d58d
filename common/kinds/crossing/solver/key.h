/* Packs a position into a mixed-radix number, with a digit for each role and one for the boat.
 * Moving a figure adds a constant to the key, so a search never packs a position twice. A large
 * cast needs several words. All the types here are plain values. */
#pragma once

#include "common/kinds/crossing/solver/position.h"

/* A role with 1000 figures on three landings takes 20 bits, so a word holds at least three
 * digits. */
enum { MAX_KEY_WORDS = MAX_ROLES / 3 + 1 };

typedef struct {
    uint64_t words[MAX_KEY_WORDS]; /* only the first `word_count` are used */
} Key;

typedef struct {
    uint32_t word, radix;
    /* What one figure, or the boat, adds at each landing: to the digit, and to its word. */
    uint32_t value[LANDING_COUNT];
    uint64_t place_value[LANDING_COUNT];
} Digit;

typedef struct {
    const CrossingSpec *puzzle;
    Digit roles[MAX_ROLES], boat;
    uint32_t word_count;
    uint64_t range; /* an upper bound on keys; UINT64_MAX if there are several words */
    bool is_binary; /* a key is one word, in which each digit is a bit */
} KeyLayout;

void key_layout_init(KeyLayout *layout, const CrossingSpec *puzzle);

/* Sets the digit of each role. Two roles of one count are placed alike if their digits are equal.
 */
void key_digits_of(const KeyLayout *layout, const Position *position, uint32_t *digits);

Key key_of(const KeyLayout *layout, const Position *position);
/* Writes the counts of the puzzle's roles only. */
void key_unpack(const KeyLayout *layout, const Key *key, Position *position);
