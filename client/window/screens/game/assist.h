/* Undo, hints, the review, "show me" and the map, for any kind that is played in turns. For other
 * kinds these do nothing. They keep their state in the game form's AssistState. */
#pragma once

#include "client/window/screens/screens.h"

/* Comes first in a pass: it takes in the server's answers, and keeps an open map fresh. */
void assist_update(App *app);

/* Above the bar, and no further left than `left`. Gives their top. */
double assist_buttons(App *app, Rect bar, double left);

/* On the edge of the score's card, if the game is assisted. */
void assist_badge(App *app, Rect score);

/* Until the game is won or lost: a hint, or whatever else help has to say. Gives the height at
 * which there is room beneath it, or 0. */
double assist_banner(App *app, Rect place);

/* Adds the review, and the ways back, to the banner of a game that is over. */
void assist_ending_rows(App *app, Card *card);

/* While it is open, the map takes the place of the rules. Gives its frame. */
Rect assist_map(App *app, double width);

/* Adds a paragraph about the keys. */
void help_keys(App *app, Card *card, TextStyle style);
