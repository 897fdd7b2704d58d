#include "common/kinds/crossing/solver/key.h"

/* The digit is `far + island * (count + 1)`, which is largest with everyone on the island. */
static Digit add_digit(KeyLayout *layout, uint32_t count) {
    uint32_t radix = (layout->puzzle->island ? count * (count + 1) : count) + 1;
    if (layout->range > UINT64_MAX / radix) {
        layout->word_count++;
        layout->range = 1;
    }
    uint64_t unit = layout->range;
    layout->range *= radix;
    return (Digit){
        .word = layout->word_count - 1,
        .radix = radix,
        .value = {[LANDING_FAR] = 1, [LANDING_ISLAND] = count + 1},
        .place_value = {[LANDING_FAR] = unit, [LANDING_ISLAND] = unit * (count + 1)},
    };
}

void key_layout_init(KeyLayout *layout, const CrossingSpec *puzzle) {
    layout->puzzle = puzzle;
    layout->word_count = 1;
    layout->range = 1;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        layout->roles[role] = add_digit(layout, puzzle->roles[role].count);
    layout->boat = add_digit(layout, 1);
    if (layout->word_count > 1) layout->range = UINT64_MAX;
    layout->is_binary =
        layout->word_count == 1 && !puzzle->island && puzzle->figure_count == puzzle->role_count;
}

void key_digits_of(const KeyLayout *layout, const Position *position, uint32_t *digits) {
    for (uint32_t role = 0; role < layout->puzzle->role_count; role++) {
        digits[role] = 0;
        for (Landing landing = 0; landing < LANDING_COUNT; landing++)
            digits[role] += position->at[landing].of[role] * layout->roles[role].value[landing];
    }
}

Key key_of(const KeyLayout *layout, const Position *position) {
    Key key = {0};
    for (uint32_t role = 0; role < layout->puzzle->role_count; role++) {
        const Digit *digit = &layout->roles[role];
        for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
            key.words[digit->word] += position->at[landing].of[role] * digit->place_value[landing];
    }
    key.words[layout->boat.word] += layout->boat.place_value[position->boat];
    return key;
}

/* Digits must be read in the layout's order. `rest` holds the unread part of the current word. */
static uint32_t take_digit(const Key *key, const Digit *digit, uint64_t *rest) {
    bool begins_word = digit->place_value[LANDING_FAR] == 1;
    uint64_t word = begins_word ? key->words[digit->word] : *rest;
    /* Most roles have one figure, and a shift is cheaper than a division. */
    *rest = digit->radix == 2 ? word >> 1 : word / digit->radix;
    return (uint32_t)(word - *rest * digit->radix);
}

static void unpack_bits(uint64_t bits, uint32_t role_count, Position *position) {
    for (uint32_t role = 0; role < role_count; role++, bits >>= 1) {
        position->at[LANDING_NEAR].of[role] = ~bits & 1;
        position->at[LANDING_ISLAND].of[role] = 0;
        position->at[LANDING_FAR].of[role] = bits & 1;
    }
    position->boat = bits ? LANDING_FAR : LANDING_NEAR;
}

void key_unpack(const KeyLayout *layout, const Key *key, Position *position) {
    static const Landing boat_at[] = {LANDING_NEAR, LANDING_FAR, LANDING_ISLAND};
    const uint32_t role_count = layout->puzzle->role_count;
    if (layout->is_binary) {
        unpack_bits(key->words[0], role_count, position);
        return;
    }
    uint64_t rest = 0;
    for (uint32_t role = 0; role < role_count; role++) {
        uint32_t count = layout->roles[role].value[LANDING_ISLAND] - 1;
        uint32_t digit = take_digit(key, &layout->roles[role], &rest);
        uint32_t island = digit > count ? digit / (count + 1) : 0;
        uint32_t far = digit - island * (count + 1);
        position->at[LANDING_NEAR].of[role] = count - island - far;
        position->at[LANDING_ISLAND].of[role] = island;
        position->at[LANDING_FAR].of[role] = far;
    }
    position->boat = boat_at[take_digit(key, &layout->boat, &rest)];
}
