/* The maker's pages about the whole puzzle: its boat and river, its story, and the ways to share
 * it. Each adds its rows to the maker's form. */
#pragma once

#include "client/window/screens/maker/state.h"

void boat_page_show(Maker *maker);
void story_page_show(Maker *maker);
void share_page_show(Maker *maker);

/* Leaves the maker, so that another screen can put the puzzle to that use. If it cannot be played,
 * the maker stays and says why. */
void maker_hand_over(Maker *maker, MadeUse use);

/* Saves a new file in the user's documents, or downloads it, and says what happened. */
void maker_save_file(Maker *maker, const char *stem, Bytes content);
