/* The start screen on the desktop. Beside the home page, its pages host a server for friends or for
 * a class, join an address, search the local network, ask for a name, and list the errors in the
 * file of --scene. */
#include "client/window/screens/start.h"

#include "client/core/net/lan_search.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/screens/home/home.h"
#include "client/window/screens/shared/class_rows.h"
#include "client/window/session/class_session.h"
#include "common/base/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    START_HOME,
    START_NAME,
    START_HOST,
    START_TEACH,
    START_JOIN,
    START_NEW_KEY,
    START_LAN,
    START_SCENE_ERRORS
} StartPage;

struct StartScreen {
    PlayOptions options;       /* from the command line */
    const char *first_address; /* from the command line, or NULL */
    LocalLeaderboard *local;

    StartPage page;
    TextField address, password, code;
    bool has_given_code;    /* to the last session, which the screen has yet to come back from */
    bool teaches;           /* The user has come by "Teach a class". */
    bool asks_for_password; /* of the server to join */
    HomeChoice solo;        /* what was last chosen to play alone */
    SessionKind tried_kind; /* the kind and address of the last session that was started */
    TextField tried_address;
    LanSearch search;
};

/* Starting a session. */

/* The command line applies to the first session, and to retries of it until one logs in. */
static void forget_command_line(StartScreen *screen) {
    PlayOptions *options = &screen->options;
    *options = (PlayOptions){.profile = options->profile,
                             .patience_s = options->patience_s,
                             .join = {.create = true, .record = options->join.record}};
}

static bool is_other_destination(const StartScreen *screen, SessionKind kind) {
    if (screen->tried_kind == SESSION_NONE) return false;
    return kind != screen->tried_kind ||
           (kind == SESSION_GUEST && strcmp(screen->address.text, screen->tried_address.text) != 0);
}

static bool link_has_code(const StartScreen *screen) {
    ServerUrl url;
    return url_parse(screen->address.text, &url, &(Error){0}) && url.link.code[0];
}

/* A code that has been used is not left in sight, nor given again unasked. */
static void forget_code(StartScreen *screen) {
    ServerUrl url;
    if (url_parse(screen->address.text, &url, &(Error){0}) && url.link.code[0])
        field_set(&screen->address, url.text);
    field_set(&screen->code, "");
}

/* A game that is played alone waits for Continue. Flags that ask for a room of another sort get a
 * game of their own, which leaves the waiting one as it is. */
static void choose_solo_game(JoinDef *join, const HomeChoice *solo) {
    join->scene = solo->scene.name;
    join->scene_is_listed = !solo->scene.is_file;
    join->alone = !join->room && join->mode == MODE_COOP && !join->practice && !join->spectate;
    join->rejoin = join->alone && solo->resumes;
}

/* Only a name from the command line or the link asks to join a class unprompted. */
static void start_guest(StartScreen *screen, ScreenContext *ctx, const PlayOptions *options) {
    ClientSession *session = ctx->session;
    const Profile *profile = screen->local->profile;
    if (screen->code.text[0])
        session_start_in_class(session, screen->address.text, screen->code.text, options, profile);
    else
        session_start(session, SESSION_GUEST, screen->address.text, options, profile);
    const char *name = ctx->settings->forced_name;
    if (!name) name = session->client.connection.def.address.link.name;
    session_name_visitor(session, name, name);
}

/* `trusted_key` and `solo` may be NULL. */
static void start_session(StartScreen *screen, ScreenContext *ctx, SessionKind kind,
                          const Fingerprint *trusted_key, const HomeChoice *solo) {
    if (is_other_destination(screen, kind)) {
        forget_command_line(screen);
        /* A password that is not in sight was meant for the last server. */
        if (kind != SESSION_HOSTING && !screen->asks_for_password) field_set(&screen->password, "");
    }
    screen->tried_kind = kind;
    screen->tried_address = screen->address;
    if (trusted_key) screen->options.server_key = *trusted_key;
    PlayOptions options = screen->options;
    if (solo) choose_solo_game(&options.join, solo);
    options.name = ctx->settings->forced_name;
    options.only_host_makes_rooms = ctx->settings->only_host_makes_rooms;
    ServerUrl url;
    bool link_has_name = kind == SESSION_GUEST &&
                         url_parse(screen->address.text, &url, &(Error){0}) && url.link.name[0];
    if (!options.name && !link_has_name)
        options.name = kind == SESSION_PRIVATE ? player_name(ctx) : ctx->overlays->dialog.name.text;
    text_copy(options.password, sizeof options.password, screen->password.text);
    if (kind != SESSION_GUEST && !options.join.room) options.join.room = DEFAULT_ROOM;
    if (screen->teaches || ctx->made.use == MADE_FOR_ROOM) options.join.room = NULL;
    /* A class has its own names, so nobody is made to think of one for the server. */
    screen->has_given_code =
        kind == SESSION_GUEST && (screen->code.text[0] || link_has_code(screen));
    if ((screen->teaches || screen->has_given_code) && options.name && !options.name[0])
        options.name = player_name(ctx);

    local_leaderboard_stop(screen->local);
    if (kind == SESSION_GUEST)
        start_guest(screen, ctx, &options);
    else
        session_start(ctx->session, kind, NULL, &options, screen->local->profile);
    if (screen->teaches && ctx->session->kind != SESSION_NONE)
        session_open_lobby(ctx->session, LOBBY_TEACH);
}

