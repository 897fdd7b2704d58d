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
} Terrain;

typedef struct {
    vec3s colour;
    double height; /* in radii; it only tilts the light */
} TerrainSample;

/* The same seed always gives the same world. */
Terrain terrain_make(const OrreryBody *orb, uint32_t seed);

/* `at` is on the sphere of radius 1, whose north pole is +Y. */
TerrainSample terrain_sample(const Terrain *terrain, vec3s at);
