/* The screen that is shown inside a room. It lays out the panels, banners and dialogs around the
 * view of the game, and sends the player's input to the session. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct GameScreen GameScreen;

/* Returns NULL if memory runs out. */
GameScreen *game_screen_create(void);
void game_screen_destroy(GameScreen *screen);

/* Call when the screen comes into view. It resets all of its state. */
void game_screen_enter(GameScreen *screen);

void game_screen_show(GameScreen *screen, ScreenContext *ctx);
void game_screen_close_dialog(GameScreen *screen);

/* A number that changes with the layout and the open dialog. */
unsigned game_screen_page(const GameScreen *screen);
