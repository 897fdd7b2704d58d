/* The puzzle maker's screen, on which a river crossing is put together from menus. It is shown
 * while the context's `shows_maker` is set. The App owns the Maker, which keeps its draft and its
 * history while other screens are shown. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct Maker Maker;

/* Opens the profile's draft, or begins one. It borrows both. Returns NULL if memory runs out. */
Maker *maker_create(ScreenContext *ctx, const Profile *profile);
void maker_destroy(Maker *maker);

/* Call once a frame while it is shown, before the passes. It goes on with the verdict and the
 * pictures, and returns true if there is something new to draw. */
bool maker_update(Maker *maker, Renderer *renderer);
/* Call when a lost graphics context has been restored. */
void maker_drop_pictures(Maker *maker);

/* Returns the scene to draw behind it, which the maker retains. */
Scene *maker_preview(const Maker *maker);

/* It also shows the scene picker, if that is open. */
void maker_show(Maker *maker);
/* Returns a number that differs between its pages. */
unsigned maker_page(const Maker *maker);
