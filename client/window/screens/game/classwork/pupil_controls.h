/* What a pupil has beside their own game of a class: the round's clock, and a hand to raise. These
 * functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Whether the room is the user's own game of a class. */
bool is_own_class_game(const ClientRoom *room);

/* The assignment of the class's game that the client has joined, or NULL. */
const Assignment *joined_assignment(const Client *client);

/* The button that raises or lowers the pupil's hand, and its action. */
Button hand_button(const ClientSession *session);
void toggle_hand(ClientSession *session);

/* Shows both at the top right of `bounds`. Returns their frame, which has no area in any other
 * game. */
Rect pupil_controls(ScreenContext *ctx, Rect bounds);
