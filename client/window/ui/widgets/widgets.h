/* Checkboxes, tabs and other small widgets. They keep no state of their own. This header also
 * brings in the cards and the buttons, which every screen needs. */
#pragma once

#include "client/window/ui/widgets/button.h"
#include "client/window/ui/widgets/card.h"

/* Returns true if it was toggled. */
bool checkbox(Ui *ui, Rect box, const char *id, const char *label, bool *checked);
/* A row of buttons of which one is chosen. Returns true if any was pressed, even the chosen one. */
bool tabs(Ui *ui, Rect row, const Button *choices, size_t count, size_t *chosen);

/* Adds buttons to a card side by side, in as many rows as their labels need, and fills each row.
 * Returns the index of the one that was pressed, or -1. */
int card_buttons(Ui *ui, Card *card, const Button *buttons, size_t count);

/* Cuts the label's width and a gap off the right of the row, and draws the label there. */
void label_at_right(Ui *ui, Rect *row, double gap, const char *text, TextStyle style);