/* Starts a session from the fields, and remembers the name and the address in the settings. */
static void submit(StartScreen *screen, ScreenContext *ctx, SessionKind kind,
                   const HomeChoice *solo) {
    ctx->settings->forced_name = NULL;
    start_session(screen, ctx, kind, NULL, solo);
    if (ctx->session->kind == SESSION_NONE) {
        start_screen_enter(screen, ctx);
        return;
    }
    text_copy(ctx->settings->name, sizeof ctx->settings->name, ctx->overlays->dialog.name.text);
    if (kind == SESSION_GUEST)
        text_copy(ctx->settings->address, sizeof ctx->settings->address,
                  url_has_scheme(screen->address.text)
                      ? ctx->session->client.connection.def.address.text
                      : screen->address.text);
    ctx->settings->is_dirty = true;
}

void start_screen_enter(StartScreen *screen, ScreenContext *ctx) {
    const Error *error = &ctx->session->error;
    if (ctx->session->has_logged_in) {
        if (strcmp(screen->password.text, screen->options.password) == 0)
            field_set(&screen->password, "");
        screen->asks_for_password = false;
        forget_command_line(screen);
    }
    bool has_lost_code = screen->has_given_code && session_has_lost_code(ctx->session);
    if ((screen->has_given_code && ctx->session->has_logged_in) ||
        (has_lost_code && link_has_code(screen)))
        forget_code(screen);
    screen->has_given_code = false;
    /* If the command line's scene failed, forget it, so that hosting still works. */
    if (error_is(error, REASON_BAD_SCENE) || error_is(error, REASON_UNKNOWN_SCENE))
        screen->options.join.scene = NULL;
    if (error_is(error, REASON_WRONG_PASSWORD)) {
        field_set(&screen->password, "");
        screen->asks_for_password = true;
    }
    if (error_is(error, REASON_BAD_NAME) && screen->page == START_HOME) screen->page = START_NAME;
    if (error_is(error, REASON_KEY_CHANGED) && screen->tried_kind == SESSION_GUEST)
        screen->page = START_NEW_KEY;
    /* On a touch screen, a field that has the focus would cover the page with a keyboard. */
    bool is_touched = ctx->ui->device == DEVICE_TOUCH;
    const char *first[] = {[START_HOME] = HOME_PLAY_ID,
                           [START_NAME] = "name",
                           [START_HOST] = is_touched ? NULL : "password",
                           [START_TEACH] = "start teaching",
                           [START_JOIN] = is_touched ? NULL : "address",
                           [START_NEW_KEY] = "do not join",
                           [START_LAN] = "search",
                           [START_SCENE_ERRORS] = NULL};
    ui_focus(ctx->ui, error_is(error, REASON_WRONG_PASSWORD) ? "password"
                      : error_is(error, REASON_BAD_NAME)     ? "name"
                      : has_lost_code                        ? CLASS_CODE_ID
                                                             : first[screen->page]);
}

static void follow_command_line(StartScreen *screen, ScreenContext *ctx) {
    screen->page = screen->first_address ? START_JOIN : START_HOME;
    if (screen->first_address || screen->options.join.scene)
        start_session(screen, ctx, screen->first_address ? SESSION_GUEST : SESSION_PRIVATE, NULL,
                      NULL);
    if (ctx->session->kind == SESSION_NONE) start_screen_enter(screen, ctx);
}

