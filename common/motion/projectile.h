/* A body that flies under gravity alone: the three ways of stepping it, the path that they all
 * take, and the true parabola beside it. Everything here is a plain value. */
#pragma once

#include "common/math/rotation.h"
#include "common/math/units.h"

typedef enum { STEP_BY_ADDING, STEP_BY_TRANSLATING, STEP_BY_LERPING, STEP_METHOD_COUNT } StepMethod;

/* How a flight begins. The ground is at y = 0, and `from` is not below it. */
typedef struct {
    Vec3 from, velocity;
    double gravity; /* downwards, and more than 0 */
} Arc;

typedef struct {
    Vec3 position, velocity;
} Projectile;

/* `angle` is above the level. With no yaw it heads along +X, and yaw turns it to its right. */
Vec3 launch_velocity(double speed, double angle, double yaw);

/* One tick: gravity, then the step. Only translating looks at the body's own axes. */
void projectile_step(Projectile *projectile, double gravity, StepMethod method, const Basis *axes);

/* Whether a straight step ends the flight on the ground, and if so how far along it. */
bool step_hits_ground(Vec3 from, Vec3 to, double *fraction);

/* Where stepping has got to after so many ticks. Within a tick the path is straight. */
Vec3 arc_stepped(const Arc *arc, double ticks);
Vec3 arc_stepped_velocity(const Arc *arc, double ticks);

/* The tick at whose end the stepped path is highest; 0 if it never rises. */
double arc_stepped_apex_tick(const Arc *arc);

Vec3 arc_exact(const Arc *arc, double seconds);
double arc_exact_apex_seconds(const Arc *arc);
double arc_exact_flight_seconds(const Arc *arc);
