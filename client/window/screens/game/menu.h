/* The menu that Escape opens over a game. It keeps its state in the App's game form. */
#pragma once

#include "client/window/app.h"

/* A game that is played alone waits while the menu, or anything reached from it, is open. */
void game_menu_open(App *app);
/* Call after the dialogs, in each pass. */
void game_menu_follow(App *app);

/* Asks first, in the middle of a round. */
void game_ask_to_leave(App *app);

/* The caller ends the card. */
Card game_menu_dialog(App *app);
