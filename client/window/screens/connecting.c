#include "client/window/screens/connecting.h"

#include "client/window/screens/shared/menu.h"
#include "common/text/unicode.h"

#include <stdio.h>

void connecting_screen_show(ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    char line[sizeof ctx->session->client.connection.def.address.text + 32];
    text_copy(line, sizeof line, _("Starting the server."));
    if (ctx->session->kind == SESSION_GUEST)
        snprintf(line, sizeof line, _("Calling %s."),
                 ctx->session->client.connection.def.address.text);
    Card card = menu_begin(ui, START_WIDTH, 180);
    menu_heading(ui, &card, _("One moment…"),
                 ctx->session->client.phase == CLIENT_ONLINE ? _("Going in.") : line);
    /* Escape must not stop a server that others may be using. */
    bool escape_is_safe = ctx->session->is_joining || ctx->session->kind != SESSION_HOSTING;
    bool cancels = button(ui, card_row(&card, 44), (Button){.id = "back", _("Cancel")}) ||
                   (escape_is_safe && ui_key(ui, SDLK_ESCAPE));
    card_end(ui, &card);
    if (cancels && ctx->session->is_joining)
        session_leave_room(ctx->session);
    else if (cancels)
        session_stop(ctx->session);
}
