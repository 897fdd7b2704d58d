#include "client/window/screens/game/banners.h"

#include "client/window/dialogs/scene_errors.h"
#include "client/window/screens/game/people/knocks.h"

enum { WIDTH = 440 };

static void reconnecting_rows(ScreenContext *ctx, Card *card) {
    card_text(ctx->ui, card, _("Reconnecting…"), heading_style(TEXT_HEADING, COLOUR_TEXT));
    card_scroll_begin(ctx->ui, card);
    card_long_text(ctx->ui, card, error_text(&ctx->session->client.error).text,
                   dim_style(TEXT_SMALL, 0));
}

static void notice_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    card->rest.y -= GAP;
    Rect heading = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
    Button dismiss = {.id = "dismiss", _("OK")};
    bool is_read = button(ui, rect_cut_right(&heading, button_width(ui, dismiss), GAP), dismiss);
    if (ctx->session->classes.is_notice_a_hint)
        ui_label(ui, heading, _("A hint from your teacher:"),
                 heading_style(TEXT_BODY, COLOUR_ACCENT));
    else
        ui_label(ui, heading, _("Please note"), heading_style(TEXT_HEADING, COLOUR_BAD));
    card_scroll_begin(ui, card);
    card_long_text(ui, card, ctx->session->notice, plain_style(TEXT_BODY, 0));
    if (is_read || ui_key(ui, KEY_ESCAPE)) ctx->session->notice[0] = 0;
}

static void scene_error_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    scene_errors_show(ui, card, ctx->watcher, ui->height / 6);
    card_text(ui, card, _("You are playing its last good version."), dim_style(TEXT_SMALL, 2));
}

Rect banner_show(ScreenContext *ctx, Rect bounds) {
    Ui *ui = ctx->ui;
    bool is_reconnecting = ctx->session->client.phase == CLIENT_RECONNECTING;
    bool has_scene_errors = ctx->watcher->is_in_room && ctx->watcher->errors.count > 0;
    const ClientKnock *knock = knocks_next(ctx);
    if (!is_reconnecting && !ctx->session->notice[0] && !has_scene_errors && !knock)
        return (Rect){0};
    ui->section = SECTION_NEWS;
    Card card =
        panel_begin(ui, "banner", rect_centred(bounds, fmin(WIDTH, bounds.width), bounds.height),
                    ANCHOR_TOP, PADDING);
    if (is_reconnecting)
        reconnecting_rows(ctx, &card);
    else if (ctx->session->notice[0])
        notice_rows(ctx, &card);
    else if (knock)
        knock_banner_rows(ctx, &card, knock);
    else
        scene_error_rows(ctx, &card);
    ui->section = SECTION_OTHER;
    return card_end(ui, &card);
}