StartScreen *start_screen_create(const StartDef *def, ScreenContext *ctx) {
    StartScreen *screen = malloc(sizeof *screen);
    if (!screen) return NULL;
    *screen = (StartScreen){def->options, def->address, .local = def->local};
    const char *address = def->address;
    field_set(&screen->address, address ? address : ctx->settings->address);
    field_set(&screen->password, screen->options.password);
    bool uses_scene = !address || screen->options.join.room;
    if (uses_scene && def->watches_scene)
        scene_watcher_open(ctx->watcher, screen->options.join.scene);
    if (ctx->watcher->errors.count > 0)
        screen->page = START_SCENE_ERRORS;
    else
        follow_command_line(screen, ctx);
    return screen;
}

void start_screen_destroy(StartScreen *screen) {
    if (screen) lan_search_free(&screen->search);
    free(screen);
}

unsigned start_screen_page(const StartScreen *screen) {
    return screen->page;
}

void start_screen_poll(StartScreen *screen, ScreenContext *ctx) {
    if (ctx->session->kind == SESSION_PRIVATE)
        local_leaderboard_copy_bests(screen->local, &ctx->session->client.leaderboards);
    if (ctx->session->kind == SESSION_NONE &&
        (screen->page == START_HOME || screen->local->state != LEADERBOARD_IDLE))
        local_leaderboard_poll(screen->local, scene_picker_page(ctx->picker) == PICKER_LEADERBOARD);
    lan_search_update(&screen->search);
}

/* The pages. */

static void open_page(StartScreen *screen, ScreenContext *ctx, StartPage page) {
    screen->page = page;
    screen->asks_for_password = false;
    screen->teaches = page == START_TEACH || (screen->teaches && page != START_HOME);
    if (page == START_HOME) field_set(&screen->code, "");
    bool is_first_session = screen->tried_kind == SESSION_NONE;
    field_set(&screen->password, is_first_session ? screen->options.password : "");
    session_set_error(ctx->session, NULL);
    start_screen_enter(screen, ctx);
}

bool start_screen_open_home(StartScreen *screen, ScreenContext *ctx) {
    if (screen->page != START_HOME) open_page(screen, ctx, START_HOME);
    return true;
}

/* This is the only broadcast that the window sends, and only a button press leads here. */
static void start_lan_search(StartScreen *screen, ScreenContext *ctx) {
    Error err;
    bool started = lan_search_start(&screen->search, DEFAULT_PORT, &err);
    session_set_error(ctx->session, started ? NULL : &err);
}

static void home_page(StartScreen *screen, ScreenContext *ctx) {
    HomeChoice choice = home_show(ctx, local_leaderboard_bests(screen->local, ctx->session));
    if (choice.action == HOME_JOIN) open_page(screen, ctx, START_JOIN);
    if (choice.action == HOME_HOST) open_page(screen, ctx, START_HOST);
    if (choice.action == HOME_TEACH) open_page(screen, ctx, START_TEACH);
    if (choice.action != HOME_PLAY) return;
    screen->solo = choice;
    submit(screen, ctx, SESSION_PRIVATE, &screen->solo);
}

/* This is seen only if a solo game has been refused for the name in the settings or the flags. */
static void bad_name_page(StartScreen *screen, ScreenContext *ctx) {
    MenuChoice choice = name_page(ctx, _("Back"));
    if (choice == MENU_BACK) open_page(screen, ctx, START_HOME);
    if (choice != MENU_FORWARD) return;
    screen->page = START_HOME;
    submit(screen, ctx, SESSION_PRIVATE, screen->solo.action == HOME_PLAY ? &screen->solo : NULL);
}

static void new_rooms_row(ScreenContext *ctx, Card *card) {
    ctx->settings->is_dirty |=
        checkbox(ctx->ui, card_row(card, CONTROL_HEIGHT), "only my rooms",
                 _("Only I can make rooms"), &ctx->settings->only_host_makes_rooms);
}

static void host_page(StartScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(
        ctx, (MenuDef){_("Host for friends"),
                       _("Friends can play with you for as long as this window stays open."),
                       .back = _("Back")});
    bool entered = menu_name_field(ctx, &menu.card);
    entered |= menu_field(
        ctx->ui, &menu.card, _("Password"), &screen->password,
        (TextFieldDef){"password", _("Leave empty to let anyone in"), MAX_TYPED, .secret = true});
    new_rooms_row(ctx, &menu.card);
    bool goes_elsewhere =
        ctx->made.use == MADE_FOR_ROOM &&
        button(ctx->ui, rect_cut_top(&menu.card.rest, CONTROL_HEIGHT, 0),
               (Button){"other server", _("Use another server"), .look = LOOK_QUIET});
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){"start hosting", _("Start hosting"), .primary = true});
    if ((entered || choice == MENU_FORWARD) && check_player_name(ctx))
        submit(screen, ctx, SESSION_HOSTING, NULL);
    if (goes_elsewhere) open_page(screen, ctx, START_JOIN);
    if (choice == MENU_BACK) open_page(screen, ctx, START_HOME);
}

