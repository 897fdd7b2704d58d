/* What a level is won by: its pads and its gems. Goals own their meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"

enum { PAD_NEED_COUNT = PAD_STOP + 1, PRESSER_COUNT = BY_ANY + 1 };

typedef struct {
    Mesh faces[PAD_NEED_COUNT], rims[PAD_NEED_COUNT], emblems[PRESSER_COUNT];
    Mesh hoop, tick, gem, gem_base, key;
    Toggle pads[MAX_PADS], gems[MAX_GEMS];
    double touched_at[MAX_GEMS]; /* by the viewer's own mover */
} Goals;

void goals_build(Goals *goals);
void goals_free(Goals *goals);

/* `badges` has one mesh for each circuit, from the first. */
void goals_draw(Goals *goals, const Mesh *badges, const DrawContext *context);
