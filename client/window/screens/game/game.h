/* The screen that is shown inside a room. In each pass it shows the cards, gives the view the input
 * that they did not use, and then shows the dialogs. */
#pragma once

#include "client/window/screens/game/game_cards.h"

/* A plain value. */
typedef struct {
    GameDialogs dialogs;
    GameCards cards;
} GameScreen;

/* Call when the screen comes into view, and for each game of a class. */
void game_screen_enter(GameScreen *screen, const ScreenContext *ctx);

void game_screen_show(GameScreen *screen, ScreenContext *ctx);
void game_screen_close_dialog(GameScreen *screen);

/* For a request from outside the screen. Returns true if it has opened a confirmation. It does not
 * if nothing would be lost, or if that confirmation is open already. */
bool game_screen_ask_to_exit(GameScreen *screen, ScreenContext *ctx, GameExit exit);

/* A number that changes with the layout and the open dialog. */
unsigned game_screen_page(const GameScreen *screen);
