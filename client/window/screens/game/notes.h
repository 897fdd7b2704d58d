/* The one small card that speaks to the player during a game. It shows an error, or else a hint or
 * other news of an assist, or else a tip. These functions keep no state. */
#pragma once

#include "client/window/screens/game/assist.h"

/* The card is centred across `bounds`, at its top or its bottom. */
typedef struct {
    Rect bounds;
    Anchor anchor;
} NotePlace;

/* Each returns the card's frame, which has no area if there is nothing to show. */
Rect error_note(ScreenContext *ctx, NotePlace place);
Rect assist_note(AssistState *assist, ScreenContext *ctx, NotePlace place);
/* The text may be NULL, and may have {names} for keys. */
Rect tip_note(Ui *ui, const char *text, NotePlace place);

/* Whether assist_note has a button, which then stands in for the Hint button. */
bool assist_note_has_button(const ScreenContext *ctx);

/* Shows a recent error over everything else, for when a dialog is open. */
void error_over_dialog(ScreenContext *ctx);
