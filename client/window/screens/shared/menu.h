/* The stateless parts of the screens outside a game: cards, headings, fields, buttons and lists. */
#pragma once

#include "client/window/screens/shared/context.h"

enum { START_WIDTH = 384 };

/* Begins a card at the left of the window, so that the backdrop shows beside it. */
Card menu_begin(Ui *ui, double width, double expected_height);
void menu_heading(Ui *ui, Card *card, const char *heading, const char *subheading);

/* Adds a field's label, and returns the box for the field beneath it. */
Rect menu_field_box(Ui *ui, Card *card, const char *label);
/* Adds a labelled field. Returns true when Enter is pressed in it. */
bool menu_field(Ui *ui, Card *card, const char *label, TextField *field, TextFieldDef spec);

/* Shows the session's error, if it has one. */
void menu_error(ScreenContext *ctx, Card *card);

typedef enum { MENU_NEITHER, MENU_FORWARD, MENU_BACK } MenuChoice;

/* Adds a main button and a back button. Escape presses the back button. */
MenuChoice menu_buttons(Ui *ui, Card *card, Button forward, const char *back);

/* Begins a card for a scrolling list of two-line rows, and sets `shown` to the number that fit when
 * the rest of the card takes `other_height`. The functions below fill the list. */
Card menu_begin_list(Ui *ui, double width, size_t count, double other_height, size_t *shown);
void menu_scroll(Ui *ui, const Card *card, size_t *first, size_t shown, size_t count);
/* Adds a row and returns its inside. Cut any buttons off that, and then call menu_row_text. */
Rect menu_row(Ui *ui, Card *card);
void menu_row_text(Ui *ui, Rect inner, const char *title, const char *details);
void menu_empty_row(Ui *ui, Card *card, const char *text);

/* The name in the name's field, or a default if that is empty. */
const char *player_name(const ScreenContext *ctx);
/* Unless the field holds a valid name, this sets the session's error and focuses the field. */
bool check_player_name(ScreenContext *ctx);
