/* One scene in the gallery: its picture, what it is, how hard, and how you have done. */
#pragma once

#include "client/window/app.h"

/* What a tile needs beneath its picture. */
enum { TILE_WORDS_HEIGHT = 90 };

/* Gives true if it was pressed. */
bool scene_tile(App *app, Rect box, const char *id, const ListedScene *listed, bool is_current);
