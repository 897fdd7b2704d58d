/* Brief rings and sparks that mark where something has just happened. Particles owns its meshes. */
#pragma once

#include "client/window/render/draw_list.h"

enum { MAX_BURSTS = 16 };

typedef struct {
    vec3s at, colour;
    double radius; /* the ring's final radius */
    bool has_sparks;
    double began_at;
} Burst;

typedef struct {
    Mesh ring, spark;
    Burst recent[MAX_BURSTS]; /* a ring buffer */
    size_t count;             /* the number ever added */
} Particles;

void particles_build(Particles *particles);
void particles_free(Particles *particles);

void particles_add(Particles *particles, Burst burst);
void particles_draw(const Particles *particles, double seconds, DrawList *list);
