/* Brief rings and sparks, where something has just happened. Bursts own their meshes. */
#pragma once

#include "client/window/render/draw_list.h"

enum { MAX_BURSTS = 16 };

typedef struct {
    vec3s at, colour;
    double radius; /* that the ring grows to */
    bool has_sparks;
    double began_at;
} Burst;

typedef struct {
    Mesh ring, spark;
    Burst recent[MAX_BURSTS]; /* the newest replaces the oldest */
    size_t count;             /* ever added */
} Particles;

void particles_build(Particles *particles);
void particles_free(Particles *particles);

void particles_add(Particles *particles, Burst burst);
void particles_draw(const Particles *particles, double seconds, DrawList *draw_list);
