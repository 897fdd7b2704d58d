/* The pieces of the heads-up display that the game screen, its race panels and the replay screen
 * share. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* The race in the room that is on view, or NULL if that room is not a race. */
const ClientRace *current_race(const ScreenContext *ctx);

/* Shows the view's counters, and the clock if time counts, at the top right of `row`. Returns the
 * frame, which has no area and lies a gap beyond the row if there is nothing to show. */
Rect score_pill(ScreenContext *ctx, Rect row, bool has_counters);

typedef struct {
    bool is_hiding;
    double pointer_x;
    uint64_t focus;
    size_t tab_stops;
} HiddenWidgets;

/* The widgets between these two calls cannot be seen, clicked or focused, but their keys work. */
HiddenWidgets hide_widgets_if(Ui *ui, bool hides);
void show_widgets_again(Ui *ui, HiddenWidgets hidden);

/* The space that is left for the scene between those edges, in fractions of the window. */
Rect open_space_between(const Ui *ui, double left, double top, double right, double bottom);
