/* An arena's solids, in chunks, so that only those in sight are drawn. Solids own their meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"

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

/* Whatever is no higher than `ground` is paving. */
void solids_build(Solids *solids, const ArenaSpec *spec, double ground);
void solids_free(Solids *solids);

/* After the camera and the shadows are aimed. */
void solids_draw(const Solids *solids, const ArenaSpec *spec, DrawList *draw_list);

/* Adds a box with a bevel around its top. */
void mesh_add_block(MeshBuilder *model, const Box *box, vec3s colour);
