/* The static parts of an arena: the ground, the boundary walls, the solids and the surrounding
 * landscape. ArenaScenery owns its meshes. */
#pragma once

#include "client/window/views/arena/world/draw_context.h"
#include "client/window/views/base/lawn.h"

enum { CHUNKS_ACROSS = 16 };

typedef struct {
    Aabb extent;
    Mesh walls;
    Mesh paving; /* solids that are low enough to count as ground in the overhead view */
} Chunk;

typedef struct {
    Bounds bounds; /* everything that the camera should show */
    Chunk chunks[CHUNKS_ACROSS * CHUNKS_ACROSS];
    size_t chunk_count;
    Mesh walls;  /* at the level's bounds */
    Mesh paving; /* the chequered floor */
    Lawn lawn;   /* surrounds a floor that players cannot leave */
    Mesh garden; /* the plants on that lawn */
    Mesh meadow; /* an endless floor, for a level that players can leave */
    Mesh sea;    /* far beneath a level that has no floor */
} ArenaScenery;

void arena_scenery_build(ArenaScenery *scenery, const ArenaSpec *spec);
void arena_scenery_free(ArenaScenery *scenery);

/* Call this after the camera's update. It is fastest after everything that stands on the ground. */
void arena_scenery_draw(const ArenaScenery *scenery, const ArenaSpec *spec, DrawList *list);
