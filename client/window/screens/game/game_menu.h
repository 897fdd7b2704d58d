/* The game's menu, which holds everything that is rarely used. It lists only what applies, but the
 * keys of all its items work while it is closed. It keeps no state of its own. */
#pragma once

#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/dialogs/dialogs.h"
#include "client/window/screens/game/tools/tools.h"

/* The parts of the game screen that the items act on. They are borrowed for one call. */
typedef struct {
    GameDialogs *dialogs;
    AssistState *assist;
    ToolsState *tools;
} GameMenu;

void game_menu_open(GameDialogs *dialogs, Ui *ui);

/* Shows the menu or its page of tools, if either is the open dialog. */
void game_menu_show(GameMenu menu, ScreenContext *ctx);

/* Call after the screen's other widgets, which may have their own use for a key. */
void game_menu_handle_keys(GameMenu menu, ScreenContext *ctx);
