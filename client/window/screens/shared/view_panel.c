#include "client/window/screens/shared/view_panel.h"

Rect view_panel(ScreenContext *ctx, Rect bounds, bool is_live) {
    Ui *ui = ctx->ui;
    const View *view = ctx->host->view;
    bool is_sheet = ui_is_narrow(ui);
    Rect none = is_sheet ? (Rect){bounds.x, bounds.y + bounds.height, 0, 0}
                         : (Rect){bounds.x + bounds.width, bounds.y, 0, 0};
    if (!view->panel) return none;
    double width = view->panel_width > 0 ? view->panel_width : DEFAULT_PANEL_WIDTH;
    Rect place = is_sheet ? rect_cut_bottom(&bounds, bounds.height / 2, 0)
                          : rect_cut_right(&bounds, width, 0);
    Card card =
        panel_begin(ui, "view panel", place, is_sheet ? ANCHOR_BOTTOM : ANCHOR_TOP, PADDING);
    card.rest.height = place.height - 2 * card.padding;
    card_scroll_begin(ui, &card);
    Message action;
    if (view->panel(ctx->host->self, &ctx->host->frame, ui, &card, &action) && is_live)
        session_command_latest(ctx->session, ui->changed_id, &action);
    return card_drop_if_empty(ui, &card) ? none : card_end(ui, &card);
}
