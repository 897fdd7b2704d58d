#include "client/window/screens/shared/view_panel.h"

#include "client/window/views/base/panel_rows.h"

Rect view_panel(ScreenContext *ctx, Rect bounds, bool is_live) {
    Ui *ui = ctx->ui;
    const View *view = ctx->host->view;
    if (!view->panel) return (Rect){0};
    Card card = side_panel_begin(ui, "view panel", bounds, PANEL_AT_RIGHT, DEFAULT_PANEL_WIDTH);
    Message action;
    if (view->panel(ctx->host->self, &ctx->host->frame, ui, &card, &action) && is_live)
        session_command_latest(ctx->session, ui->changed_id, &action);
    return card_drop_if_empty(ui, &card) ? (Rect){0} : card_end(ui, &card);
}
