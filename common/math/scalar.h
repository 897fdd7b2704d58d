/* Scalar helpers that give the same bits on every machine. libm's fmin and fmax do not, because
 * they may return either +0 or -0. */
#pragma once

#include <math.h>
#include <stddef.h>

static inline size_t min_size(size_t a, size_t b) {
    return b < a ? b : a;
}

static inline double min_real(double a, double b) {
    return b < a ? b : a;
}

static inline double max_real(double a, double b) {
    return b > a ? b : a;
}

static inline double clamp(double value, double min, double max) {
    return min_real(max_real(value, min), max);
}

static inline double round_half_up(double value) {
    return floor(value + 0.5);
}

/* Moves from `from` by `step`, but never past `to`. */
static inline double move_toward(double from, double to, double step) {
    if (fabs(to - from) <= step) return to;
    return to > from ? from + step : from - step;
}

static inline double lerp(double from, double to, double fraction) {
    return from + (to - from) * clamp(fraction, 0, 1);
}
