/* The window's screens, a file for each. A screen describes itself once a pass, and acts on what
 * was pressed. Its form in the App is all that it remembers. */
#pragma once

#include "client/window/app.h"
#include "client/window/ui/widgets.h"

/* These are called when their screen comes into view. */
void start_screen_show(App *app);
void rooms_screen_show(App *app);

/* Each turns to its page that has the chooser. */
void start_screen_offer_scenes(App *app);
void rooms_screen_offer_room(App *app);

void start_screen(App *app);
void connecting_screen(App *app);
void rooms_screen(App *app);
void game_screen(App *app);
