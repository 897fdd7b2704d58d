/* The cards that say what needs attention, for as long as it lasts: a lost connection, a notice
 * from the server, a knock, or the errors in a scene file that is being edited. They keep no state.
 */
#pragma once

#include "client/window/screens/shared/context.h"

/* Shows the most urgent banner at the top centre of `bounds`. Returns its frame, which has no area
 * if there is none. */
Rect banner_show(ScreenContext *ctx, Rect bounds);
