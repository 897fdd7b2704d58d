/* Flies three balls on one launch, each with a different stepping method, so that the methods can
 * be compared. A Comparison is a plain value. */
#pragma once

#include "common/kinds/range/shot.h"

typedef struct {
    Shot shot; /* decides when and where their flight ends */
    Vec3 velocity;
    Vec3 positions[STEP_METHOD_COUNT];
    double widest_gap; /* the largest distance so far between any two balls */
} Comparison;

extern const char *const step_method_names[STEP_METHOD_COUNT];

Comparison comparison_begin(const RangeSpec *range, Launch launch, double gravity);

/* Call this only while the shot is flying. */
void comparison_step(const RangeSpec *range, Comparison *comparison, double radius);

/* Returns the local axes of the translated ball, which start rotated and keep spinning. */
Basis comparison_axes(double ticks);

/* Returns how far the stepped path is below the exact parabola at the current time. */
double comparison_error(const RangeSpec *range, const Comparison *comparison);

void comparison_stream(Comparison *comparison, Stream *stream);
