/* A small picture of each role of a puzzle, with no background, for the list of rules and for the
 * boards of a race. A Portraits starts as all zeroes, and owns its textures. */
#pragma once

#include "client/window/render/renderer.h"
#include "client/window/ui/ui.h"
#include "client/window/views/crossing/figure/figure.h"

typedef struct {
    unsigned textures[MAX_ROLES];
    uint32_t count; /* of those that have been rendered */
} Portraits;

/* Renders a few of the pictures that are missing. `figures` has one for each role. */
void portraits_render(Portraits *portraits, const CrossingSpec *puzzle, const Figure *figures,
                      Renderer *renderer);
/* Leaves it empty, so that it can be filled again. */
void portraits_free(Portraits *portraits);

/* Draws a role, with its badge if it has one, in the largest square in the middle of the box. */
void portraits_draw(const Portraits *portraits, const CrossingSpec *puzzle, uint32_t role, Ui *ui,
                    Rect box);
