/* The card at the end of a game. It has one result, the stars of a win, and one main button. */
#pragma once

#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/dialogs/dialogs.h"
#include "client/window/session/stars.h"

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    Rating rating;
    bool is_shown;  /* the game is over, and its end has been acted out */
    uint64_t focus; /* the button that the card gave the focus to, or 0 */
} EndCard;

/* Call early in each pass, after assist_update. */
void end_card_update(EndCard *end, const AssistState *assist, ScreenContext *ctx);

/* Shows the card at the bottom centre of `bounds`. Its keys work as soon as the game is over.
 * Returns its frame, which has no area unless it is shown. */
Rect end_card_show(EndCard *end, AssistState *assist, GameDialogs *dialogs, ScreenContext *ctx,
                   Rect bounds);