static void teach_page(StartScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){_("Teach a class"),
                                          _("Your class is kept on this computer. Pupils on your "
                                            "network can reach it while this window is open."),
                                          .back = _("Back")});
    bool entered = menu_field(
        ctx->ui, &menu.card, _("A password for anyone without a code"), &screen->password,
        (TextFieldDef){"password", _("Leave empty to let anyone in"), MAX_TYPED, .secret = true});
    new_rooms_row(ctx, &menu.card);
    bool goes_elsewhere =
        button(ctx->ui, rect_cut_top(&menu.card.rest, CONTROL_HEIGHT, 0),
               (Button){"other server", _("Use my school's server"), .look = LOOK_QUIET});
    MenuChoice choice = menu_end(
        ctx, &menu, (Button){"start teaching", _("Teach on this computer"), .primary = true});
    if (entered || choice == MENU_FORWARD) submit(screen, ctx, SESSION_HOSTING, NULL);
    if (goes_elsewhere) open_page(screen, ctx, START_JOIN);
    if (choice == MENU_BACK) open_page(screen, ctx, START_HOME);
}

/* Returns true if a server was chosen, after putting its address in the field. */
static bool recent_server_rows(StartScreen *screen, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const RecentItem *recent = ctx->settings->recent_servers;
    TextStyle style = plain_style(TEXT_BODY, MAX_LINES);
    bool is_chosen = false;
    if (recent[0].text[0])
        card_text(ui, card, _("Recent servers"), bold_style(TEXT_SMALL, COLOUR_DIM));
    for (size_t i = 0; i < MAX_RECENT_SERVERS && recent[i].text[0]; i++) {
        double width = card->rest.width - 2 * CONTROL_HEIGHT + PADDING;
        double height = ui_measure(ui, recent[i].text, style, width).height + GAP;
        Rect row = rect_cut_top(&card->rest, fmax(height, CONTROL_HEIGHT), GAP / 2.0);
        Button spec = {FORMAT("recent %zu", i + 1), "", .spoken = recent[i].text,
                       .icon = ICON_CLOCK, .look = LOOK_MENU_ITEM};
        if (button(ui, row, spec)) {
            field_set(&screen->address, recent[i].text);
            is_chosen = true;
        }
        ui_label(ui, (Rect){row.x + CONTROL_HEIGHT, row.y, width, row.height}, recent[i].text,
                 style);
    }
    return is_chosen;
}

static void join_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Menu menu =
        menu_begin(ctx, (MenuDef){screen->teaches ? _("Teach on a server") : _("Join friends"),
                                  .back = _("Back")});
    bool entered = menu_field(
        ui, &menu.card, _("Your host's link or address"), &screen->address,
        (TextFieldDef){"address", _("A link, or 192.168.1.20"), MAX_CHAT, .secret = false});
    if (screen->asks_for_password)
        entered |= menu_field(
            ui, &menu.card, _("Password"), &screen->password,
            (TextFieldDef){"password", _("Your host can tell you"), MAX_TYPED, .secret = true});
    entered |= menu_name_field(ctx, &menu.card);
    entered |=
        class_code_field(ui, &menu.card, _("A class's code, if you have one"), &screen->code);
    bool searches = button(ui, card_row(&menu.card, CONTROL_HEIGHT),
                           (Button){"nearby", _("Find games on this network"), .icon = ICON_EYE});
    entered |= recent_server_rows(screen, ctx, &menu.card);
    MenuChoice choice = menu_end(ctx, &menu, (Button){"connect", _("Join"), .primary = true});
    if (entered || choice == MENU_FORWARD) submit(screen, ctx, SESSION_GUEST, NULL);
    if (choice == MENU_BACK) open_page(screen, ctx, screen->teaches ? START_TEACH : START_HOME);
    if (!searches) return;
    open_page(screen, ctx, START_LAN);
    start_lan_search(screen, ctx);
}

