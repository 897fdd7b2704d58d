/* Cards, which hold rows of text and widgets, and the panels and dialogs that are made of them. A
 * Card is a plain value that lasts for one pass. */
#pragma once

#include "client/window/ui/widgets/icons.h"
#include "client/window/ui/widgets/scroll.h"

typedef struct {
    Rect rest; /* Cut rows from its top. */
    Rect frame;
    double padding;
    size_t first_shape;
    ScrollState *state; /* only a panel has one */
    double max_height;
    ScrollArea scroll;    /* its state is set between card_scroll_begin and card_scroll_end */
    double scroll_top;    /* where the rows that scroll begin */
    double scroll_height; /* of the part that scrolls, as it is seen */
    Rect picture;         /* the square that a dialog has left free, if it was asked to */
    bool was_closed;      /* a dialog's close button has been pressed */
} Card;

/* A card grows down from a point to fit its contents, without a limit. */
Card card_begin(Ui *ui, double x, double y, double width, double padding);
Rect card_row(Card *card, double height);
void card_text(Ui *ui, Card *card, const char *text, TextStyle style);
/* Text of any length, in a part of a panel that scrolls. */
void card_long_text(Ui *ui, Card *card, const char *text, TextStyle style);
/* The same as card_text, with an icon at its left. */
void card_icon_text(Ui *ui, Card *card, Icon icon, const char *text, TextStyle style);
/* Returns the card's whole frame. */
Rect card_end(Ui *ui, Card *card);
/* Removes the card and returns true if it has no rows. Do not call card_end after that. */
bool card_drop_if_empty(Ui *ui, Card *card);

typedef enum { ANCHOR_TOP, ANCHOR_MIDDLE, ANCHOR_BOTTOM } Anchor;

/* A panel is a card that is as wide as `bounds`, and as high as its contents. The rows between
 * card_scroll_begin and card_scroll_end scroll if the panel would not fit in `bounds` otherwise.
 * card_end also ends the scrolling part. */
Card panel_begin(Ui *ui, const char *id, Rect bounds, Anchor anchor, double padding);
void card_scroll_begin(Ui *ui, Card *card);
void card_scroll_end(Ui *ui, Card *card);

typedef struct {
    const char *title;
    double width;        /* reduced if the window is narrower */
    bool is_question;    /* it has no close button, because its own buttons answer it */
    bool has_fixed_rows; /* the caller adds rows, and then calls card_scroll_begin */
    bool keeps_its_top;  /* it starts at the top of the window, so a change of page moves nothing */
    const char *id;      /* where one title has several pages, this tells them apart */
    double picture_size; /* of a square to leave free at the left, which sets the dialog's height */
} DialogDef;

/* The space between a dialog's edge and its contents. */
double dialog_padding(const Ui *ui);

/* Begins a centred panel over a dimmed window. Set `is_disabled` for the widgets behind it. */
Card dialog_begin(Ui *ui, DialogDef def);
/* Ends the card. Returns true if the close button or Escape was pressed. */
bool dialog_end(Ui *ui, Card *card);
