/* The meshes of one orrery body. Its surface is coloured per vertex, so it has several levels of
 * detail, each built when it is first needed. A Globe owns its meshes. */
#pragma once

#include "client/window/render/mesh.h"
#include "common/kinds/orrery/spec.h"

enum { DETAIL_LEVELS = 5, CRATERS = 150 };

typedef struct {
    vec3s centre;
    double radius;
} Crater;

typedef struct {
    Surface surface;
    vec3s colour, markings;
    uint32_t seed;
    Crater craters[CRATERS];
} Terrain;

typedef struct {
    Terrain terrain;
    Mesh meshes[DETAIL_LEVELS];
    Mesh rings; /* in metres, flat, with the body's shadow towards +X; empty if it has none */
} Globe;

void globe_build(Globe *globe, const OrreryBody *body, const char *name);
void globe_free(Globe *globe);

/* The mesh has radius 1. `size` is the body's radius divided by its distance from the eye. */
const Mesh *globe_mesh(Globe *globe, double size);