/* The safe answer is the main button, and has the focus. */
static void new_key_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ServerConnection *connection = &ctx->session->client.connection;
    Fingerprint offered = connection->offered;
    const char *note =
        FORMAT(_("%s has changed since your last visit, so someone may be pretending "
                 "to be it. Ask the host if this is its fingerprint:"),
               connection->def.address.text);
    Menu menu = menu_begin(
        ctx, (MenuDef){_("Is this the right server?"), note, _("Back"), .hides_error = true});
    menu_empty_row(ui, &menu.card, offered.text);
    bool trusts = button(ui, card_row(&menu.card, CONTROL_HEIGHT),
                         (Button){"trust", _("The host says it is. Go in"), .look = LOOK_QUIET});
    if (menu_end(ctx, &menu, (Button){"do not join", _("Stay out"), .primary = true}) !=
        MENU_NEITHER)
        open_page(screen, ctx, START_JOIN);
    if (!trusts) return;
    screen->page = START_JOIN;
    start_session(screen, ctx, SESSION_GUEST, &offered, NULL);
    if (ctx->session->kind == SESSION_NONE) start_screen_enter(screen, ctx);
}

static bool server_row(Ui *ui, Card *card, const FoundServer *server, bool is_only) {
    Button join = {FORMAT("join %s", server->address.text), _("Join"), is_only,
                   .dimmed = !server->is_compatible, .spoken = FORMAT(_("Join %s"), server->name)};
    Buffer details = {0};
    lan_search_describe(server, &details);
    Rect box =
        menu_row(ui, card, (RowText){server->name, server->address.text, buffer_text(&details)},
                 button_width(ui, join));
    buffer_free(&details);
    return button(ui, box, join);
}

static void join_found_server(StartScreen *screen, ScreenContext *ctx, const FoundServer *server) {
    field_set(&screen->address, server->address.text);
    open_page(screen, ctx, START_JOIN);
    screen->asks_for_password = server->has_password;
    if (server->has_password && !screen->code.text[0])
        ui_focus(ctx->ui, "password");
    else
        submit(screen, ctx, SESSION_GUEST, NULL);
}

static void lan_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    LanSearch *search = &screen->search;
    size_t count = search->found.count;
    Menu menu = menu_begin(ctx, (MenuDef){_("On this network"), .back = _("Back"), LIST_WIDTH});
    const FoundServer *chosen = NULL;
    for (size_t i = 0; i < count && !menu_skip_rows(ui, &menu.card, i, count); i++)
        if (server_row(ui, &menu.card, &search->found.items[i], count == 1))
            chosen = &search->found.items[i];
    if (count == 0)
        menu_empty_row(ui, &menu.card,
                       search->is_running ? _("Looking…") : _("No server answered."));
    if (count == 0 && !search->is_running) {
        card_text(ui, &menu.card, _("Ask the host for the address."), plain_style(TEXT_BODY, 2));
        card_text(ui, &menu.card,
                  _("A firewall on this computer or the host's may be blocking the search."),
                  dim_style(TEXT_SMALL, 3));
    }
    MenuChoice choice = menu_end(
        ctx, &menu, (Button){"search", _("Look again"), count == 0, .dimmed = search->is_running});
    if (choice == MENU_FORWARD && !search->is_running) start_lan_search(screen, ctx);
    if (chosen)
        join_found_server(screen, ctx, chosen);
    else if (choice == MENU_BACK)
        open_page(screen, ctx, START_JOIN);
}

static void scene_errors_page(StartScreen *screen, ScreenContext *ctx) {
    if (ctx->watcher->errors.count == 0) {
        follow_command_line(screen, ctx);
        return;
    }
    Menu menu =
        menu_begin(ctx, (MenuDef){_("Your puzzle needs mending"),
                                  _("The game starts as soon as you save it without a fault."),
                                  _("Back"), .width = LIST_WIDTH});
    scene_errors_show(ctx->ui, &menu.card, ctx->watcher, 0);
    if (menu_end(ctx, &menu, (Button){0}) != MENU_BACK) return;
    scene_watcher_close(ctx->watcher);
    screen->options.join.scene = NULL;
    open_page(screen, ctx, START_HOME);
}

void start_screen_show(StartScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(StartScreen *, ScreenContext *);
    static ShowPage *const pages[] = {
        [START_HOME] = home_page, [START_NAME] = bad_name_page,
        [START_HOST] = host_page, [START_TEACH] = teach_page,
        [START_JOIN] = join_page, [START_NEW_KEY] = new_key_page,
        [START_LAN] = lan_page,   [START_SCENE_ERRORS] = scene_errors_page};
    pages[screen->page](screen, ctx);
}
