/* A small picture of a scene as its game begins, drawn by the scene's own view. */
#pragma once

#include "client/window/render/renderer.h"
#include "common/scene/scene.h"

/* Gives a texture, which the caller owns, or 0 if it cannot be drawn. */
unsigned render_thumbnail(const Scene *scene, Renderer *renderer);
