/* Doors, and the plates that work them. Doors own their meshes. */
#pragma once

#include "client/window/views/arena/actors.h"

typedef struct {
    Mesh slab, strip, socket, button;
    Mesh badges[MAX_DOORS];    /* one for each circuit, from the first */
    double heights[MAX_DOORS]; /* as drawn: from 0, open, to 1, shut */
    Toggle opened[MAX_DOORS], plates[MAX_PLATES];
} Doors;

void doors_build(Doors *doors, const ArenaSpec *spec);
void doors_free(Doors *doors);
void doors_draw(Doors *doors, const Actors *actors, const DrawContext *context);
