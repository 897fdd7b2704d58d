/* Trigonometry in degrees. libm's differs in its last bit between systems, so this is made of
 * additions, products and quotients alone. Quarter turns are exact. */
#pragma once

#define RADIANS_PER_DEGREE 0.017453292519943295

double sin_deg(double degrees);
double cos_deg(double degrees);

/* The angle of the point (x, y) from +x towards +y: from -180 to 180, and 0 for the origin. */
double atan2_deg(double y, double x);

/* From 0 up to, but not including, 360. */
double degrees_wrap(double degrees);

/* The turn from one angle to another, the short way round. */
double degrees_between(double from, double to);
