/* The maker's pages about figures: the list of the cast, the ready figures, and one role's numbers
 * and looks. Each adds its rows to the maker's form. */
#pragma once

#include "client/window/screens/maker/state.h"

void cast_page_show(Maker *maker);
void add_figures_page_show(Maker *maker);
void figure_page_show(Maker *maker);

/* Call once a frame, before the passes. While the ready figures are shown, it renders a few of
 * their pictures. Returns true if it did. */
bool ready_portraits_render(Maker *maker, Renderer *renderer);
void ready_portraits_free(Maker *maker);
