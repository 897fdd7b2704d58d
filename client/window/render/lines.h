/* Draws a stage's lines. Core OpenGL has no wide lines, so each becomes a ribbon of triangles that
 * faces the viewer. Ribbons own their program and their buffers. */
#pragma once

#include "client/window/render/display.h"
#include "client/window/render/draw_list.h"

typedef struct {
    vec4s clip, colour;
    vec4s shape; /* pixels from the middle, half the width, and how many dashes came before */
} LineVertex;

typedef struct {
    unsigned program, array, buffer;
    LIST_OF(LineVertex) vertices;
} LineRenderer;

bool lines_init(LineRenderer *renderer, Error *err);
void lines_free(LineRenderer *renderer);

/* Draws either the lines that are on top or the others. The caller sets blending and depth. */
void lines_draw(LineRenderer *renderer, const Display *display, const DrawList *draw_list,
                bool on_top);
