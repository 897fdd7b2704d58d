#include "client/window/screens/game/dialogs/kicks_dialog.h"

#include "client/core/state/kicks.h"

enum { WIDTH = 560 };

void kicks_dialog_open(ScreenContext *ctx) {
    session_command_type(ctx->session, MSG_ASK_KICKS);
}

static void kick_row(ScreenContext *ctx, Card *card, const KickedPerson *person) {
    Ui *ui = ctx->ui;
    Button undo = {.id = FORMAT("unkick %s", person->fingerprint), _("Let back in")};
    const char *name = person->name[0] ? person->name : _("Someone whose name was not kept");
    TextStyle name_style = plain_style(TEXT_BODY, MAX_LINES),
              key_style = dim_style(TEXT_TINY, MAX_LINES);
    double width = card->rest.width - button_width(ui, undo) - GAP;
    Rect row = card_row(card, fmax(ui_measure(ui, name, name_style, width).height +
                                       ui_measure(ui, person->fingerprint, key_style, width).height,
                                   CONTROL_HEIGHT));
    if (!scroll_is_near_view(ui, row)) return;
    Rect text = rect_cut_left(&row, width, GAP);
    text.y += ui_text(ui, text, name, name_style);
    ui_text(ui, text, person->fingerprint, key_style);
    if (button(ui, rect_centred(row, row.width, CONTROL_HEIGHT), undo))
        session_command(ctx->session,
                        &(Message){MSG_UNKICK, .unkick = {bytes_of_text(person->fingerprint)}});
}

bool kicks_dialog(ScreenContext *ctx) {
    Card card = dialog_begin(ctx->ui, (DialogDef){_("Kicked out"), .width = WIDTH});
    KickedPerson person;
    size_t count = 0;
    for (Bytes rows = buffer_bytes(&ctx->room->kicks); kicks_next(&rows, &person); count++)
        kick_row(ctx, &card, &person);
    if (count == 0 && ctx->session->client.pending_commands.count == 0)
        card_long_text(ctx->ui, &card,
                       session_has_error(ctx->session) ? error_text(&ctx->session->error).text
                                                       : _("Nobody is kicked out."),
                       dim_style(TEXT_BODY, 0));
    return dialog_end(ctx->ui, &card);
}
