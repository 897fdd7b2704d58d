/* What a level is won by: its pads and its gems. Goals own their meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"

enum { PAD_LIBRARIES = PAD_STOP + 1, PRESSERS = BY_ANY + 1 };

typedef struct {
    Mesh faces[PAD_LIBRARIES], rims[PAD_LIBRARIES], emblems[PRESSERS];
    Mesh hoop, tick, gem, setting, key;
    Latch pads[MAX_PADS], gems[MAX_GEMS];
    double touched_at[MAX_GEMS]; /* by the viewer's own mover */
} Goals;

void goals_build(Goals *goals);
void goals_free(Goals *goals);

/* `badges` has one mesh for each circuit, from the first. */
void goals_compose(Goals *goals, const Mesh *badges, const Frame *frame);
