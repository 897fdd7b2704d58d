/* The start screen on the desktop. Its pages start a solo game, host a server, join an address,
 * search the local network, and list the errors in the file of --scene. */
#include "client/window/screens/start.h"

#include "client/core/net/lan_search.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/screens/shared/home.h"
#include "common/base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { ERRORS_WIDTH = 560, LAN_WIDTH = 500, HEIGHT_AROUND_ROWS = 250 };
enum { SOLVED_HEIGHT = 40, RECENT_ROW = 32 };

typedef enum { START_HOME, START_HOST, START_JOIN, START_LAN, START_SCENE_ERRORS } StartPage;

struct StartScreen {
    PlayOptions options;       /* from the command line */
    const char *first_address; /* from the command line, or NULL */
    LocalLeaderboard *local;

    StartPage page;
    TextField address, password;
    SessionKind tried_kind; /* the kind and address of the last session that was started */
    TextField tried_address;
    LanSearch search;
    size_t first_row;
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

/* `trusted_key` and `scene` may be NULL. */
static void start_session(StartScreen *screen, ScreenContext *ctx, SessionKind kind,
                          const Fingerprint *trusted_key, const SceneChoice *scene) {
    if (is_other_destination(screen, kind)) forget_command_line(screen);
    screen->tried_kind = kind;
    screen->tried_address = screen->address;
    if (trusted_key) screen->options.server_key = *trusted_key;
    PlayOptions options = screen->options;
    if (scene) {
        options.join.scene = scene->name;
        options.join.scene_is_listed = !scene->is_file;
    }
    options.name = ctx->settings->forced_name;
    ServerUrl url;
    bool link_has_name = kind == SESSION_GUEST &&
                         url_parse(screen->address.text, &url, &(Error){0}) && url.link.name[0];
    if (!options.name && !link_has_name) options.name = ctx->overlays->dialog.name.text;
    text_copy(options.password, sizeof options.password, screen->password.text);
    if (kind != SESSION_GUEST && !options.join.room) options.join.room = DEFAULT_ROOM;

    local_leaderboard_stop(screen->local);
    session_start(ctx->session, kind, screen->address.text, &options, screen->local->profile);
}

/* Starts a session from the fields, and remembers the name and the address in the settings. */
static void submit(StartScreen *screen, ScreenContext *ctx, SessionKind kind,
                   const SceneChoice *scene) {
    ctx->settings->forced_name = NULL;
    start_session(screen, ctx, kind, NULL, scene);
    if (ctx->session->kind == SESSION_NONE) return;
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
        forget_command_line(screen);
    }
    /* If the command line's scene failed, forget it, so that "Play here" still works. */
    if (error_is(error, REASON_BAD_SCENE) || error_is(error, REASON_UNKNOWN_SCENE))
        screen->options.join.scene = NULL;
    if (error_is(error, REASON_WRONG_PASSWORD)) field_set(&screen->password, "");
    if (error_is(error, REASON_BAD_NAME)) screen->page = START_HOME;
    const char *first[] = {[START_HOME] = "play here",
                           [START_HOST] = "password",
                           [START_JOIN] = "address",
                           [START_LAN] = "search",
                           [START_SCENE_ERRORS] = NULL};
    ui_focus(ctx->ui, error_is(error, REASON_WRONG_PASSWORD) ? "password"
                      : error_is(error, REASON_BAD_NAME)     ? "name"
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

static void solved_row(StartScreen *screen, ScreenContext *ctx, Card *card, size_t solved) {
    Rect row = card_row(card, SOLVED_HEIGHT - GAP);
    const char *text =
        FORMAT(ngettext("✓ %zu scene solved", "✓ %zu scenes solved", solved), solved);
    if (button(ctx->ui, rect_cut_right(&row, 110, GAP),
               (Button){"records", _("Records"), .key = BIND_RECORDS}))
        scene_picker_open_leaderboard(
            ctx->picker, local_leaderboard_bests(screen->local, ctx->session)->items[0].scene);
    ui_label(ctx->ui, row, text, bold_style(TEXT_BODY, COLOUR_GOOD));
}

static void corner_buttons(ScreenContext *ctx) {
    Rect row = {ctx->ui->width - MARGIN - 300, MARGIN, 300, 32};
    home_buttons(ctx, &row);
    ctx->wants_to_quit |= button(ctx->ui, row, (Button){.id = "quit", _("Quit")});
}

static void home_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    bool has_error = session_has_error(ctx->session);
    size_t solved = has_error ? 0 : local_leaderboard_bests(screen->local, ctx->session)->count;
    Card card = menu_begin(ui, START_WIDTH, has_error ? 554 : 474 + (solved ? SOLVED_HEIGHT : 0));
    bool plays = home_rows(ctx, &card, _("Play here"));
    if (button(ui, card_row(&card, 44), (Button){.id = "host", _("Host for friends")}))
        open_page(screen, ctx, START_HOST);
    if (button(ui, card_row(&card, 44), (Button){.id = "join", _("Join an address")}))
        open_page(screen, ctx, START_JOIN);
    if (button(ui, card_row(&card, 44),
               (Button){.id = "nearby", _("Find games on this network")})) {
        open_page(screen, ctx, START_LAN);
        start_lan_search(screen, ctx);
    }
    if (solved > 0) solved_row(screen, ctx, &card, solved);
    card_end(ui, &card);
    corner_buttons(ctx);
    SceneChoice choice;
    bool chooses = scene_picker_show(ctx->picker, &choice);
    if (plays || chooses) submit(screen, ctx, SESSION_PRIVATE, chooses ? &choice : NULL);
}

static void host_page(StartScreen *screen, ScreenContext *ctx) {
    Card card = menu_begin(ctx->ui, START_WIDTH, session_has_error(ctx->session) ? 420 : 300);
    menu_heading(
        ctx->ui, &card, _("Host for friends"),
        _("This window runs a server that others can join, for as long as it stays open."));
    bool entered = menu_field(
        ctx->ui, &card, _("Password"), &screen->password,
        (TextFieldDef){"password", _("Leave empty to let anyone in"), MAX_TYPED, .secret = true});
    menu_error(ctx, &card);
    MenuChoice choice = menu_buttons(
        ctx->ui, &card, (Button){.id = "start hosting", _("Start hosting")}, _("Back"));
    card_end(ctx->ui, &card);
    if (entered || choice == MENU_FORWARD) submit(screen, ctx, SESSION_HOSTING, NULL);
    if (choice == MENU_BACK) open_page(screen, ctx, START_HOME);
}

static size_t count_recent_servers(const ScreenContext *ctx) {
    size_t count = 0;
    while (count < MAX_RECENT_SERVERS && ctx->settings->recent_servers[count].text[0]) count++;
    return session_has_error(ctx->session) ? 0 : count;
}

/* Returns true if a server was chosen, after putting its address in the field. */
static bool recent_server_rows(StartScreen *screen, ScreenContext *ctx, Card *card, size_t count) {
    bool is_chosen = false;
    if (count > 0)
        card_text(ctx->ui, card, _("Recent servers"), bold_style(TEXT_SMALL, COLOUR_DIM));
    for (size_t i = 0; i < count; i++) {
        const char *address = ctx->settings->recent_servers[i].text;
        Button spec = {.id = FORMAT("recent %zu", i + 1), address};
        if (!button(ctx->ui, rect_cut_top(&card->rest, RECENT_ROW - 4, 4), spec)) continue;
        field_set(&screen->address, address);
        is_chosen = true;
    }
    return is_chosen;
}

static void join_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    bool key_changed = error_is(&ctx->session->error, REASON_KEY_CHANGED);
    size_t recent = count_recent_servers(ctx);
    double height = session_has_error(ctx->session) ? 450 : 350;
    if (recent > 0) height += 22 + RECENT_ROW * (double)recent;
    Card card = menu_begin(ui, START_WIDTH, key_changed ? 530 : height);
    menu_heading(ui, &card, _("Join an address"), _("Whoever hosts can tell you theirs."));
    bool entered = menu_field(
        ui, &card, _("Address"), &screen->address,
        (TextFieldDef){"address", _("A link, or 192.168.1.20"), MAX_CHAT, .secret = false});
    entered |= menu_field(
        ui, &card, _("Password"), &screen->password,
        (TextFieldDef){"password", _("If the server has one"), MAX_TYPED, .secret = true});
    menu_error(ctx, &card);
    bool trusts = key_changed && button(ui, card_row(&card, CONTROL_HEIGHT),
                                        (Button){.id = "trust", _("It is: trust the new key")});
    MenuChoice choice = menu_buttons(ui, &card, (Button){.id = "connect", _("Join")}, _("Back"));
    entered |= recent_server_rows(screen, ctx, &card, recent);
    card_end(ui, &card);
    Fingerprint offered = ctx->session->client.connection.offered;
    if (trusts) start_session(screen, ctx, SESSION_GUEST, &offered, NULL);
    if (entered || choice == MENU_FORWARD) submit(screen, ctx, SESSION_GUEST, NULL);
    if (choice == MENU_BACK) open_page(screen, ctx, START_HOME);
}

