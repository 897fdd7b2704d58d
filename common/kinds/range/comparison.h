/* Three balls on one launch, each stepped by its own method. A plain value. */
#pragma once

#include "common/kinds/range/shot.h"

typedef struct {
    Shot shot; /* says when and where their flight ends */
    Vec3 velocity;
    Vec3 positions[STEP_METHOD_COUNT];
    double widest_gap; /* between any two of them, so far */
} Comparison;

extern const char *const method_names[STEP_METHOD_COUNT];

Comparison comparison_begin(const RangeSpec *range, Launch launch, double gravity);

/* Only while its shot is flying. */
void comparison_step(const RangeSpec *range, Comparison *comparison, double radius);

/* The translated ball's own axes, which start turned and keep spinning. */
Basis comparison_axes(double ticks);

/* How far the stepped path lies below the true parabola, where it has got to. */
double comparison_error(const RangeSpec *range, const Comparison *comparison);

void comparison_stream(Comparison *comparison, Stream *stream);
