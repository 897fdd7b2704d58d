/* What a game says over its scene: how it ended, that it is paused, and what has gone wrong. They
 * keep their state in the App. */
#pragma once

#include "client/window/screens/screens.h"

enum { BANNER_WIDTH = 440, PAUSE_BAR_HEIGHT = 50 };

/* Those that apply, one beneath another from the top of the place. */
void banners_show(App *app, Rect place);

/* It is slim, so that a paused scene can be studied and stepped through. */
void pause_bar(App *app, Rect place);
