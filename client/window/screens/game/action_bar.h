/* The row at the bottom of the game screen: Undo, the view's own buttons and Hint, or the bar that
 * takes their place while the game is paused. */
#pragma once

#include "client/window/screens/game/assist.h"

/* The height of either bar in this window. */
double bar_height(const Ui *ui);

/* Whether the action bar has any button in this game. */
bool action_bar_has_buttons(const ScreenContext *ctx);

/* Both are centred in `row`. While `is_hint_lit`, the Hint button is only a picture. */
void action_bar(AssistState *assist, ScreenContext *ctx, Rect row, bool is_hint_lit);
/* The bar is slim, so that a paused scene can be studied. `repeat_ms` holds the time at which a
 * held Step button repeats, and starts as 0. Without `has_step_button`, the key still steps. */
void pause_bar(ScreenContext *ctx, Rect row, bool has_step_button, uint64_t *repeat_ms);
