#include "client/window/screens/class_list.h"

#include "client/window/screens/shared/class_rows.h"
#include "client/window/session/class_session.h"
#include "common/base/utf8.h"

#include <string.h>

/* On a touch screen, a field that has the focus would cover the page with a keyboard. */
static void focus_field(Ui *ui, const char *id) {
    ui_focus(ui, ui->device == DEVICE_TOUCH ? NULL : id);
}

static void open_page(ClassListScreen *screen, ScreenContext *ctx, ClassListPage page) {
    *screen = (ClassListScreen){.page = page};
    session_set_error(ctx->session, NULL);
    focus_field(ctx->ui, page == CLASSES_NEW    ? "class name"
                         : page == CLASSES_CODE ? CLASS_CODE_ID
                                                : NULL);
}

/* A teacher's code that was refused is asked for again. */
void class_list_screen_enter(ClassListScreen *screen, ScreenContext *ctx) {
    const Error *error = &ctx->session->error;
    bool is_refused = error_is(error, REASON_WRONG_CODE) || error_is(error, REASON_RATE_LIMITED);
    if (!is_refused || screen->page != CLASSES_CODE) *screen = (ClassListScreen){0};
    if (is_refused) focus_field(ctx->ui, CLASS_CODE_ID);
    if (ctx->session->classes.lobby == LOBBY_WHO) ui_focus(ctx->ui, "still me");
}

/* Returns how many of the listed classes the user teaches, and sets `first` if there are any. */
static size_t count_taught(const Client *client, const ListedClass **first) {
    size_t count = 0;
    for (size_t i = 0; i < client->class_listing.count; i++)
        if (client->class_listing.items[i].role == CLASS_TEACHER && count++ == 0)
            *first = &client->class_listing.items[i];
    return count;
}

static bool may_make_class(const Client *client) {
    return client->server_info.has_classes && !client->server_info.host_makes_rooms;
}

static void begin_teaching(ClassListScreen *screen, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    const ListedClass *first = NULL;
    size_t count = count_taught(&session->client, &first);
    session->classes.lobby = LOBBY_CLASSES;
    ctx->ui->is_unsettled = true;
    if (session_has_error(session)) return;
    if (count == 1) session_enter_listed_class(session, first);
    if (count == 0 && may_make_class(&session->client)) open_page(screen, ctx, CLASSES_NEW);
}

static bool quiet_button(Ui *ui, Card *card, const char *id, const char *label) {
    return button(ui, rect_cut_top(&card->rest, CONTROL_HEIGHT, 0),
                  (Button){id, label, .look = LOOK_QUIET});
}

static void teacher_code_button(ClassListScreen *screen, ScreenContext *ctx, Card *card) {
    if (quiet_button(ctx->ui, card, "have teacher code", _("I have a teacher's code")))
        open_page(screen, ctx, CLASSES_CODE);
}

static void teacher_rows(ClassListScreen *screen, ScreenContext *ctx, Card *card) {
    const ClientSession *session = ctx->session;
    listed_class_rows(ctx, card);
    if (session->client.server_info.host_makes_rooms)
        menu_notice(ctx->ui, card,
                    _("Only this server's host can make a class. Ask the host to let you, or for "
                      "a teacher's code."),
                    COLOUR_ACCENT);
    teacher_code_button(screen, ctx, card);
    if (session->kind == SESSION_HOSTING && quiet_button(ctx->ui, card, "stop", _("Stop hosting")))
        open_page(screen, ctx, CLASSES_STOP);
}

static void list_page(ClassListScreen *screen, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    const Client *client = &session->client;
    bool teaches = session->classes.teaches;
    Menu menu = menu_begin(ctx, (MenuDef){teaches ? _("Your classes") : _("Join a class"),
                                          .back = _("Back"), .width = LIST_WIDTH});
    if (client->phase == CLIENT_RECONNECTING)
        menu_notice(ctx->ui, &menu.card, _("Reconnecting…"), COLOUR_ACCENT);
    if (!session->classes.has_listing)
        menu_empty_row(ctx->ui, &menu.card, _("One moment…"));
    else if (teaches)
        teacher_rows(screen, ctx, &menu.card);
    else
        class_entry_rows(ctx, &menu.card, &screen->code);
    bool offers_new = teaches && session->classes.has_listing && may_make_class(client);
    MenuChoice choice = menu_end(ctx, &menu,
                                 (Button){offers_new ? "new class" : NULL, _("New class"),
                                          client->class_listing.count == 0, .icon = ICON_PLUS});
    if (choice == MENU_FORWARD) open_page(screen, ctx, CLASSES_NEW);
    if (choice != MENU_BACK) return;
    session->classes.teaches = false;
    session_open_lobby(session, LOBBY_ROOMS);
}

