/* Cards, buttons and other widgets. They keep no state of their own. An `id` names a widget for the
 * keyboard focus and for the report. */
#pragma once

#include "client/window/ui/ui.h"

/* A panel that grows to fit its contents. Cut rows from `rest`, and then call card_end. */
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
/* Returns the card's whole frame. */
Rect card_end(Ui *ui, Card *card);
/* Removes the card and returns true if it has no rows. Do not call card_end after that. */
bool card_drop_if_empty(Ui *ui, const Card *card);

/* Begins a centred card over a dimmed window. Set `is_disabled` for the widgets behind it. */
Card dialog_begin(Ui *ui, double width, double expected_height, const char *title);

typedef struct {
    const char *id, *label;
    bool primary;
    bool dimmed;        /* It can still be pressed, so that the server can explain its refusal. */
    bool is_chosen;     /* among several that exclude each other */
    Bind key;           /* a shortcut that is shown on the button, or 0 */
    const char *spoken; /* what a screen reader says in place of the label, or NULL */
} Button;

/* Like ui_focusable, but it also draws a ring while the widget has the focus. */
bool focus_ring(Ui *ui, Widget control);

/* Behaves like a button, but draws only the focus ring. */
bool pressable(Ui *ui, const char *id, Rect box);
/* Offers a screen reader something that others click, such as a figure. It leaves clicks to the
 * caller. Without a label, it is named by the texts that lie on it. */
bool accessible_button(Ui *ui, const char *id, const char *label, Rect box);
bool button(Ui *ui, Rect box, Button spec);
/* Returns true if it was toggled. */
bool checkbox(Ui *ui, Rect box, const char *id, const char *label, bool *checked);
/* A row of buttons of which one is chosen. Returns true if any was pressed, even the chosen one. */
bool tabs(Ui *ui, Rect row, const Button *choices, size_t count, size_t *chosen);
/* Returns the width that its label and key need. */
double button_width(Ui *ui, Button spec);

/* Draws a rounded label whose bottom centre is at the point, kept inside the window. */
void tooltip(Ui *ui, double x, double y, const char *text, uint32_t colour, double size);

/* Scrolls a list with the wheel, Page Up and Page Down, and draws its scroll bar. */
void scroll_rows(Ui *ui, Rect area, size_t *first, size_t shown, size_t count);

/* Cuts the label's width and a gap off the right of the row, and draws the label there. */
void label_at_right(Ui *ui, Rect *row, double gap, const char *text, TextStyle style);
