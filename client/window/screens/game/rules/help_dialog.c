#include "client/window/screens/game/rules/help_dialog.h"

#include "client/window/screens/game/rules/rule_rows.h"
#include "client/window/screens/game/rules/story.h"

enum { WIDTH = 540, PICTURE = 44, SMALL_PICTURE = 32 };

static void heading(Ui *ui, Card *card, const char *text) {
    card_row(card, 0);
    card_text(ui, card, text, heading_style(TEXT_SMALL, COLOUR_ACCENT));
}

static void controls_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const char *controls = view_controls(ctx->host->view, ui->device);
    if (controls[0]) {
        heading(ui, card, _("How to play"));
        card_long_text(ui, card, WITH_KEYS(ui, controls), plain_style(TEXT_BODY, 0));
    }
    if (ui->device == DEVICE_TOUCH) return;
    Button keys = {"all keys", _("Keys and buttons"), .look = LOOK_QUIET};
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (button(ui, rect_centred(row, button_width(ui, keys), row.height), keys))
        overlays_open_settings(ctx->overlays, SETTINGS_KEYS);
}

bool help_dialog(ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    Buffer title = scene_title(scene), story = scene_story(scene);
    Card card = dialog_begin(ui, (DialogDef){buffer_text(&title), WIDTH, .id = "help"});
    card_long_text(ui, &card, buffer_text(&story), dim_style(TEXT_BODY, 0));
    buffer_free(&title);
    buffer_free(&story);
    heading(ui, &card, _("Rules"));
    RuleList rules = current_rules(ctx);
    rule_rows(ctx, &card, &rules,
              (RuleRowsDef){TEXT_BODY, ui_is_small(ui) ? SMALL_PICTURE : PICTURE, GAP,
                            .has_details = true});
    rule_list_free(&rules);
    controls_rows(ctx, &card);
    return dialog_end(ui, &card) || ui_command(ui, BIND_HELP);
}
