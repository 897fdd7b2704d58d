/* The dialog of settings, which can lie over any screen. It changes the App's preferences, and
 * keeps the rest of its state in the App's settings form. */
#pragma once

#include "client/window/app.h"

void settings_open(App *app);
void settings_open_keys(App *app);

/* Shows it if it is open. */
void settings_dialog(App *app);

/* Its two pages. Each gives true if it has changed anything. */
bool general_settings(App *app, Rect area);
bool key_settings(App *app, Rect area);
