/* The dialog of settings, which can lie over any screen. It changes the App's preferences, and
 * keeps the rest of its state in the App's settings form. */
#pragma once

#include "client/window/app.h"

void settings_open(App *app);
void settings_open_keys(App *app);

/* Shows it if it is open. */
void settings_dialog_show(App *app);

/* Its two pages. The first gives true if it has changed anything. */
bool general_settings(App *app, Rect area);
void key_settings(App *app, Rect area);

/* While an action waits for its key, this takes every press. It gives true once it has bound one.
 */
bool take_new_place(App *app);
