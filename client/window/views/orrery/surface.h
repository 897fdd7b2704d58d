/* What a body's surface looks like, worked out from its keys in the file. */
#pragma once

#include "client/window/render/math.h"
#include "common/kinds/orrery/spec.h"

enum { CRATERS = 150 };

typedef struct {
    vec3s centre;
    double radius;
} Crater;

/* A plain value. */
typedef struct {
    Surface surface;
    vec3s colour, markings;
    uint32_t seed;
    Crater craters[CRATERS];
} Geography;

typedef struct {
    vec3s colour;
    double height; /* in radii; it only tilts the light */
} Spot;

/* The same seed always gives the same world. */
Geography geography_of(const Orb *orb, uint32_t seed);

/* `at` is on the sphere of radius 1, whose north pole is +Y. */
Spot geography_at(const Geography *geography, vec3s at);
