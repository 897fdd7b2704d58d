/* Draws a DrawList: shadows, opaque items, water, sky, lines and transparent items. A Renderer owns
 * its shader programs, buffers and shadow map, and must be freed before the window closes. */
#pragma once

#include "client/window/render/display.h"
#include "client/window/render/draw_list.h"
#include "client/window/render/shader.h"

/* Each variant has its own shader program, so that unused features cost nothing per pixel. */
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
    float distance;
} SortedItem;

typedef struct {
    vec4s clip, colour;
    vec4s shape; /* pixels from the centre line, half the width, and the dash count so far */
} LineVertex;

typedef struct {
    Shader depth, solid[SHADING_COUNT], water, sky, stars, line;
    unsigned shadow_map, shadow_target, empty_vertex_array, line_array, line_buffer;
    int shadow_size;
    LIST_OF(LineVertex) line_vertices;
    LIST_OF(SortedItem) transparent; /* of the current frame */
} Renderer;

bool renderer_init(Renderer *renderer, Quality quality, Error *err);
void renderer_free(Renderer *renderer);
void renderer_draw(Renderer *renderer, Display *display, const DrawList *list);
