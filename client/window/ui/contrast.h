/* Works out how well a text stands out from what is drawn under it, as WCAG 2 defines contrast.
 * These functions keep no state. */
#pragma once

#include "client/window/ui/canvas.h"

/* Returns a ratio from 1 to 21, for a text of this colour that is about to be added to the canvas.
 * The scene or a picture may have any brightness, so where one shows through, the worst counts. */
double least_contrast(const Canvas *canvas, Rect area, bool is_beneath, uint32_t colour);
