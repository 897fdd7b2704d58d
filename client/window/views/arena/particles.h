/* Brief rings and sparks, where something has just happened. Bursts own their meshes. */
#pragma once

#include "client/window/render/draw_list.h"

enum { MOST_BURSTS = 16 };

typedef struct {
    vec3s at, colour;
    double radius; /* that the ring grows to */
    bool has_sparks;
    double began_at;
} Burst;

typedef struct {
    Mesh ring, spark;
    Burst recent[MOST_BURSTS]; /* the newest replaces the oldest */
    size_t count;              /* ever added */
} Bursts;

void bursts_build(Bursts *bursts);
void bursts_free(Bursts *bursts);

void bursts_add(Bursts *bursts, Burst burst);
void bursts_compose(const Bursts *bursts, double seconds, Stage *stage);
