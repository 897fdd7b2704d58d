#include "client/window/screens/menu.h"
#include "common/text/unicode.h"

#include <stdio.h>

void connecting_screen(App *app) {
    Ui *ui = &app->ui;
    char line[sizeof app->visit.client.uplink.plan.address.text + 32];
    text_copy(line, sizeof line, _("Starting the server."));
    if (app->visit.kind == VISIT_GUEST)
        snprintf(line, sizeof line, _("Calling %s."), app->visit.client.uplink.plan.address.text);
    Card card = menu_begin(ui, START_WIDTH, 180);
    menu_heading(ui, &card, _("One moment…"),
                 app->visit.client.phase == CLIENT_ONLINE ? _("Going in.") : line);
    bool escape_is_safe = app->visit.is_joining || app->visit.kind != VISIT_HOSTING;
    bool cancels = button(ui, card_row(&card, 44), (Button){.id = "back", _("Cancel")}) ||
                   (escape_is_safe && ui_key(ui, SDLK_ESCAPE));
    card_end(ui, &card);
    if (cancels && app->visit.is_joining)
        visit_leave_room(&app->visit);
    else if (cancels)
        visit_end(&app->visit);
}
