/* The cursor of a game that is looked at with the mouse: when it is locked and freed, and what the
 * screen says about that. Its state is in the App's game form. */
#pragma once

#include "client/window/screens/screens.h"

/* Last in the pass, when it is known what else wants the pointer. */
void mouse_lock_update(App *app);

/* Whether the cards should make way for the scene. Their keys still work. */
bool mouse_lock_hides_hud(const App *app);

/* Says how to free the cursor, or to lock it again, just above a point. */
void mouse_lock_prompt(App *app, double x, double y);
