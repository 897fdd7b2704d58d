/* Draws a stage's lines. Core OpenGL has no wide lines, so each becomes a ribbon of triangles that
 * faces the viewer. Ribbons own their program and their buffers. */
#pragma once

#include "client/window/render/display.h"
#include "client/window/render/draw_list.h"

typedef struct {
    vec4s clip, colour;
    vec4s shape; /* pixels from the middle, half the width, and how many dashes came before */
} RibbonCorner;

typedef struct {
    unsigned program, array, buffer;
    LIST_OF(RibbonCorner) corners;
} Ribbons;

bool ribbons_open(Ribbons *ribbons, Refusal *why);
void ribbons_close(Ribbons *ribbons);

/* Draws either the lines that are on top or the others. The caller sets blending and depth. */
void ribbons_draw(Ribbons *ribbons, const Display *display, const Stage *stage, bool on_top);
