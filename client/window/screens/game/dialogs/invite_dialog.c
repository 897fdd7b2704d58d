#include "client/window/screens/game/dialogs/invite_dialog.h"

#include "client/window/platform/events.h"
#include "client/window/screens/shared/invitation.h"

#include <math.h>

enum { PLAIN_WIDTH = 460, MIN_COLUMN = 280, MAX_COLUMN = 560 };
enum { HEIGHT_OF_ROWS = 220, MIN_CODE_SIZE = 120 };

static void write_link(ClientSession *session, const char *room, Buffer *out) {
    ServerUrl server = invitation_server(session);
    if (invitation_write_root(session, out))
        link_append_room(room, out);
    else
        url_write_invitation(&server, room, out);
}

/* ---- The rows ---- */

static void hosting_rows(Ui *ui, Card *card, const LocalServer *server, bool has_web) {
    TextStyle note = dim_style(TEXT_SMALL, 6);
    card_text(ui, card,
              server->lan_addresses.only_loopback
                  ? _("It works only on this computer, whose address is:")
                  : _("It works on your network, where your address is:"),
              note);
    for (size_t i = 0; i < server->lan_addresses.count; i++)
        card_text(ui, card, server->lan_addresses.items[i].text,
                  (TextStyle){TEXT_BODY, COLOUR_TEXT, true, true, .lines = 2});
    const char *forwarding =
        has_web ? FORMAT(_("From the internet, they need your public address, with TCP and UDP "
                           "port %u forwarded to this computer."),
                         server->address.port)
                : FORMAT(_("From the internet, they need your public address, with UDP port %u "
                           "forwarded to this computer."),
                         server->address.port);
    card_text(ui, card, forwarding, note);
    card_text(ui, card, FORMAT(_("Your key's fingerprint: %s"), server->fingerprint.text), note);
}

static void link_rows(ScreenContext *ctx, Card *card, const char *link, bool *is_copied) {
    Ui *ui = ctx->ui;
    bool has_web = ctx->session->client.server_info.has_web;
    card_text(ui, card,
              has_web ? _("They scan the code, or open this link in a browser:")
                      : _("They choose “Join”, and paste this:"),
              plain_style(TEXT_BODY, 3));
    card_text(ui, card, link, invitation_link_style(ui, link, card->rest.width));
    card_row(card, 0);
    const char *label = has_web ? _("Copy the link") : _("Copy the invitation");
    Button copy = {"copy invitation", *is_copied ? _("Copied") : label, true,
                   .icon = *is_copied ? ICON_CHECK : ICON_LINK};
    if (button(ui, card_row(card, CONTROL_HEIGHT), copy) || ui_ctrl_key(ui, 'c'))
        *is_copied = clipboard_set(link);
    if (ctx->session->kind == SESSION_HOSTING)
        hosting_rows(ui, card, &ctx->session->server, has_web);
}

/* ---- The layout ---- */

/* The code takes all the space that the rows leave: beside them in a wide window, and above them in
 * a tall one. */
static Card begin_with_code(Ui *ui, const QrCode *code, DialogDef def) {
    double padding = dialog_padding(ui);
    Rect space = rect_grown(ui_bounds(ui), -padding);
    double beside = fmin(space.height, space.width - MIN_COLUMN - padding),
           above = fmin(space.width, fmax(space.height - HEIGHT_OF_ROWS, MIN_CODE_SIZE));
    def.has_fixed_rows = true;
    def.picture_size = beside >= above ? beside : 0;
    def.width =
        2 * padding + (beside >= above ? beside + padding + MAX_COLUMN : fmax(above, PLAIN_WIDTH));
    Card card = dialog_begin(ui, def);
    if (beside < above) {
        card_scroll_begin(ui, &card);
        invitation_draw_qr(ui, code, rect_centred(card_row(&card, above), above, above));
        return card;
    }
    invitation_draw_qr(ui, code, card.picture);
    card.rest.y = fmax(card.rest.y, card.picture.y + (beside - card.state->content_height) / 2);
    card_scroll_begin(ui, &card);
    return card;
}

bool invite_dialog_show(ScreenContext *ctx, bool *is_copied) {
    Ui *ui = ctx->ui;
    ClientSession *session = ctx->session;
    Buffer link = {0};
    write_link(session, ctx->room->name, &link);
    QrCode code = {0};
    DialogDef def = {_("Invite your friends"), .width = PLAIN_WIDTH};
    Card card = session->client.server_info.has_web && qr_encode(buffer_text(&link), &code)
                    ? begin_with_code(ui, &code, def)
                    : dialog_begin(ui, def);
    link_rows(ctx, &card, buffer_text(&link), is_copied);
    qr_free(&code);
    buffer_free(&link);
    return dialog_end(ui, &card);
}
