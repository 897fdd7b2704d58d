#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/dialogs/settings_dialog.h"
#include "client/window/screens/shared/menu.h"
#include "client/window/screens/start/connect.h"
#include "client/window/screens/start/lan_servers.h"
#include "common/catalog/catalog.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { FAULTS_WIDTH = 560, SOLVED_HEIGHT = 40, RECENT_ROW = 32 };

void start_screen_show(App *app) {
    const Error *problem = &app->session.error;
    if (app->session.has_logged_in) {
        if (strcmp(app->start.password.text, app->options.password) == 0)
            field_set(&app->start.password, "");
        departure_forget_command_line(app);
    }
    /* The command line's scene has had its turn, and must not keep "Play here" from working. */
    if (error_is(problem, REASON_BAD_SCENE) || error_is(problem, REASON_UNKNOWN_SCENE))
        app->options.join.scene = NULL;
    if (error_is(problem, REASON_WRONG_PASSWORD)) field_set(&app->start.password, "");
    if (error_is(problem, REASON_BAD_NAME)) app->start.page = START_HOME;
    const char *first[] = {[START_HOME] = "play here",
                           [START_HOST] = "password",
                           [START_JOIN] = "address",
                           [START_NEARBY] = "search",
                           [START_FAULTS] = NULL};
    ui_focus(&app->ui, error_is(problem, REASON_WRONG_PASSWORD) ? "password"
                       : error_is(problem, REASON_BAD_NAME)     ? "name"
                                                                : first[app->start.page]);
}

static void turn_to(App *app, unsigned page) {
    app->start.page = page;
    bool is_first_visit = app->start.tried_kind == SESSION_NONE;
    field_set(&app->start.password, is_first_visit ? app->options.password : "");
    session_set_error(&app->session, NULL);
    start_screen_show(app);
}

static void add_listed(void *listing, const Message *listed) {
    room_list_add(listing, listed);
}

void start_screen_offer_scenes(App *app) {
    if (app->start.page != START_HOME) turn_to(app, START_HOME);
    RoomList *shipped = &app->start.shipped;
    Error err;
    if (!thumbnails_open(&app->thumbnails, &err)) {
        session_set_error(&app->session, &err);
        return;
    }
    shipped->scenes.count = 0;
    catalog_list(&app->thumbnails.shipped, add_listed, shipped);
    scene_picker_open(app, "");
}

static void solved_row(App *app, Card *card, size_t solved) {
    Rect row = card_row(card, SOLVED_HEIGHT - GAP);
    char text[48];
    snprintf(text, sizeof text, ngettext("✓ %zu scene solved", "✓ %zu scenes solved", solved),
             solved);
    if (button(&app->ui, rect_cut_right(&row, 110, GAP),
               (Button){"records", _("Records"), .key = BIND_RECORDS})) {
        start_screen_offer_scenes(app);
        records_open(app, records_solved(app)->items[0].scene);
        app->picker.records.is_alone = true;
    }
    ui_label(&app->ui, row, text, (TextStyle){TEXT_BODY, COLOUR_GOOD, .bold = true});
}

static void corner_buttons(App *app) {
    Ui *ui = &app->ui;
    Rect row = {ui->width - MARGIN - 300, MARGIN, 300, 32};
    if (button(ui, rect_cut_left(&row, 96, 6), (Button){"help", _("Help"), .key = BIND_HELP}))
        app->shows_guide = true;
    if (button(ui, rect_cut_left(&row, 120, 6),
               (Button){"settings", _("Settings"), .key = BIND_SETTINGS}))
        settings_open(app);
    app->wants_to_quit |= button(ui, row, (Button){.id = "quit", _("Quit")});
}

static void home_page(App *app) {
    Ui *ui = &app->ui;
    bool has_problem = session_has_error(&app->session);
    size_t solved = has_problem ? 0 : records_solved(app)->count;
    Card card = menu_begin(ui, START_WIDTH, has_problem ? 554 : 474 + (solved ? SOLVED_HEIGHT : 0));
    card.rest.y -= 12;
    card_text(ui, &card, "Ferry", (TextStyle){TEXT_TITLE, COLOUR_ACCENT, .bold = true});
    card_text(ui, &card,
              _("Cross rivers, roll, launch and orbit: puzzles to play alone, or together."),
              (TextStyle){TEXT_BODY, COLOUR_DIM, .lines = 2});
    card_row(&card, GAP);
    TextField before = app->start.name;
    bool plays = menu_field(ui, &card, _("Your name"), &app->start.name,
                            (TextFieldDef){"name", _("What others call you"), MAX_NAME, false});
    departure_follow_name(app, &before);
    menu_problem(app, &card);
    card_row(&card, 0);
    Rect row = card_row(&card, 50);
    plays |= button(ui, rect_cut_left(&row, 160, GAP),
                    (Button){"play here", _("Play here"), .primary = true});
    if (button(ui, row, (Button){.id = "scenes", _("Choose a scene")}))
        start_screen_offer_scenes(app);
    if (button(ui, card_row(&card, 44), (Button){.id = "host", _("Host for friends")}))
        turn_to(app, START_HOST);
    if (button(ui, card_row(&card, 44), (Button){.id = "join", _("Join an address")}))
        turn_to(app, START_JOIN);
    if (button(ui, card_row(&card, 44),
               (Button){.id = "nearby", _("Find games on this network")})) {
        turn_to(app, START_NEARBY);
        nearby_page_begin(app);
    }
    if (solved > 0) solved_row(app, &card, solved);
    card_end(ui, &card);
    corner_buttons(app);
    SceneChoice choice;
    bool chooses = scene_picker_show(app, &app->start.shipped, &choice);
    if (plays || chooses) departure_submit(app, SESSION_PRIVATE, chooses ? &choice : NULL);
}

