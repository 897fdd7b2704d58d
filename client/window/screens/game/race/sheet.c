#include "client/window/screens/game/race/sheet.h"

#include "client/window/screens/game/race/lineup.h"
#include "client/window/screens/game/race/podium.h"

enum { SIDE_WIDTH = 420, MIN_SIDE_WIDTH = 340, BOTTOM_WIDTH = 560, MIN_BOTTOM_HEIGHT = 420 };

static const double SIDE_SHARE = 0.4, BOTTOM_SHARE = 0.6;

Rect race_sheet(RaceUi *state, ScreenContext *ctx, Rect bounds) {
    Ui *ui = ctx->ui;
    if (!race_has_sheet(state)) return (Rect){0};
    bool is_upright = ui_is_upright(ui);
    Rect place;
    if (is_upright) {
        double height = fmax(bounds.height * BOTTOM_SHARE, MIN_BOTTOM_HEIGHT);
        place = rect_cut_bottom(&bounds, fmin(height, bounds.height), 0);
        place = rect_centred(place, fmin(place.width, BOTTOM_WIDTH), place.height);
    } else {
        place = rect_cut_right(&bounds,
                               clamp(bounds.width * SIDE_SHARE, MIN_SIDE_WIDTH, SIDE_WIDTH), 0);
    }
    bool is_lineup = state->layout == LAYOUT_LINEUP;
    Card card = panel_begin(ui, is_lineup ? "line-up" : "podium", place,
                            is_upright ? ANCHOR_BOTTOM : ANCHOR_TOP, PADDING);
    card.rest.y -= GAP;
    if (is_lineup)
        lineup_rows(state, ctx, &card);
    else
        podium_rows(state, ctx, &card);
    return card_end(ui, &card);
}
