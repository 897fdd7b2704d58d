/* A smoothstep curve through a list of keys. It is flat at each key and beyond both ends. */
#pragma once

#include <stddef.h>

typedef struct {
    double at, value;
} CurveKey;

/* There must be at least one key, and the keys must be sorted by `at`. */
double curve_at(const CurveKey *keys, size_t count, double at);
