/* Lays out a view's few buttons in the bar at the bottom of the game screen. It keeps no state. */
#pragma once

#include "client/window/ui/widgets/button.h"

enum { MAX_BAR_BUTTONS = 4 };

/* Shows up to MAX_BAR_BUTTONS raised buttons in the middle of the bar. If they do not fit, those
 * that have an icon show only that. Returns the index of the one that was pressed, or -1. */
int button_bar(Ui *ui, Rect bar, const Button *buttons, size_t count);
