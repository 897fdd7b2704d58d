/* Cards, buttons and the like. They keep no state of their own. An `id` names a widget for the
 * focus and the report. */
#pragma once

#include "client/window/ui/ui.h"

/* A card grows to fit what is put into it: cut rows from `rest`, then end it. */
typedef struct {
    Rect rest;
    Rect frame;
    double padding;
    size_t first_shape;
} Card;

Card card_begin(Ui *ui, double x, double y, double width, double padding);
Rect card_row(Card *card, double height);
void card_text(Ui *ui, Card *card, const char *text, TextStyle style);
/* Text that scrolls if it has more rows than the style allows. The caller keeps `first_row` between
 * passes. `id` names it in the report. */
void card_scroll_text(Ui *ui, Card *card, const char *id, const char *text, TextStyle style,
                      size_t *first_row);
/* Gives its whole frame. */
Rect card_end(Ui *ui, Card *card);
/* Gives true if it got no rows. It is then gone, and is not to be ended. */
bool card_drop_if_empty(Ui *ui, const Card *card);

/* A card in the middle of the window, over a veil. What came before should have been inert. */
Card dialog_begin(Ui *ui, double width, double expected_height, const char *title);

typedef struct {
    const char *id, *label;
    bool primary;
    bool dimmed; /* it can still be pressed, so that the server can say why not */
    Bind key;    /* a shortcut, shown on the button; or 0 */
} Button;

/* A stop for the Tab key, ringed while it has the focus. Says whether it has. */
bool focus_ring(Ui *ui, const char *id, Rect box);

/* What a button does, without its looks. */
bool pressable(Ui *ui, const char *id, Rect box);
bool button(Ui *ui, Rect box, Button spec);
/* Gives true if it was changed. */
bool checkbox(Ui *ui, Rect box, const char *id, const char *label, bool *checked);
/* A row of buttons of which one is chosen. Gives true if any was pressed, even that one. */
bool tabs(Ui *ui, Rect row, const Button *choices, size_t count, size_t *chosen);
/* Wide enough for its label and its key. */
double button_width(Ui *ui, Button spec);

/* Light text on a dark pill whose bottom middle is at the point, kept inside the window. */
void tooltip(Ui *ui, double x, double y, const char *text, uint32_t colour, double size);

/* Moves the first shown row of a list by the wheel, Page Up and Page Down, within its length. */
void scroll_rows(Ui *ui, Rect area, size_t *first, size_t shown, size_t count);

/* Cuts as much as it needs, and a gap, off the right of the row. */
void label_at_right(Ui *ui, Rect *row, double gap, const char *text, TextStyle style);
