/* Draws the level's bumpers, doors, plates, pads, gems and hazards. PieceViews owns their meshes,
 * and keeps the state of their animations. */
#pragma once

#include "client/window/views/arena/world/actors.h"

typedef struct {
    Mesh tinted, trim, tracks;
    double struck_at[MAX_BUMPERS];
} Bumpers;

typedef struct {
    Mesh slab, strip, socket, button;
    Mesh badges[MAX_DOORS];    /* one for each signal, from the first */
    double heights[MAX_DOORS]; /* as drawn, from 0 (open) to 1 (shut) */
    Toggle opened[MAX_DOORS], plates[MAX_PLATES];
} Doors;

enum { PAD_NEED_COUNT = PAD_STOP + 1, PRESSER_COUNT = BY_ANY + 1 };

typedef struct {
    Mesh faces[PAD_NEED_COUNT], rims[PAD_NEED_COUNT], emblems[PRESSER_COUNT];
    Mesh hoop, tick, gem, gem_base, key;
    Toggle pads[MAX_PADS], gems[MAX_GEMS];
    double touched_at[MAX_GEMS]; /* by the viewer's own mover */
} Goals;

typedef struct {
    Bumpers bumpers;
    Doors doors;
    Goals goals;
    Mesh hazard_beds, hazard_trim;
} PieceViews;

void pieces_build(PieceViews *pieces, const ArenaSpec *spec);
void pieces_free(PieceViews *pieces);
void pieces_draw(PieceViews *pieces, const Actors *actors, const DrawContext *ctx);
