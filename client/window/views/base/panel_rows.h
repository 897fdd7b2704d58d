/* The place and the rows that the panels of the views and of the tools have in common. These
 * functions keep no state. */
#pragma once

#include "client/window/ui/widgets/widgets.h"

typedef enum { PANEL_AT_LEFT, PANEL_AT_RIGHT } PanelSide;

/* Begins a panel at the top of one side of `bounds`. In a narrow window it is a sheet along the
 * bottom instead, which leaves the upper part of `bounds` to the scene. */
Card side_panel_begin(Ui *ui, const char *id, Rect bounds, PanelSide side, double width);

/* Adds a title and a button with the id `close_id`. Returns true if the button was pressed. */
bool panel_title(Ui *ui, Card *card, const char *title, const char *close_id);
/* Begins a view's panel with its title, and makes the rows that follow scroll. The close button
 * clears `is_open`, and so does Escape while nothing has the focus. */
void panel_heading(Ui *ui, Card *card, const char *title, bool *is_open);

/* Adds a name at the left and its value at the right, and returns the row. `indent` is left free
 * before the name. */
Rect panel_reading(Ui *ui, Card *card, double indent, const char *name, const char *value);
/* Adds a few sentences that explain the rows above or below them. */
void panel_note(Ui *ui, Card *card, const char *text);
/* Adds a thin line between two groups of rows. */
void panel_divider(Ui *ui, Card *card);
