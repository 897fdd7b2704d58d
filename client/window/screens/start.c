#include "client/window/screens/chooser.h"
#include "client/window/screens/faults.h"
#include "client/window/screens/menu.h"
#include "client/window/screens/nearby.h"
#include "client/window/screens/records/records.h"
#include "common/scene/catalog.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { START_WIDTH = 384, FAULTS_WIDTH = 560, SOLVED_HEIGHT = 40 };

/* The command line is about the first visit, and any further tries at that until one gets in. */
static void forget_command_line(App *app) {
    PlayOptions *options = &app->options;
    *options = (PlayOptions){.profile = options->profile,
                             .name = options->name,
                             .patience_s = options->patience_s,
                             .join = {.create = true, .record = options->join.record}};
}

static bool goes_elsewhere(const StartForm *form, VisitKind kind) {
    if (form->tried_kind == VISIT_NONE) return false;
    return kind != form->tried_kind ||
           (kind == VISIT_GUEST && strcmp(form->address.text, form->tried_address.text) != 0);
}

/* `trusted_key` and `scene` may be NULL. */
static void begin_visit(App *app, VisitKind kind, const Fingerprint *trusted_key,
                        const SceneChoice *scene) {
    if (goes_elsewhere(&app->start, kind)) forget_command_line(app);
    app->start.tried_kind = kind;
    app->start.tried_address = app->start.address;
    if (trusted_key) app->options.server_key = *trusted_key;
    PlayOptions options = app->options;
    if (scene) options.join.scene = scene->name, options.join.scene_is_listed = !scene->is_file;
    if (!options.name) options.name = app->start.name.text;
    text_copy(options.password, sizeof options.password, app->start.password.text);
    if (kind != VISIT_GUEST && !options.join.room) options.join.room = DEFAULT_ROOM;
    /* A room's password may yet be asked for, and the lobby needs to know which room. */
    field_set(&app->rooms.name, options.join.room);
    app->rooms.spectate = options.join.spectate;
    logbook_shut(&app->logbook);
    visit_begin(&app->visit, kind, app->start.address.text, &options, &app->profile);
}

/* What was typed into the form is remembered; what came from the command line is not. */
static void submit(App *app, VisitKind kind, const SceneChoice *scene) {
    app->options.name = NULL;
    begin_visit(app, kind, NULL, scene);
    if (app->visit.kind == VISIT_NONE) return;
    Preferences *preferences = &app->preferences;
    text_copy(preferences->name, sizeof preferences->name, app->start.name.text);
    if (kind == VISIT_GUEST)
        text_copy(preferences->address, sizeof preferences->address, app->start.address.text);
    Refusal why;
    if (!preferences_save(preferences, &app->profile, &why)) complain("ferry", "%s", why.message);
}

static void follow_command_line(App *app) {
    app->start.page = app->host ? START_JOIN : START_HOME;
    if (app->host || app->options.join.scene)
        begin_visit(app, app->host ? VISIT_GUEST : VISIT_PRIVATE, NULL, NULL);
    if (app->visit.kind == VISIT_NONE) start_screen_show(app);
}

void start_screen_begin(App *app) {
    const Preferences *saved = &app->preferences;
    field_set(&app->start.name, app->options.name ? app->options.name
                                : saved->name[0]  ? saved->name
                                                  : default_player_name());
    field_set(&app->start.address, app->host ? app->host : saved->address);
    field_set(&app->start.password, app->options.password);
    bool uses_scene = !app->host || app->options.join.room;
    if (uses_scene && !app->screenshot) draft_open(&app->draft, app->options.join.scene);
    if (app->draft.faults.count > 0)
        app->start.page = START_FAULTS;
    else
        follow_command_line(app);
}

