/* Shows a locked room's owner who is knocking, and lets them in. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Returns the oldest knock that the owner has not put off, or NULL. A new knock therefore never
 * takes the place of the one that the owner is about to answer. */
const ClientKnock *knocks_next(const ScreenContext *ctx);

/* Fills a banner with that knock, and the buttons that answer it. */
void knock_banner_rows(ScreenContext *ctx, Card *card, const ClientKnock *knock);

/* Adds a row for every knock to a dialog. */
void knock_list_rows(ScreenContext *ctx, Card *card);
