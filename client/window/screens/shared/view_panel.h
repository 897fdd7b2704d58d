/* The card in which a view shows its own sliders and readings. It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Shows the panel inside `bounds`: along the bottom in a narrow window, and otherwise at the top
 * right. Its actions go to the server if `is_live`. Returns its frame, which has no area if the
 * view shows no panel. */
Rect view_panel(ScreenContext *ctx, Rect bounds, bool is_live);
