/* A smooth curve through keys, which is level at each of them and beyond the ends. */
#pragma once

#include <stddef.h>

typedef struct {
    double at, value;
} CurveKey;

/* There is at least one key, and they are in order. */
double curve_at(const CurveKey *keys, size_t count, double at);