void start_screen_show(App *app) {
    const Refusal *problem = &app->visit.problem;
    if (app->visit.got_in) {
        if (strcmp(app->start.password.text, app->options.password) == 0)
            field_set(&app->start.password, "");
        forget_command_line(app);
    }
    /* The command line's scene has had its turn, and must not keep "Play here" from working. */
    if (refusal_is(problem, REASON_BAD_SCENE) || refusal_is(problem, REASON_UNKNOWN_SCENE))
        app->options.join.scene = NULL;
    if (refusal_is(problem, REASON_WRONG_PASSWORD)) field_set(&app->start.password, "");
    if (refusal_is(problem, REASON_BAD_NAME)) app->start.page = START_HOME;
    const char *first[] = {[START_HOME] = "play here",
                           [START_HOST] = "password",
                           [START_JOIN] = "address",
                           [START_NEARBY] = "search",
                           [START_FAULTS] = NULL};
    ui_focus(&app->ui, refusal_is(problem, REASON_WRONG_PASSWORD) ? "password"
                       : refusal_is(problem, REASON_BAD_NAME)     ? "name"
                                                                  : first[app->start.page]);
}

static void turn_to(App *app, unsigned page) {
    app->start.page = page;
    bool is_first_visit = app->start.tried_kind == VISIT_NONE;
    field_set(&app->start.password, is_first_visit ? app->options.password : "");
    visit_set_problem(&app->visit, NULL);
    start_screen_show(app);
}

static void add_listed(void *listing, const Message *listed) {
    listing_add(listing, listed);
}

void start_screen_offer_scenes(App *app) {
    if (app->start.page != START_HOME) turn_to(app, START_HOME);
    Listing *shipped = &app->start.shipped;
    Catalog catalog;
    Refusal why;
    if (!catalog_load_shipped(&catalog, &why)) {
        visit_set_problem(&app->visit, &why);
        return;
    }
    shipped->scenes.count = 0;
    catalog_list(&catalog, add_listed, shipped);
    catalog_free(&catalog);
    chooser_open(app, "");
}

static void solved_row(App *app, Card *card, size_t solved) {
    Rect row = card_row(card, SOLVED_HEIGHT - GAP);
    char text[48];
    snprintf(text, sizeof text, "✓ %zu scene%s solved", solved, solved == 1 ? "" : "s");
    if (button(&app->ui, rect_cut_right(&row, 110, GAP),
               (Button){"records", "Records", .key = SDLK_F8})) {
        start_screen_offer_scenes(app);
        records_open(app, records_solved(app)->items[0].scene);
        app->chooser.records.is_alone = true;
    }
    ui_label(&app->ui, row, text, (Style){TEXT_BODY, GOOD, .bold = true});
}

static void home_page(App *app) {
    Ui *ui = &app->ui;
    bool has_problem = visit_has_problem(&app->visit);
    size_t solved = has_problem ? 0 : records_solved(app)->count;
    Card card = menu_begin(ui, START_WIDTH, has_problem ? 554 : 474 + (solved ? SOLVED_HEIGHT : 0));
    card.rest.y -= 12;
    card_text(ui, &card, "Ferry", (Style){TEXT_TITLE, ACCENT, .bold = true});
    card_text(ui, &card,
              "Cross rivers, roll, launch and orbit: puzzles to play alone, or together.",
              (Style){TEXT_BODY, INK_SOFT, .lines = 2});
    card_row(&card, GAP);
    bool plays = menu_field(ui, &card, "Your name", &app->start.name,
                            (FieldSpec){"name", "What others call you", MAX_NAME, false});
    menu_problem(app, &card);
    card_row(&card, 0);
    Rect row = card_row(&card, 50);
    plays |= button(ui, rect_cut_left(&row, 160, GAP),
                    (Button){"play here", "Play here", .primary = true});
    if (button(ui, row, (Button){.id = "scenes", "Choose a scene"})) start_screen_offer_scenes(app);
    if (button(ui, card_row(&card, 44), (Button){.id = "host", "Host for friends"}))
        turn_to(app, START_HOST);
    if (button(ui, card_row(&card, 44), (Button){.id = "join", "Join an address"}))
        turn_to(app, START_JOIN);
    if (button(ui, card_row(&card, 44), (Button){.id = "nearby", "Find games on this network"})) {
        turn_to(app, START_NEARBY);
        nearby_page_begin(app);
    }
    if (solved > 0) solved_row(app, &card, solved);
    card_end(ui, &card);
    SceneChoice choice;
    bool chooses = chooser_dialog(app, &app->start.shipped, &choice);
    if (plays || chooses) submit(app, VISIT_PRIVATE, chooses ? &choice : NULL);
}

