/* Keeps the page's address and the window in step. A link, a reload or the Back button leads the
 * window to a place, and each place that the player goes to gets an address, a title and an entry
 * in the browser's history. A place is the server's home, its list of rooms, a room, a game played
 * alone, a replay, a class or one of its games. No address of a class has its code.
 *
 * There is one page, so this module keeps its state to itself. What a reload must not lose is also
 * kept in the tab's storage. */
#pragma once

#include "client/window/app.h"

/* Reads the page's address. Returns the name that the link or this tab gives the player, or NULL.
 */
const char *navigation_init(void);

/* Whether the address is a room's, which nobody enters without a name. */
bool navigation_needs_name(void);

/* Makes a class the place to go to, or the server's home if the code is empty. */
void navigation_set_code(const char *code);

/* Starts a session that goes to the address. A NULL password stands for the last one. */
void navigation_connect(ScreenContext *ctx, const Profile *profile, const char *password);

/* Call this when the browser has changed the address. */
void navigation_follow_address(App *app);

/* Call this after each frame. */
void navigation_update(App *app);