static bool server_row(Ui *ui, Card *card, const FoundServer *server) {
    Rect inner = menu_row(ui, card), join_box = rect_cut_right(&inner, 74, GAP);
    Buffer details = {0};
    buffer_printf(&details, "%s · ", server->address.text);
    lan_search_describe(server, &details);
    menu_row_text(ui, inner, server->name, buffer_text(&details));
    buffer_free(&details);
    const char *id = FORMAT("join %s", server->address.text);
    return button(ui, join_box, (Button){id, _("Join"), true, .dimmed = !server->is_compatible});
}

static void join_found_server(StartScreen *screen, ScreenContext *ctx, const FoundServer *server) {
    field_set(&screen->address, server->address.text);
    open_page(screen, ctx, START_JOIN);
    if (server->has_password)
        ui_focus(ctx->ui, "password");
    else
        submit(screen, ctx, SESSION_GUEST, NULL);
}

static void lan_page(StartScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    LanSearch *search = &screen->search;
    size_t count = search->found.count, shown;
    Card card = menu_begin_list(ui, LAN_WIDTH, count, HEIGHT_AROUND_ROWS, &shown);
    menu_heading(ui, &card, _("On this network"),
                 search->is_running ? _("Looking…")
                 : count > 0        ? _("These servers answered.")
                                    : _("No server answered."));
    menu_scroll(ui, &card, &screen->first_row, shown, count);
    const FoundServer *chosen = NULL;
    for (size_t i = 0; i < shown; i++) {
        const FoundServer *server = &search->found.items[screen->first_row + i];
        if (server_row(ui, &card, server)) chosen = server;
    }
    if (count == 0)
        menu_empty_row(ui, &card,
                       search->is_running ? _("None so far.") : _("Ask the host for the address."));
    if (count == 0 && !search->is_running)
        card_text(ui, &card,
                  _("A firewall on this computer or the host's may be blocking the search."),
                  dim_style(TEXT_SMALL, 2));
    card_row(&card, 0);
    menu_error(ctx, &card);
    MenuChoice choice = menu_buttons(
        ui, &card, (Button){"search", _("Look again"), .dimmed = search->is_running}, _("Back"));
    card_end(ui, &card);
    if (choice == MENU_FORWARD && !search->is_running) start_lan_search(screen, ctx);
    if (chosen)
        join_found_server(screen, ctx, chosen);
    else if (choice == MENU_BACK)
        open_page(screen, ctx, START_HOME);
}

