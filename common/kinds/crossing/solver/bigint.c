#include "common/kinds/crossing/solver/bigint.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LIMB_BASE UINT64_C(1000000000000000000)

enum { LIMB_DIGITS = 18, FIRST_CAPACITY = 16, LIMBS_PER_LOAD = 4 };

static uint64_t *limbs_of(const Tallies *tallies, uint32_t tally) {
    return &tallies->limbs[(size_t)(tally - 1) * tallies->width];
}

static bool reshape(Tallies *tallies, uint32_t capacity, uint32_t width) {
    uint64_t *limbs = meter_take(tallies->meter, (uint64_t)capacity * width, sizeof *limbs);
    if (!limbs) return false;
    for (uint32_t i = 0; i < tallies->count; i++)
        memcpy(&limbs[(size_t)i * width], limbs_of(tallies, i + 1), tallies->width * sizeof *limbs);
    tallies_free(tallies);
    tallies->limbs = limbs;
    tallies->capacity = capacity;
    tallies->width = width;
    return true;
}

static bool make_room(Tallies *tallies) {
    if (tallies->capacity == 0) return reshape(tallies, FIRST_CAPACITY, 1);
    return tallies->count < tallies->capacity ||
           reshape(tallies, 2 * tallies->capacity, tallies->width);
}

uint32_t tally_new(Tallies *tallies, uint64_t value) {
    uint32_t tally = tallies->spare;
    if (tally > 0)
        tallies->spare = (uint32_t)*limbs_of(tallies, tally);
    else if (make_room(tallies))
        tally = ++tallies->count;
    else
        return 0;
    uint64_t *limbs = limbs_of(tallies, tally);
    memset(limbs, 0, tallies->width * sizeof *limbs);
    limbs[0] = value;
    return tally;
}

bool tally_add(Tallies *tallies, uint32_t sum, uint32_t added) {
    uint32_t width = tallies->width;
    uint64_t *to = limbs_of(tallies, sum), carry = 0;
    const uint64_t *from = limbs_of(tallies, added);
    for (uint32_t i = 0; i < width; i++) {
        uint64_t limb = to[i] + from[i] + carry;
        carry = limb >= LIMB_BASE;
        to[i] = limb - carry * LIMB_BASE;
    }
    if (carry > 0) {
        if (!reshape(tallies, tallies->capacity, 2 * width)) return false;
        limbs_of(tallies, sum)[width] = carry;
    }
    return meter_add_loads(tallies->meter, width / LIMBS_PER_LOAD);
}

char *tally_in_decimal(const Tallies *tallies, uint32_t tally) {
    const uint64_t *limbs = limbs_of(tallies, tally);
    uint32_t top = tallies->width - 1;
    while (top > 0 && limbs[top] == 0) top--;
    char *text = meter_take(tallies->meter, (uint64_t)(top + 1) * LIMB_DIGITS + 1, 1);
    if (!text) return NULL;
    char *end = text + snprintf(text, LIMB_DIGITS + 1, "%" PRIu64, limbs[top]);
    while (top-- > 0) end += snprintf(end, LIMB_DIGITS + 1, "%0*" PRIu64, LIMB_DIGITS, limbs[top]);
    return text;
}

void tally_drop(Tallies *tallies, uint32_t tally) {
    *limbs_of(tallies, tally) = tallies->spare;
    tallies->spare = tally;
}

void tallies_free(Tallies *tallies) {
    meter_release(tallies->meter, tallies->limbs, (uint64_t)tallies->capacity * tallies->width,
                  sizeof *tallies->limbs);
}
