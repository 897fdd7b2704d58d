#include "client/window/screens/game/people/knocks.h"

#include "client/core/text/events.h"

const ClientKnock *knocks_next(const ScreenContext *ctx) {
    const ClientKnocks *knocks = &ctx->room->knocks;
    for (size_t i = 0; i < knocks->count; i++)
        if (!dismissed_knocks_has(&ctx->session->dismissed_knocks, &knocks->items[i]))
            return &knocks->items[i];
    return NULL;
}

static void admit(ScreenContext *ctx, const ClientKnock *knock) {
    session_command(ctx->session,
                    &(Message){MSG_ADMIT, .admit = {bytes_of_text(knock->fingerprint)}});
}

/* The narrator reads a knock from the feed, so its text is kept out of the section for news. */
void knock_banner_rows(ScreenContext *ctx, Card *card, const ClientKnock *knock) {
    Ui *ui = ctx->ui;
    ui->section = SECTION_OTHER;
    Buffer sentence = {0};
    describe_knock(knock, &sentence);
    card_scroll_begin(ui, card);
    card_long_text(ui, card, buffer_text(&sentence), bold_style(TEXT_BODY, COLOUR_TEXT));
    buffer_free(&sentence);
    card_row(card, 0);
    const Button answers[] = {{"admit", _("Let in"), .primary = true},
                              {.id = "not now", _("Not now")}};
    int pressed = card_buttons(ui, card, answers, COUNT_OF(answers));
    if (pressed == 0) admit(ctx, knock);
    if (pressed == 1) dismissed_knocks_add(&ctx->session->dismissed_knocks, knock);
}

static void knock_row(ScreenContext *ctx, Card *card, const ClientKnock *knock) {
    Ui *ui = ctx->ui;
    Buffer person = {0};
    client_knock_describe(knock, &person);
    Button let_in = {FORMAT("admit %s", knock->fingerprint), _("Let in"),
                     .spoken = FORMAT(_("Let %s in"), buffer_text(&person))};
    TextStyle style = {TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES};
    double width = card->rest.width - button_width(ui, let_in) - 2 * GAP;
    double height = ui_measure(ui, buffer_text(&person), style, width).height;
    Rect row = card_row(card, fmax(height, CONTROL_HEIGHT));
    if (scroll_is_near_view(ui, row)) {
        rect_cut_left(&row, 0, GAP);
        ui_label(ui, rect_cut_left(&row, width, GAP), buffer_text(&person), style);
        if (button(ui, rect_centred(row, row.width, CONTROL_HEIGHT), let_in)) admit(ctx, knock);
    }
    buffer_free(&person);
}

void knock_list_rows(ScreenContext *ctx, Card *card) {
    const ClientKnocks *knocks = &ctx->room->knocks;
    if (knocks->count == 0) return;
    card_text(ctx->ui, card, _("Knocking"), bold_style(TEXT_SMALL, COLOUR_DIM));
    for (size_t i = 0; i < knocks->count; i++) knock_row(ctx, card, &knocks->items[i]);
    card_text(ctx->ui, card, _("In the room"), bold_style(TEXT_SMALL, COLOUR_DIM));
}
