#include "client/window/screens/shared/menu.h"
#include "common/text/unicode.h"

#include <stdio.h>

void connecting_screen(App *app) {
    Ui *ui = &app->ui;
    char line[sizeof app->session.client.connection.def.address.text + 32];
    text_copy(line, sizeof line, _("Starting the server."));
    if (app->session.kind == SESSION_GUEST)
        snprintf(line, sizeof line, _("Calling %s."),
                 app->session.client.connection.def.address.text);
    Card card = menu_begin(ui, START_WIDTH, 180);
    menu_heading(ui, &card, _("One moment…"),
                 app->session.client.phase == CLIENT_ONLINE ? _("Going in.") : line);
    bool escape_is_safe = app->session.is_joining || app->session.kind != SESSION_HOSTING;
    bool cancels = button(ui, card_row(&card, 44), (Button){.id = "back", _("Cancel")}) ||
                   (escape_is_safe && ui_key(ui, SDLK_ESCAPE));
    card_end(ui, &card);
    if (cancels && app->session.is_joining)
        session_leave_room(&app->session);
    else if (cancels)
        session_stop(&app->session);
}
