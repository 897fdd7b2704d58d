/* The parts that the screens outside a game are made of. They keep no state. */
#pragma once

#include "client/window/screens/screens.h"

enum { START_WIDTH = 384 };

/* A card at the left, with the river showing beside it. */
Card menu_begin(Ui *ui, double width, double expected_height);
void menu_heading(Ui *ui, Card *card, const char *heading, const char *beneath);

/* Gives true when Enter is pressed in it. */
bool menu_field(Ui *ui, Card *card, const char *label, TextField *field, TextFieldDef spec);

/* Shows the visit's problem, if it has one. */
void menu_problem(App *app, Card *card);

typedef enum { MENU_NEITHER, MENU_FORWARD, MENU_BACK } MenuChoice;

/* A main button beside Back, for which Escape also stands. */
MenuChoice menu_buttons(Ui *ui, Card *card, Button forward, const char *back);

/* A list of two-line rows. `beside` is the height that the rest of the card needs. */
enum { MENU_ROW = 58 };
size_t menu_rows_shown(const Ui *ui, size_t count, double beside);
void menu_scroll(Ui *ui, const Card *card, size_t *first, size_t shown, size_t count);
/* Gives the inside of a new row: cut its buttons off that, and give the rest to menu_row_text. */
Rect menu_row(Ui *ui, Card *card);
void menu_row_text(Ui *ui, Rect inner, const char *title, const char *details);
void menu_empty_row(Ui *ui, Card *card, const char *text);