static void scene_errors_page(StartScreen *screen, ScreenContext *ctx) {
    if (ctx->watcher->errors.count == 0) {
        follow_command_line(screen, ctx);
        return;
    }
    Card card = menu_begin(ctx->ui, ERRORS_WIDTH, 500);
    menu_heading(ctx->ui, &card, _("The scene needs mending"),
                 _("The game starts as soon as you save it without a fault."));
    scene_errors_show(ctx->ui, &card, ctx->watcher, 280);
    card_row(&card, 0);
    bool goes_back = button(ctx->ui, card_row(&card, 44), (Button){.id = "back", _("Back")}) ||
                     ui_key(ctx->ui, KEY_ESCAPE);
    card_end(ctx->ui, &card);
    if (!goes_back) return;
    scene_watcher_close(ctx->watcher);
    screen->options.join.scene = NULL;
    open_page(screen, ctx, START_HOME);
}

void start_screen_show(StartScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(StartScreen *, ScreenContext *);
    static ShowPage *const pages[] = {[START_HOME] = home_page,
                                      [START_HOST] = host_page,
                                      [START_JOIN] = join_page,
                                      [START_LAN] = lan_page,
                                      [START_SCENE_ERRORS] = scene_errors_page};
    pages[screen->page](screen, ctx);
}
