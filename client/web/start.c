/* The start screen in a browser. It connects to the page's server by itself, and is seen only when
 * that needs a name, a password or a code, or has failed. */
#include "client/window/screens/start.h"

#include "client/web/navigation.h"
#include "client/window/screens/shared/class_rows.h"
#include "client/window/session/class_session.h"

#include <stdlib.h>

typedef enum { START_CONNECTING, START_NAME, START_PASSWORD, START_CODE, START_FAILED } StartPage;

struct StartScreen {
    const Profile *profile;
    StartPage page;
    TextField password, code;
    bool has_tried_password;
};

StartScreen *start_screen_create(const StartDef *def, ScreenContext *ctx) {
    StartScreen *screen = malloc(sizeof *screen);
    if (!screen) return NULL;
    *screen = (StartScreen){.profile = def->local->profile};
    start_screen_enter(screen, ctx);
    return screen;
}

void start_screen_destroy(StartScreen *screen) {
    free(screen);
}

void start_screen_enter(StartScreen *screen, ScreenContext *ctx) {
    const Error *error = &ctx->session->error;
    bool lacks_name = navigation_needs_name() && !ctx->overlays->dialog.name.text[0];
    screen->page = error_is(error, REASON_BAD_NAME) || lacks_name ? START_NAME
                   : error_is(error, REASON_WRONG_PASSWORD)       ? START_PASSWORD
                   : session_has_lost_code(ctx->session)          ? START_CODE
                   : session_has_error(ctx->session)              ? START_FAILED
                                                                  : START_CONNECTING;
    /* The first login only finds out that there is a password, which is nobody's mistake. */
    if (screen->page == START_PASSWORD && !screen->has_tried_password)
        session_set_error(ctx->session, NULL);
    field_set(&screen->password, "");
    if (ctx->session->has_logged_in) field_set(&screen->code, "");
    const char *const first[] = {NULL, "name", "password", CLASS_CODE_ID, "connect"};
    ui_focus(ctx->ui, first[screen->page]);
}

static void connect_to_server(StartScreen *screen, ScreenContext *ctx) {
    bool has_code = screen->page == START_PASSWORD || screen->page == START_CODE;
    if (has_code) navigation_set_code(screen->code.text);
    screen->has_tried_password = screen->page == START_PASSWORD && !screen->code.text[0];
    navigation_connect(ctx, screen->profile,
                       screen->has_tried_password ? screen->password.text : NULL);
    /* After this, the App calls start_screen_enter when the session stops. */
    screen->page = START_FAILED;
    if (ctx->session->kind == SESSION_NONE) start_screen_enter(screen, ctx);
}

void start_screen_poll(StartScreen *screen, ScreenContext *ctx) {
    if (ctx->session->kind != SESSION_NONE) return;
    /* The Back button may have removed the reason for a page. */
    bool is_outdated =
        !session_has_error(ctx->session) &&
        (screen->page == START_FAILED || (screen->page == START_NAME && !navigation_needs_name()));
    if (is_outdated) start_screen_enter(screen, ctx);
    if (screen->page == START_CONNECTING) connect_to_server(screen, ctx);
}

static bool password_page(StartScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(
        ctx, (MenuDef){"Ferry", .note = _("This server has a password. Its host can tell you.")});
    bool is_entered = menu_field(ctx->ui, &menu.card, _("Password"), &screen->password,
                                 (TextFieldDef){"password", "", MAX_TYPED, .secret = true});
    is_entered |=
        class_code_field(ctx->ui, &menu.card, _("Or a code from your teacher"), &screen->code);
    Button connect = {"connect", _("Go in"), .primary = true};
    return menu_end(ctx, &menu, connect) == MENU_FORWARD || is_entered;
}

/* Going back connects without a code. */
static bool code_page(StartScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){_("Join a class"), .back = _("Back")});
    bool is_entered =
        class_code_field(ctx->ui, &menu.card, _("A code from your teacher"), &screen->code);
    MenuChoice choice = menu_end(ctx, &menu, (Button){"enter class", _("Go in"), .primary = true});
    if (choice == MENU_BACK) field_set(&screen->code, "");
    return choice == MENU_BACK || ((is_entered || choice == MENU_FORWARD) && screen->code.text[0]);
}

static bool failure_page(ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){.title = _("You are not connected.")});
    return menu_end(ctx, &menu, (Button){"connect", _("Try again"), .primary = true}) ==
           MENU_FORWARD;
}

void start_screen_show(StartScreen *screen, ScreenContext *ctx) {
    if (screen->page == START_CONNECTING) return;
    bool connects = screen->page == START_NAME       ? name_page(ctx, NULL) == MENU_FORWARD
                    : screen->page == START_PASSWORD ? password_page(screen, ctx)
                    : screen->page == START_CODE     ? code_page(screen, ctx)
                                                     : failure_page(ctx);
    if (connects) connect_to_server(screen, ctx);
}

unsigned start_screen_page(const StartScreen *screen) {
    return screen->page;
}

bool start_screen_open_home(StartScreen *screen, ScreenContext *ctx) {
    (void)screen, (void)ctx;
    return false;
}
