/* Deterministic trigonometry, in degrees. libm's results differ in the last bit between systems, so
 * this uses only operations that IEEE 754 defines exactly. Multiples of 90 degrees are exact. */
#pragma once

#define RADIANS_PER_DEGREE 0.017453292519943295

double sin_deg(double degrees);
double cos_deg(double degrees);

/* Returns the angle of (x, y) from +x towards +y, from -180 to 180. The origin gives 0. */
double atan2_deg(double y, double x);

/* Returns the same angle in the range [0, 360). */
double degrees_wrap(double degrees);

/* Returns the shortest signed rotation from one angle to another. */
double degrees_between(double from, double to);
