/* Arranges the cards and buttons around the scene, and tells the view what space they leave. The
 * rules are at the top left, the score and the menu at the top right with other people beneath
 * them, and what the player can do now is at the bottom.
 *
 * A solo game shows at most six controls, apart from those in a panel or a dialog that the player
 * has opened. A control that appears must therefore take the place of another. */
#pragma once

#include "client/window/screens/game/controls/mouse_lock.h"
#include "client/window/screens/game/end_card.h"
#include "client/window/screens/game/people/markers.h"
#include "client/window/screens/game/people/people.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/rules/rules_card.h"
#include "client/window/screens/game/tips.h"
#include "client/window/screens/game/tools/tools.h"

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    RulesCard rules;
    RaceUi race;
    People people;
    Markers markers;
    AssistState assist;
    EndCard end;
    ToolsState tools;
    Tips tips;
    MouseLock mouse_lock;
    uint64_t step_repeat_ms;
    /* These are from the previous pass. A sheet is the view's panel in a narrow window. */
    bool had_tools, had_bottom_panel;
    size_t panel_controls;
} GameCards;

void game_cards_show(GameCards *cards, GameDialogs *dialogs, ScreenContext *ctx);
