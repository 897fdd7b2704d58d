/* The gallery: a tile for each listed scene, in rows that scroll, under a tab for each kind. It
 * keeps its state in the App's chooser form. */
#pragma once

#include "client/window/app.h"

/* Fills the area. Gives the scene that was chosen, or NULL. */
const ListedScene *scene_grid_show(App *app, Rect area, const RoomList *listing);

/* The id of the scene that the keys are at, or else of the current one. */
const char *scene_grid_focused_id(const App *app, const RoomList *listing);
