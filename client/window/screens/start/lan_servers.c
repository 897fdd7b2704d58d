#include "client/window/screens/start/lan_servers.h"

#include "client/window/screens/shared/menu.h"

#include <stdio.h>

enum { NEARBY_WIDTH = 500, BESIDE_ROWS = 250 };

void nearby_page_begin(App *app) {
    Error err;
    bool started = lan_search_start(&app->start.search, DEFAULT_PORT, &err);
    session_set_error(&app->session, started ? NULL : &err);
}

static bool server_row(Ui *ui, Card *card, const FoundServer *server) {
    Rect inner = menu_row(ui, card), join_box = rect_cut_right(&inner, 74, GAP);
    Buffer details = {0};
    buffer_printf(&details, "%s · ", server->address.text);
    lan_search_describe(server, &details);
    menu_row_text(ui, inner, server->name, buffer_text(&details));
    buffer_free(&details);
    char id[MAX_WIDGET_ID];
    snprintf(id, sizeof id, "join %s", server->address.text);
    return button(ui, join_box, (Button){id, _("Join"), true, .dimmed = !server->is_compatible});
}

NearbyChoice nearby_page(App *app, const FoundServer **chosen) {
    Ui *ui = &app->ui;
    LanSearch *search = &app->start.search;
    size_t count = search->found.count, shown = menu_rows_shown(ui, count, BESIDE_ROWS);
    Card card = menu_begin(ui, NEARBY_WIDTH, 200 + (double)(shown ? shown : 1) * (MENU_ROW + GAP));
    menu_heading(ui, &card, _("On this network"),
                 search->is_running ? _("Looking…")
                 : count > 0        ? _("These servers answered.")
                                    : _("No server answered."));
    menu_scroll(ui, &card, &app->start.first_row, shown, count);
    *chosen = NULL;
    for (size_t i = 0; i < shown; i++) {
        const FoundServer *server = &search->found.items[app->start.first_row + i];
        if (server_row(ui, &card, server)) *chosen = server;
    }
    if (count == 0)
        menu_empty_row(ui, &card,
                       search->is_running ? _("None so far.") : _("Ask the host for the address."));
    card_row(&card, 0);
    menu_problem(app, &card);
    MenuChoice choice = menu_buttons(
        ui, &card, (Button){"search", _("Look again"), .dimmed = search->is_running}, _("Back"));
    card_end(ui, &card);
    if (choice == MENU_FORWARD && !search->is_running) nearby_page_begin(app);
    return *chosen ? NEARBY_CHOSEN : choice == MENU_BACK ? NEARBY_BACK : NEARBY_STILL_OPEN;
}
