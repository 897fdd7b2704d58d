#include "client/window/screens/game/dialogs/kicks_dialog.h"

#include "client/core/state/kicks.h"

enum { WIDTH = 560, HEIGHT_AROUND_ROWS = 160, ROW = 36, MAX_SHOWN_ROWS = 7, BUTTON_WIDTH = 130 };

void kicks_dialog_open(ScreenContext *ctx) {
    session_command_type(ctx->session, MSG_ASK_KICKS);
}

static void kick_row(ScreenContext *ctx, Rect row, const KickedPerson *person) {
    Ui *ui = ctx->ui;
    Button undo = {.id = FORMAT("unkick %s", person->fingerprint), _("Let back in")};
    if (button(ui, rect_cut_right(&row, BUTTON_WIDTH, GAP), undo))
        session_command(ctx->session,
                        &(Message){MSG_UNKICK, .unkick = {bytes_of_text(person->fingerprint)}});
    ui_label(ui, rect_cut_top(&row, 20, 0),
             person->name[0] ? person->name : _("Someone whose name was not kept"),
             plain_style(TEXT_BODY, 1));
    ui_label(ui, row, person->fingerprint, dim_style(11, 1));
}

Card kicks_dialog(ScreenContext *ctx, size_t *first_row) {
    KickedPerson person;
    size_t count = 0;
    for (Bytes rows = buffer_bytes(&ctx->room->kicks); kicks_next(&rows, &person);) count++;
    size_t shown = count < MAX_SHOWN_ROWS ? count : MAX_SHOWN_ROWS;
    double height = (double)shown * (ROW + GAP);
    Card card = dialog_begin(ctx->ui, (DialogDef){_("Kicked out"), WIDTH, .is_question = true});
    if (count == 0 && ctx->session->client.pending_commands.count == 0)
        card_text(ctx->ui, &card,
                  session_has_error(ctx->session) ? error_text(&ctx->session->error).text
                                                  : _("Nobody is kicked out."),
                  dim_style(TEXT_SMALL, 2));
    Rect area = card_row(&card, height);
    scroll_rows(ctx->ui, area, first_row, shown, count);
    Bytes rows = buffer_bytes(&ctx->room->kicks);
    for (size_t i = 0; i < *first_row + shown && kicks_next(&rows, &person); i++)
        if (i >= *first_row) kick_row(ctx, rect_cut_top(&area, ROW, GAP), &person);
    return card;
}
