/* A body that flies under gravity alone: three ways to step it, the path that all three follow, and
 * the exact parabola for comparison. All types are plain values. */
#pragma once

#include "common/math/rotation.h"
#include "common/math/units.h"

typedef enum { STEP_BY_ADDING, STEP_BY_TRANSLATING, STEP_BY_LERPING, STEP_METHOD_COUNT } StepMethod;

/* The start of a flight. The ground is at y = 0, and `from` is not below it. */
typedef struct {
    Vec3 from, velocity;
    double gravity; /* downwards, and greater than 0 */
} Arc;

typedef struct {
    Vec3 position, velocity;
} Projectile;

/* `angle` is the elevation. A yaw of 0 heads along +X, and a positive yaw turns to the right. */
Vec3 launch_velocity(double speed, double angle, double yaw);

/* Advances one tick: gravity first, then the move. Only STEP_BY_TRANSLATING uses `axes`. */
void projectile_step(Projectile *projectile, double gravity, StepMethod method, const Basis *axes);

/* Returns whether a straight step reaches the ground, and sets the fraction at which it does. */
bool step_hits_ground(Vec3 from, Vec3 to, double *fraction);

/* Returns the stepped position after a number of ticks. The path is straight within a tick. */
Vec3 arc_stepped(const Arc *arc, double ticks);
Vec3 arc_stepped_velocity(const Arc *arc, double ticks);

/* Returns the tick after which the stepped path is highest, or 0 if it never rises. */
double arc_stepped_apex_tick(const Arc *arc);

Vec3 arc_exact(const Arc *arc, double seconds);
double arc_exact_apex_seconds(const Arc *arc);
double arc_exact_flight_seconds(const Arc *arc);
