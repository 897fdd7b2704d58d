/* The cards around the edge of a game, and the dialogs over it. They keep their state in the App's
 * game form. */
#pragma once

#include "client/window/screens/screens.h"

/* Each gives the frame that it took. */
Rect rules_panel(App *app, double width);
/* Its keys go on working, though nothing of the card can be seen or reached. */
Rect hidden_rules_panel(App *app, double width);
Rect folded_rules_panel(App *app, double width); /* only the title, but with the same keys */
Rect title_panel(App *app, double width);        /* one line, with the clock */
Rect score_panel(App *app);
/* The view's own, at the right between two heights. It has no width if there is none. */
Rect view_panel(App *app, double top, double bottom);
/* What is left for the scene between those edges, as shares of the window. */
Rect open_between(const Ui *ui, double left, double top, double right, double bottom);

/* people_panel.c */
Rect people_panel(App *app, double width);

/* chat.c. Gives the frame that it has while nobody types. */
Rect chat_panel(App *app, double width);

/* dialogs.c. Shows the form's dialog, if it has one. */
void game_dialog(App *app);
