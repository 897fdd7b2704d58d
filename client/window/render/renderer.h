/* Draws a Stage: shadows, solid things, water, sky, lines and what can be seen through. It owns its
 * programs and its shadow map, and needs the display's OpenGL context from renderer_open until
 * renderer_close. */
#pragma once

#include "client/window/render/lines.h"

/* Each has a program of its own, so that no pixel pays for what it does not show. */
typedef enum {
    SHADING_MATTE,
    SHADING_SHINY,
    SHADING_MATTE_GRID,
    SHADING_SHINY_GRID,
    SHADING_TILED,
    SHADING_DISTANT,
    SHADING_SPACE,
    SHADING_COUNT
} Shading;

typedef struct {
    const DrawItem *item;
    float range;
} SortedItem;

typedef struct {
    unsigned depth, solid[SHADING_COUNT], water, sky, stars;
    unsigned shadow_map, shadow_target, empty_vertex_array;
    int shadow_size;
    LineRenderer lines;
    LIST_OF(SortedItem) transparent; /* of the frame being drawn */
} Renderer;

bool renderer_open(Renderer *renderer, Quality quality, Error *err);
void renderer_close(Renderer *renderer);
void renderer_draw(Renderer *renderer, const Display *display, const DrawList *draw_list);
