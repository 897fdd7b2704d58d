/* The bar beneath a pupil's game that someone else is watching. It says whose board that is, and
 * gives a teacher the way back, a hint to send, and a way to show the board to the class. These
 * functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum { WATCH_NOTHING, WATCH_GO_BACK, WATCH_SEND_HINT } WatchChoice;

/* Shows the bar at the bottom of `bounds`. Returns its frame, which has no area in any other game.
 */
Rect watch_bar(ScreenContext *ctx, Rect bounds, WatchChoice *choice);

/* A teacher's button that starts or stops showing a board or a replay, and its action. */
Button show_work_button(const ClientSession *session, ClassGameId work, bool is_replay);
void toggle_shown_work(ClientSession *session, ClassGameId work, bool is_replay);
