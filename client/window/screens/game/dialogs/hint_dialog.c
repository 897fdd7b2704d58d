#include "client/window/screens/game/dialogs/hint_dialog.h"

#include "client/window/session/class_session.h"

enum { WIDTH = 440 };

/* The dialog stays until the server has taken the hint, so that a refusal loses no text. */
static bool is_sent(HintDialog *dialog, ScreenContext *ctx) {
    const ClassReply *reply = session_class_reply(ctx->session, dialog->request);
    if (!reply) return false;
    dialog->request = 0;
    if (reply->error.reason[0]) return false;
    overlays_toast(ctx->overlays, _("The hint has been sent."));
    return true;
}

static void send_hint(HintDialog *dialog, ClientSession *session, const char *text) {
    if (dialog->request) return;
    Message hint = {MSG_SEND_HINT,
                    .send_hint = {session->client.class_game.pupil, bytes_of_text(text)}};
    dialog->request = session_class_request(session, &hint);
}

bool hint_dialog(HintDialog *dialog, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Card card = dialog_begin(ui, (DialogDef){_("Send a hint"), .width = WIDTH});
    bool is_entered =
        field_edit(ui, card_row(&card, CONTROL_HEIGHT), &dialog->text,
                   (TextFieldDef){HINT_FIELD_ID, _("Write a hint"), MAX_CHAT, .secret = false});
    const char *text = dialog->text.text;
    const Button buttons[] = {{"send", _("Send"), .primary = text[0], .dimmed = !text[0]},
                              {"send best move", _("Send the best move"), .icon = ICON_HINT}};
    bool has_solver = ctx->room->scene->kind->turn_based;
    int pressed = card_buttons(ui, &card, buttons, has_solver ? 2 : 1);
    if ((is_entered || pressed == 0) && text[0]) send_hint(dialog, ctx->session, text);
    if (pressed == 1) send_hint(dialog, ctx->session, "");
    return dialog_end(ui, &card) || is_sent(dialog, ctx);
}
