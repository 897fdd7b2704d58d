/* What never moves in an arena: the ground, the walls at its bounds, its solids and the country
 * around it. It owns its meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"
#include "client/window/views/base/lawn.h"

enum { CHUNKS_ACROSS = 16 };

typedef struct {
    Aabb extent;
    Mesh walls;
    Mesh paving; /* the solids that are low enough to be ground, when seen from above */
} Chunk;

typedef struct {
    Chunk chunks[CHUNKS_ACROSS * CHUNKS_ACROSS];
    size_t count;
} Solids;

typedef struct {
    Bounds region; /* all that is worth showing */
    Solids solids;
    Mesh walls;  /* at the bounds */
    Mesh paving; /* the court */
    Lawn lawn;   /* around a floor that nobody can leave */
    Mesh garden; /* on that lawn */
    Mesh meadow; /* or else, a floor that goes wherever the camera does */
    Mesh sea;    /* or else, far beneath a level that has no floor */
} ArenaScenery;

void arena_scenery_build(ArenaScenery *scenery, const ArenaSpec *spec);
void arena_scenery_free(ArenaScenery *scenery);

/* After the camera is aimed, and quickest after all that stands on it. */
void arena_scenery_draw(const ArenaScenery *scenery, const ArenaSpec *spec, DrawList *draw_list);
