/* printf and strtod work with numbers of any length, and take about a microsecond between them. For
 * everyday magnitudes, 128-bit integers give the same digits exactly, and many times sooner. */
#include "common/text/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Between these, %g writes no exponent. */
static const double MIN_PLAIN = 1e-4, MAX_PLAIN = 1e15;

/* The number `digits` divided by ten to the power of `places`. */
typedef struct {
    uint64_t digits;
    int places;
} Decimal;

#ifdef __SIZEOF_INT128__

/* The number is mantissa / 2^shift. Multiplied by `scale`, a power of ten, it is rounded to a whole
 * number. That reads back as the same double if it is less than half a unit of the mantissa away,
 * which is `scale` / 2. No number in the plain range is ever exactly that far. The loop
 * ends at 17 digits at the latest, because those tell any two doubles apart. */
static bool find_digits(double magnitude, Decimal *decimal) {
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG - exponent;
    __uint128_t scale = 1, one = (__uint128_t)1 << shift;
    for (decimal->places = 0;; decimal->places++, scale *= 10) {
        __uint128_t scaled = mantissa * scale, below = scaled & (one - 1);
        uint64_t whole = (uint64_t)(scaled >> shift);
        bool rounds_up = 2 * below > one || (2 * below == one && whole % 2 == 1);
        decimal->digits = whole + rounds_up;
        if (2 * (rounds_up ? one - below : below) < scale) return true;
    }
}

#else

static bool find_digits(double magnitude, Decimal *decimal) {
    (void)magnitude, (void)decimal;
    return false;
}

#endif

static const char *write_backwards(Decimal decimal, bool is_negative, DecimalText *text) {
    char *start = text->storage + sizeof text->storage;
    *--start = 0;
    for (int written = 0; decimal.digits > 0 || written <= decimal.places; written++) {
        if (written == decimal.places && written > 0) *--start = '.';
        *--start = (char)('0' + decimal.digits % 10);
        decimal.digits /= 10;
    }
    if (is_negative) *--start = '-';
    return start;
}

const char *decimal_format(double number, DecimalText *text) {
    double magnitude = fabs(number);
    if (magnitude < MAX_PLAIN) {
        Decimal decimal = {(uint64_t)magnitude, 0};
        if ((double)decimal.digits == magnitude ||
            (magnitude >= MIN_PLAIN && find_digits(magnitude, &decimal)))
            return write_backwards(decimal, number < 0, text);
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text->storage, sizeof text->storage, "%.*g", digits, number);
        if (strtod(text->storage, NULL) == number) break;
    }
    return text->storage;
}
