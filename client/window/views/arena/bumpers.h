/* The posts that knock things away, and the tracks that they swing on. Bumpers own their meshes. */
#pragma once

#include "client/window/views/arena/actors.h"

typedef struct {
    Mesh tinted, trim, tracks;
    double struck_at[MAX_BUMPERS];
} Bumpers;

void bumpers_build(Bumpers *bumpers, const ArenaSpec *spec);
void bumpers_free(Bumpers *bumpers);
void bumpers_draw(Bumpers *bumpers, const Actors *actors, const DrawContext *context);
