/* Draws a DrawList's lines. Core OpenGL has no wide lines, so each becomes a quad that faces the
 * viewer. A LineRenderer owns its shader program and its buffers. */
#pragma once

#include "client/window/render/display.h"
#include "client/window/render/draw_list.h"

typedef struct {
    vec4s clip, colour;
    vec4s shape; /* pixels from the centre line, half the width, and the dash count so far */
} LineVertex;

typedef struct {
    unsigned program, array, buffer;
    LIST_OF(LineVertex) vertices;
} LineRenderer;

bool lines_init(LineRenderer *renderer, Error *err);
void lines_free(LineRenderer *renderer);

/* Draws the lines whose `on_top` matches. The caller sets the blending and depth state. */
void lines_draw(LineRenderer *renderer, const Display *display, const DrawList *list, bool on_top);
