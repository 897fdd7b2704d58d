/* A dialog of scenes, in their listed order, under a heading for each run of one kind. It keeps its
 * state in the App's chooser form. While it is open, what lies behind it should be inert. */
#pragma once

#include "client/window/screens/screens.h"

/* The keys begin at the scene with this id. */
void chooser_open(App *app, const char *id);

/* Shows it if it is open. Gives the scene that was chosen, or NULL. */
const ListedScene *chooser_dialog(App *app, const Listing *listing);

/* The count of scenes if none has that id. */
size_t listed_index(const Listing *listing, const char *id);