static void host_page(App *app) {
    Ui *ui = &app->ui;
    Card card = menu_begin(ui, START_WIDTH, session_has_error(&app->session) ? 420 : 300);
    menu_heading(
        ui, &card, _("Host for friends"),
        _("This window runs a server that others can join, for as long as it stays open."));
    bool entered =
        menu_field(ui, &card, _("Password"), &app->start.password,
                   (TextFieldDef){"password", _("Leave empty to let anyone in"), MAX_TYPED, true});
    menu_problem(app, &card);
    MenuChoice choice =
        menu_buttons(ui, &card, (Button){.id = "start hosting", _("Start hosting")}, _("Back"));
    card_end(ui, &card);
    if (entered || choice == MENU_FORWARD) departure_submit(app, SESSION_HOSTING, NULL);
    if (choice == MENU_BACK) turn_to(app, START_HOME);
}

static size_t count_recent_servers(const App *app) {
    size_t count = 0;
    while (count < MAX_RECENT_SERVERS && app->preferences.recent_servers[count].text[0]) count++;
    return session_has_error(&app->session) ? 0 : count;
}

/* Gives true if one was chosen. It is then in the field. */
static bool recent_servers(App *app, Card *card, size_t count) {
    bool is_chosen = false;
    if (count > 0)
        card_text(&app->ui, card, _("Recent servers"),
                  (TextStyle){TEXT_SMALL, COLOUR_DIM, .bold = true});
    for (size_t i = 0; i < count; i++) {
        const char *address = app->preferences.recent_servers[i].text;
        char id[32];
        snprintf(id, sizeof id, "recent %zu", i + 1);
        if (!button(&app->ui, rect_cut_top(&card->rest, RECENT_ROW - 4, 4),
                    (Button){.id = id, address}))
            continue;
        field_set(&app->start.address, address);
        is_chosen = true;
    }
    return is_chosen;
}

static void join_page(App *app) {
    Ui *ui = &app->ui;
    bool key_changed = error_is(&app->session.error, REASON_KEY_CHANGED);
    size_t recent = count_recent_servers(app);
    Card card = menu_begin(ui, START_WIDTH,
                           key_changed ? 530
                           : session_has_error(&app->session)
                               ? 450
                               : 350 + (recent ? 22 + RECENT_ROW * (double)recent : 0));
    menu_heading(ui, &card, _("Join an address"), _("Whoever hosts can tell you theirs."));
    bool entered =
        menu_field(ui, &card, _("Address"), &app->start.address,
                   (TextFieldDef){"address", _("192.168.1.20, or an invitation"), MAX_CHAT, false});
    entered |= menu_field(ui, &card, _("Password"), &app->start.password,
                          (TextFieldDef){"password", _("If the server has one"), MAX_TYPED, true});
    menu_problem(app, &card);
    bool trusts = key_changed && button(ui, card_row(&card, CONTROL_HEIGHT),
                                        (Button){.id = "trust", _("It is: trust the new key")});
    MenuChoice choice = menu_buttons(ui, &card, (Button){.id = "connect", _("Join")}, _("Back"));
    entered |= recent_servers(app, &card, recent);
    card_end(ui, &card);
    Fingerprint offered = app->session.offered_key;
    if (trusts) departure_begin(app, SESSION_GUEST, &offered, NULL);
    if (entered || choice == MENU_FORWARD) departure_submit(app, SESSION_GUEST, NULL);
    if (choice == MENU_BACK) turn_to(app, START_HOME);
}

static void choose_nearby(App *app) {
    const FoundServer *server;
    NearbyChoice choice = nearby_page(app, &server);
    if (choice == NEARBY_BACK) turn_to(app, START_HOME);
    if (choice != NEARBY_CHOSEN) return;
    field_set(&app->start.address, server->address.text);
    turn_to(app, START_JOIN);
    if (server->has_password)
        ui_focus(&app->ui, "password");
    else
        departure_submit(app, SESSION_GUEST, NULL);
}

static void faults_page(App *app) {
    Ui *ui = &app->ui;
    if (app->watcher.errors.count == 0) {
        departure_as_told(app);
        return;
    }
    Card card = menu_begin(ui, FAULTS_WIDTH, 500);
    menu_heading(ui, &card, _("The scene needs mending"),
                 _("The game starts as soon as you save it without a fault."));
    scene_errors_show(ui, &card, &app->watcher, 280);
    card_row(&card, 0);
    bool goes_back = button(ui, card_row(&card, 44), (Button){.id = "back", _("Back")}) ||
                     ui_key(ui, SDLK_ESCAPE);
    card_end(ui, &card);
    if (!goes_back) return;
    scene_watcher_close(&app->watcher);
    app->options.join.scene = NULL;
    turn_to(app, START_HOME);
}

void start_screen(App *app) {
    static void (*const pages[])(App *) = {[START_HOME] = home_page,
                                           [START_HOST] = host_page,
                                           [START_JOIN] = join_page,
                                           [START_NEARBY] = choose_nearby,
                                           [START_FAULTS] = faults_page};
    pages[app->start.page](app);
}
