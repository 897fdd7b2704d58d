/* The stateless parts of the screens outside a game: a card over the river, its fields and the rows
 * of its lists. A Menu is a plain value that lasts for one pass. */
#pragma once

#include "client/window/screens/shared/context.h"

enum { MENU_WIDTH = 420, LIST_WIDTH = 520 };

/* Begins a panel within `bounds`. Ending it gives the backdrop the rest of them. */
Card menu_card_begin(Ui *ui, const char *id, Rect bounds, double width);
void menu_card_end(ScreenContext *ctx, Card *card);

typedef struct {
    const char *title;
    const char *note; /* a sentence under the title, unless an error takes its place; or NULL */
    const char *back; /* names the arrow beside the title, which Escape presses; NULL for none */
    double width;     /* 0 for MENU_WIDTH */
    bool hides_error; /* the page explains the session's error in its own words */
} MenuDef;

typedef struct {
    Card card;
    bool has_back, goes_back;
    bool scrolls_whole; /* The window is so low that the title and the main button scroll too. */
} Menu;

typedef enum { MENU_NEITHER, MENU_FORWARD, MENU_BACK } MenuChoice;

/* Begins a page with a title and the session's error. The rows that the caller adds scroll. */
Menu menu_begin(ScreenContext *ctx, MenuDef def);
/* Adds the button that stays at the bottom, unless its id is NULL. */
MenuChoice menu_end(ScreenContext *ctx, Menu *menu, Button forward);

/* Adds a label, and returns the box for the control beneath it. */
Rect menu_field_box(Ui *ui, Card *card, const char *label);
/* These add a labelled field, and return true when Enter is pressed in it. */
bool menu_field(Ui *ui, Card *card, const char *label, TextField *field, TextFieldDef spec);
bool menu_name_field(ScreenContext *ctx, Card *card);

/* Adds a sentence on a tint of its colour. A screen reader speaks it as it appears. */
void menu_notice(Ui *ui, Card *card, const char *text, uint32_t colour);
/* The same, for the session's error if it has one. */
void menu_error(ScreenContext *ctx, Card *card);

typedef struct {
    const char *title, *subtitle, *details;
} RowText;

/* Adds a row of a list, and returns a box of `buttons_width` at its right. */
Rect menu_row(Ui *ui, Card *card, RowText row_text, double buttons_width);
/* A long list ends early once this is true. It then has added room for the remaining rows. */
bool menu_skip_rows(const Ui *ui, Card *card, size_t index, size_t count);
void menu_empty_row(Ui *ui, Card *card, const char *text);

/* The name in the name's field, or a default if that is empty. */
const char *player_name(const ScreenContext *ctx);
/* Unless the field holds a valid name, this sets the session's error and focuses the field. */
bool check_player_name(ScreenContext *ctx);
/* Shows a page that asks for nothing but the name. `back` is as in MenuDef. */
MenuChoice name_page(ScreenContext *ctx, const char *back);
