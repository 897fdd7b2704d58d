/* Draws a Stage: shadows, solid things, water and sky. It owns its programs and its shadow map, and
 * needs the display's OpenGL context from renderer_open until renderer_close. */
#pragma once

#include "client/window/render/display.h"
#include "client/window/render/stage.h"

typedef struct {
    unsigned depth, solid, water, sky;
    unsigned shadow_map, shadow_target, no_vertices;
    int shadow_size;
} Renderer;

bool renderer_open(Renderer *renderer, Quality quality, Refusal *why);
void renderer_close(Renderer *renderer);
void renderer_draw(const Renderer *renderer, const Display *display, const Stage *stage);
