/* Small operations on numbers, which give the same bits on every machine. libm's fmin and fmax do
 * not: they may give either of two zeroes. */
#pragma once

#include <math.h>

static inline double lesser(double a, double b) {
    return b < a ? b : a;
}

static inline double greater(double a, double b) {
    return b > a ? b : a;
}

static inline double clamped(double value, double least, double most) {
    return lesser(greater(value, least), most);
}

static inline double nearest_whole(double value) {
    return floor(value + 0.5);
}

/* Moves by `step`, and never past `to`. */
static inline double approach(double from, double to, double step) {
    if (fabs(to - from) <= step) return to;
    return to > from ? from + step : from - step;
}

static inline double lerp(double from, double to, double share) {
    return from + (to - from) * clamped(share, 0, 1);
}