static bool has_class_named(const ClassListing *listing, const char *name) {
    for (size_t i = 0; i < listing->count; i++)
        if (strcmp(listing->items[i].name, name) == 0) return true;
    return false;
}

static Name default_class_name(const ClassListing *listing) {
    Name name = {0};
    text_copy(name.text, sizeof name.text, _("My class"));
    for (unsigned number = 2; has_class_named(listing, name.text); number++)
        text_copy(name.text, sizeof name.text, FORMAT("%s %u", _("My class"), number));
    return name;
}

static void new_class_page(ClassListScreen *screen, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    Name suggested = default_class_name(&session->client.class_listing);
    Menu menu = menu_begin(ctx, (MenuDef){_("New class"),
                                          _("Next you get a code for your pupils to join with."),
                                          .back = _("Back")});
    bool is_entered =
        menu_field(ctx->ui, &menu.card, _("The class's name"), &screen->name,
                   (TextFieldDef){"class name", suggested.text, MAX_NAME, .secret = false});
    teacher_code_button(screen, ctx, &menu.card);
    bool is_asking = client_class_is_asking(&session->client, MSG_CREATE_CLASS);
    MenuChoice choice = menu_end(
        ctx, &menu, (Button){"create class", _("Make the class"), true, .dimmed = is_asking});
    if (choice == MENU_BACK) open_page(screen, ctx, CLASSES_LIST);
    if ((!is_entered && choice != MENU_FORWARD) || is_asking) return;
    const char *name = screen->name.text[0] ? screen->name.text : suggested.text;
    session_class_request(session,
                          &(Message){MSG_CREATE_CLASS, .create_class = {bytes_of_text(name)}});
}

/* The code is hidden as a password is, since this screen is often on a projector. */
static void teacher_code_page(ClassListScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){_("Open a class"),
                                          _("A teacher's code makes this device a teacher's too."),
                                          .back = _("Back")});
    bool is_entered = menu_field(ctx->ui, &menu.card, _("The teacher's code"), &screen->code,
                                 (TextFieldDef){CLASS_CODE_ID, "", MAX_TYPED, .secret = true});
    MenuChoice choice = menu_end(ctx, &menu, (Button){"enter class", _("Go in"), .primary = true});
    if (is_entered || choice == MENU_FORWARD) submit_class_code(ctx, &screen->code);
    if (choice == MENU_BACK) open_page(screen, ctx, CLASSES_LIST);
}

static void stop_hosting_page(ClassListScreen *screen, ScreenContext *ctx) {
    Menu menu =
        menu_begin(ctx, (MenuDef){_("Stop hosting?"), stop_teaching_warning(), .back = _("Back")});
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){"stop hosting", _("Stop hosting"), .primary = true});
    if (choice != MENU_NEITHER) open_page(screen, ctx, CLASSES_LIST);
    if (choice == MENU_FORWARD) session_stop(ctx->session);
}

static void who_page(ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    const ListedClass *listed = &session->classes.asked_about;
    WhoAnswer answer = same_pupil_page(ctx, listed->your_name);
    if (answer == WHO_UNANSWERED) return;
    session_open_lobby(session, answer == WHO_BACK ? LOBBY_ROOMS : LOBBY_CLASSES);
    if (answer == WHO_SAME) session_enter_listed_class(session, listed);
    if (answer != WHO_OTHER) return;
    session_forget_pupil(session, listed->your_name);
    focus_field(ctx->ui, CLASS_CODE_ID);
}

void class_list_screen_show(ClassListScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(ClassListScreen *, ScreenContext *);
    static ShowPage *const pages[] = {[CLASSES_LIST] = list_page,
                                      [CLASSES_NEW] = new_class_page,
                                      [CLASSES_CODE] = teacher_code_page,
                                      [CLASSES_STOP] = stop_hosting_page};
    const ClassVisit *visit = &ctx->session->classes;
    if (visit->lobby == LOBBY_TEACH && visit->has_listing)
        begin_teaching(screen, ctx);
    else if (visit->lobby == LOBBY_WHO)
        who_page(ctx);
    else
        pages[screen->page](screen, ctx);
}
