/* What works over every screen: the settings, the guide, full screen, screenshots and toasts. They
 * keep their state in the App. */
#pragma once

#include "client/window/app.h"

/* Whether the screen is to be inert. */
bool overlays_cover(const App *app);

/* One goes before the screen in each pass, and the other after it. */
void overlays_take_keys(App *app);
void overlays_show(App *app);

void toast(App *app, const char *text);

/* A paragraph on getting about, for the device that was last used. */
KeyText guide_to_menus(const Ui *ui);
