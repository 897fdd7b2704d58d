#include "client/window/screens/connecting.h"

#include "client/window/screens/shared/menu.h"

void connecting_screen_show(ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    const char *line = session->kind == SESSION_GUEST
                           ? FORMAT(_("Calling %s."), session->client.connection.def.address.text)
                           : _("Starting the server.");
    Card card = menu_begin(ctx->ui, START_WIDTH, 180);
    menu_heading(ctx->ui, &card, _("One moment…"),
                 session->client.phase == CLIENT_ONLINE ? _("Going in.") : line);
    /* Escape must not stop a server that others may be using. */
    bool escape_is_safe =
        session->is_joining || session->pending.profile || session->kind != SESSION_HOSTING;
    /* A browser has nowhere to go back to until it has logged in. */
    bool can_cancel = !platform_is_browser() || (session->is_joining && session->has_logged_in);
    bool cancels =
        can_cancel && (button(ctx->ui, card_row(&card, 44), (Button){.id = "back", _("Cancel")}) ||
                       (escape_is_safe && ui_key(ctx->ui, KEY_ESCAPE)));
    card_end(ctx->ui, &card);
    if (cancels && session->is_joining)
        session_leave_room(session);
    else if (cancels)
        session_stop(session);
}
