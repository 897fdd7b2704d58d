/* One cell of the gradebook: what a pupil has achieved in an assignment. It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

enum { MARK_CELL_WIDTH = 116, MARK_CELL_HEIGHT = 58 }; /* The width is the least that it needs. */

/* Returns true if it is pressed. */
bool mark_cell(ScreenContext *ctx, Rect box, const char *id, const Pupil *pupil,
               const Assignment *assignment);
