#include "client/window/screens/shared/home.h"

bool home_rows(ScreenContext *ctx, Card *card, const char *play_label) {
    Ui *ui = ctx->ui;
    card->rest.y -= 12;
    card_text(ui, card, "Ferry", heading_style(TEXT_TITLE, COLOUR_ACCENT));
    card_text(ui, card,
              _("Cross rivers, roll, launch and orbit: puzzles to play alone, or together."),
              dim_style(TEXT_BODY, 2));
    card_row(card, GAP);
    bool plays = settings_dialog_name_field(&ctx->overlays->dialog,
                                            menu_field_box(ui, card, _("Your name")), "name");
    menu_error(ctx, card);
    card_row(card, 0);
    Rect row = card_row(card, 50);
    plays |= button(ui, rect_cut_left(&row, 160, GAP),
                    (Button){"play here", play_label, .primary = true});
    if (button(ui, row, (Button){.id = "scenes", _("Choose a scene")}) &&
        !scene_picker_open(ctx->picker, ""))
        scene_picker_close(ctx->picker);
    return plays;
}

void home_buttons(ScreenContext *ctx, Rect *row) {
    if (button(ctx->ui, rect_cut_left(row, 96, 6), (Button){"help", _("Help"), .key = BIND_HELP}))
        ctx->overlays->shows_guide = true;
    if (button(ctx->ui, rect_cut_left(row, 120, 6),
               (Button){"settings", _("Settings"), .key = BIND_SETTINGS}))
        overlays_open_settings(ctx->overlays, SETTINGS_GENERAL);
}
