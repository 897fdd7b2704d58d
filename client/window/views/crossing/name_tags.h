/* Draws what labels each figure: the size of its group, its badge, its name, weight and pace, its
 * number in a sum, and its number key. A label that finds no free space is left out. It keeps no
 * state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

void name_tags_draw(const CrossingView *view, const CrossingState *crossing, Ui *ui);
void name_tags_draw_keys(const CrossingView *view, const CrossingState *crossing, Ui *ui);
