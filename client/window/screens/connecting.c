#include "client/window/screens/connecting.h"

#include "client/window/screens/shared/menu.h"

static const char *note_for(const ClientSession *session) {
    if (session->client.phase == CLIENT_ONLINE) return _("Going in.");
    return session->kind == SESSION_HOSTING ? _("Starting the server.")
                                            : _("Getting the puzzle ready.");
}

void connecting_screen_show(ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    bool is_calling = session->kind == SESSION_GUEST && session->client.phase != CLIENT_ONLINE;
    const char *calling =
        FORMAT(_("Connecting to %s…"), session->client.connection.def.address.text);
    Menu menu =
        menu_begin(ctx, (MenuDef){_("One moment…"), is_calling ? calling : note_for(session),
                                  .hides_error = true});
    bool is_entering_class = session->has_logged_in && client_is_in_class(&session->client);
    /* Escape must not stop a server that others may be using. */
    bool escape_is_safe = session->is_joining || is_entering_class || session->pending.profile ||
                          session->kind != SESSION_HOSTING;
    /* A browser has nowhere to go back to until it has logged in. */
    bool can_cancel = !platform_is_browser() || is_entering_class ||
                      (session->is_joining && session->has_logged_in);
    Button cancel = {can_cancel ? "back" : NULL, .label = _("Cancel")};
    bool cancels = menu_end(ctx, &menu, cancel) == MENU_FORWARD ||
                   (can_cancel && escape_is_safe && ui_key(ctx->ui, KEY_ESCAPE));
    if (cancels && session->is_joining)
        session_leave_room(session);
    else if (cancels && is_entering_class)
        client_leave_class(&session->client);
    else if (cancels)
        session_stop(session);
}