static void host_page(App *app) {
    Ui *ui = &app->ui;
    Card card = menu_begin(ui, START_WIDTH, visit_has_problem(&app->visit) ? 420 : 300);
    menu_heading(ui, &card, "Host for friends",
                 "This window runs a server that others can join, for as long as it stays open.");
    bool entered =
        menu_field(ui, &card, "Password", &app->start.password,
                   (FieldSpec){"password", "Leave empty to let anyone in", MAX_TYPED, true});
    menu_problem(app, &card);
    MenuChoice choice =
        menu_buttons(ui, &card, (Button){.id = "start hosting", "Start hosting"}, "Back");
    card_end(ui, &card);
    if (entered || choice == MENU_FORWARD) submit(app, VISIT_HOSTING, NULL);
    if (choice == MENU_BACK) turn_to(app, START_HOME);
}

static void join_page(App *app) {
    Ui *ui = &app->ui;
    bool key_changed = refusal_is(&app->visit.problem, REASON_KEY_CHANGED);
    Card card = menu_begin(ui, START_WIDTH,
                           key_changed                      ? 530
                           : visit_has_problem(&app->visit) ? 450
                                                            : 350);
    menu_heading(ui, &card, "Join an address", "Whoever hosts can tell you theirs.");
    bool entered =
        menu_field(ui, &card, "Address", &app->start.address,
                   (FieldSpec){"address", "192.168.1.20 or example.org:7458", MAX_TYPED, false});
    entered |= menu_field(ui, &card, "Password", &app->start.password,
                          (FieldSpec){"password", "If the server has one", MAX_TYPED, true});
    menu_problem(app, &card);
    bool trusts = key_changed && button(ui, card_row(&card, CONTROL_HEIGHT),
                                        (Button){.id = "trust", "It is: trust the new key"});
    MenuChoice choice = menu_buttons(ui, &card, (Button){.id = "connect", "Join"}, "Back");
    card_end(ui, &card);
    Fingerprint offered = app->visit.offered_key;
    if (trusts) begin_visit(app, VISIT_GUEST, &offered, NULL);
    if (entered || choice == MENU_FORWARD) submit(app, VISIT_GUEST, NULL);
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
        submit(app, VISIT_GUEST, NULL);
}

static void faults_page(App *app) {
    Ui *ui = &app->ui;
    if (app->draft.faults.count == 0) {
        follow_command_line(app);
        return;
    }
    Card card = menu_begin(ui, FAULTS_WIDTH, 500);
    menu_heading(ui, &card, "The scene needs mending",
                 "The game starts as soon as you save it without a fault.");
    fault_rows(ui, &card, &app->draft, 280);
    card_row(&card, 0);
    bool goes_back =
        button(ui, card_row(&card, 44), (Button){.id = "back", "Back"}) || ui_key(ui, SDLK_ESCAPE);
    card_end(ui, &card);
    if (!goes_back) return;
    draft_close(&app->draft);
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

void connecting_screen(App *app) {
    Ui *ui = &app->ui;
    char line[sizeof app->visit.client.uplink.plan.address.text + 32] = "Starting the server.";
    if (app->visit.kind == VISIT_GUEST)
        snprintf(line, sizeof line, "Calling %s.", app->visit.client.uplink.plan.address.text);
    Card card = menu_begin(ui, START_WIDTH, 180);
    menu_heading(ui, &card, "One moment…",
                 app->visit.client.phase == CLIENT_ONLINE ? "Going in." : line);
    bool escape_is_safe = app->visit.is_joining || app->visit.kind != VISIT_HOSTING;
    bool cancels = button(ui, card_row(&card, 44), (Button){.id = "back", "Cancel"}) ||
                   (escape_is_safe && ui_key(ui, SDLK_ESCAPE));
    card_end(ui, &card);
    if (cancels && app->visit.is_joining)
        visit_leave_room(&app->visit);
    else if (cancels)
        visit_end(&app->visit);
}
