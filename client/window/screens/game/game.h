/* The screen that is shown inside a room. It lays out the panels, banners and dialogs around the
 * view of the game, and sends the player's input to the session. */
#pragma once

#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/controls/mouse_lock.h"
#include "client/window/screens/game/dialogs/dialogs.h"
#include "client/window/screens/game/people/chat.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/tips.h"
#include "client/window/screens/game/tools/tools.h"

/* A plain value, which is set to all zeroes whenever the screen comes into view. */
typedef struct {
    GameDialogs dialogs;
    RaceUi race;
    AssistState assist;
    ToolsState tools;
    ChatPanel chat;
    Tips tips;
    MouseLock mouse_lock;
    uint64_t step_repeat_ms;
    size_t first_player_row, first_rules_row;
} GameScreen;

void game_screen_show(GameScreen *screen, ScreenContext *ctx);
void game_screen_close_dialog(GameScreen *screen);

/* For a request from outside the screen. Returns true if it has opened a confirmation. It does not
 * if nothing would be lost, or if that confirmation is open already. */
bool game_screen_ask_to_exit(GameScreen *screen, ScreenContext *ctx, GameExit exit);

/* A number that changes with the layout and the open dialog. */
unsigned game_screen_page(const GameScreen *screen);
