#include "client/window/screens/classes/pupil/pupil_screen.h"

#include "client/window/screens/classes/pupil/assignment_rows.h"
#include "client/window/screens/game/classwork/mark_text.h"
#include "client/window/screens/game/classwork/pupil_controls.h"
#include "client/window/screens/game/people/chat.h"
#include "client/window/screens/shared/class_rows.h"
#include "client/window/session/class_session.h"
#include "common/classes/nickname.h"

#include <stdlib.h>

enum { CHAT_WIDTH = 480 };

typedef enum {
    PUPIL_NONE,
    PUPIL_WHO, /* These two are for a visitor. */
    PUPIL_NAME,
    PUPIL_WAITING,
    PUPIL_CLASS, /* The rest are for a pupil. */
    PUPIL_CHAT,
    PUPIL_CODE,
    PUPIL_SIGN_OUT
} PupilPage;

struct PupilScreen {
    PupilPage page;
    TextField name;
    Chat chat;
};

PupilScreen *pupil_screen_create(void) {
    return calloc(1, sizeof(PupilScreen));
}

void pupil_screen_destroy(PupilScreen *screen) {
    free(screen);
}

unsigned pupil_screen_page(const PupilScreen *screen) {
    return screen->page;
}

static const ClassStatus *status_of(const ScreenContext *ctx) {
    return &ctx->session->client.class_state.status;
}

static void open_page(PupilScreen *screen, Ui *ui, PupilPage page) {
    /* On a touch screen, a field that has the focus would cover the page with a keyboard. */
    bool has_keys = ui->device != DEVICE_TOUCH;
    screen->page = page;
    ui->is_unsettled = true;
    ui_focus(ui, page == PUPIL_WHO                ? "still me"
                 : page == PUPIL_NAME && has_keys ? "pupil name"
                 : page == PUPIL_CHAT && has_keys ? "chat"
                                                  : NULL);
}

static void leave_class(ScreenContext *ctx) {
    session_set_error(ctx->session, NULL);
    client_leave_class(&ctx->session->client);
}

static void connection_row(ScreenContext *ctx, Card *card) {
    if (ctx->session->client.phase == CLIENT_RECONNECTING)
        menu_notice(ctx->ui, card, _("Reconnecting…"), COLOUR_ACCENT);
}

/* Joining. */

/* An empty name stands for the pupil as whom this device last signed in. */
static void enrol(ClientSession *session, const char *name) {
    if (client_class_is_asking(&session->client, MSG_ENROL)) return;
    session_set_error(session, NULL);
    session_class_request(session, &(Message){MSG_ENROL, .enrol = {bytes_of_text(name)}});
}

static void who_page(PupilScreen *screen, ScreenContext *ctx) {
    (void)screen;
    WhoAnswer answer = same_pupil_page(ctx, status_of(ctx)->your_name);
    if (answer == WHO_SAME) enrol(ctx->session, "");
    if (answer == WHO_OTHER) session_sign_out(ctx->session);
    if (answer == WHO_BACK) leave_class(ctx);
}

static void submit_name(PupilScreen *screen, ScreenContext *ctx) {
    if (screen->name.text[0]) {
        enrol(ctx->session, screen->name.text);
        return;
    }
    Error err;
    error_set(&err, REASON_BAD_NAME, N_("Type your name first."));
    session_set_error(ctx->session, &err);
    ui_focus(ctx->ui, "pupil name");
}

static void ask_name_page(PupilScreen *screen, ScreenContext *ctx) {
    const ClassStatus *status = status_of(ctx);
    bool is_open = status->settings.joining;
    Menu menu = menu_begin(
        ctx, (MenuDef){status->name,
                       is_open ? _("Give your real name, so that your teacher knows you.")
                               : _("This class takes no new pupils. Ask your teacher."),
                       .back = _("Back")});
    connection_row(ctx, &menu.card);
    bool is_entered =
        is_open && menu_field(ctx->ui, &menu.card, _("Your name"), &screen->name,
                              (TextFieldDef){"pupil name", "", MAX_NAME, .secret = false});
    bool has_code = button(ctx->ui, rect_cut_top(&menu.card.rest, CONTROL_HEIGHT, 0),
                           (Button){"have own code", _("I have my own code"), .look = LOOK_QUIET});
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){is_open ? "enrol" : NULL, _("Ask to join"), .primary = true});
    if (is_entered || choice == MENU_FORWARD) submit_name(screen, ctx);
    if (has_code || choice == MENU_BACK) leave_class(ctx);
}

static void waiting_page(PupilScreen *screen, ScreenContext *ctx) {
    (void)screen;
    const ClassStatus *status = status_of(ctx);
    Menu menu = menu_begin(ctx, (MenuDef){status->name, .back = _("Back")});
    connection_row(ctx, &menu.card);
    menu_empty_row(
        ctx->ui, &menu.card,
        FORMAT(_("Hello, %s. Waiting for your teacher to let you in…"), status->your_name));
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){"sign out", _("That is not my name"), .look = LOOK_QUIET});
    if (choice == MENU_FORWARD) session_sign_out(ctx->session);
    if (choice == MENU_BACK) leave_class(ctx);
}

/* The class. */

static void name_rows(Ui *ui, Card *card, const ClientClass *state) {
    const ClassStatus *status = &state->status;
    uint32_t total;
    card_text(ui, card,
              total_points(state, &total)
                  ? FORMAT("%s · %s", status->your_name, points_text(total).text)
                  : status->your_name,
              (TextStyle){TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES});
    if (!status->settings.real_names)
        card_text(ui, card,
                  FORMAT(_("The class sees you as %s."), nickname_translate(status->nickname).text),
                  dim_style(TEXT_SMALL, MAX_LINES));
    card_row(card, 0);
}

static void news_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const ClientSession *session = ctx->session;
    const ClientClass *state = &session->client.class_state;
    const Assignment *ended =
        assignment_list_find(&state->assignments, session->classes.ended_round);
    connection_row(ctx, card);
    if (session->notice[0]) menu_notice(ui, card, session->notice, COLOUR_ACCENT);
    if (state->status.is_paused) menu_notice(ui, card, _("Paused by your teacher"), COLOUR_ACCENT);
    if (ended) {
        Mark mark = client_class_mark(state, state->status.you, ended->id);
        menu_notice(ui, card,
                    mark.is_solved ? FORMAT(_("The round is over. You earned %s."),
                                            points_text(mark_points(&mark, ended)).text)
                                   : _("The round is over. Your game is kept."),
                    COLOUR_ACCENT);
    }
    if (state->status.is_round_running)
        card_icon_text(ui, card, ICON_CLOCK,
                       FORMAT(_("The round ends in %s."), round_time_text(&state->status).text),
                       plain_style(TEXT_BODY, 2));
}

static void action_rows(PupilScreen *screen, ScreenContext *ctx, Card *card) {
    bool has_unread = chat_has_unread(&screen->chat, ctx->session);
    const Button buttons[] = {
        hand_button(ctx->session),
        {"my code", _("My code"), .icon = ICON_LOCK},
        {"open chat", has_unread ? _("Chat (new)") : _("Chat"), .icon = ICON_CHAT}};
    int pressed = card_buttons(ctx->ui, card, buttons, status_of(ctx)->settings.chat ? 3 : 2);
    if (pressed == 0) toggle_hand(ctx->session);
    if (pressed > 0) open_page(screen, ctx->ui, pressed == 1 ? PUPIL_CODE : PUPIL_CHAT);
    card_row(card, 0);
}

static void class_page(PupilScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    Menu menu = menu_begin(
        ctx, (MenuDef){state->status.name, .back = _("Leave the class"), .width = LIST_WIDTH});
    name_rows(ui, &menu.card, state);
    news_rows(ctx, &menu.card);
    action_rows(screen, ctx, &menu.card);
    uint32_t chosen = assignment_rows(ui, &menu.card, state);
    if (button(ui, rect_cut_top(&menu.card.rest, CONTROL_HEIGHT, 0),
               (Button){"sign out", _("Not you? Sign out"), .look = LOOK_QUIET}))
        open_page(screen, ui, PUPIL_SIGN_OUT);
    const Assignment *next = client_class_next_assignment(state);
    const char *label = next ? FORMAT(_("Play %s"), translate_scene_text(next->title)) : "";
    Button play = {next ? "play next" : NULL, label, true, .spoken = label, .icon = ICON_PLAY};
    if (button_width(ui, play) > menu.card.rest.width) play.label = _("Play the next one");
    MenuChoice choice = menu_end(ctx, &menu, play);
    if (next && choice == MENU_FORWARD) chosen = next->id;
    if (chosen)
        session_join_room(ctx->session, &(JoinDef){.assignment = chosen});
    else if (menu.goes_back) /* Escape would leave too easily, and miss the next round. */
        leave_class(ctx);
}

static void chat_page(PupilScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Card card = dialog_begin(ui, (DialogDef){_("Chat"), CHAT_WIDTH, .has_fixed_rows = true});
    menu_error(ctx, &card);
    chat_rows(&screen->chat, ctx, &card,
              card.max_height - (card.rest.y - card.frame.y) - card.padding);
    if (dialog_end(ui, &card)) open_page(screen, ui, PUPIL_CLASS);
}

static void code_page(PupilScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){_("My code"),
                                          _("Write it down, and keep it to yourself. It opens your "
                                            "class on any device."),
                                          .back = _("Back")});
    card_text(ctx->ui, &menu.card, status_of(ctx)->your_code.text,
              bold_centred(TEXT_LARGE, COLOUR_TEXT));
    card_row(&menu.card, 0);
    if (menu_end(ctx, &menu, (Button){"done", _("OK"), .primary = true}) != MENU_NEITHER)
        open_page(screen, ctx->ui, PUPIL_CLASS);
}

static void sign_out_page(PupilScreen *screen, ScreenContext *ctx) {
    const char *note = FORMAT(_("This device will forget %s. The marks are kept. To come back, "
                                "use your own code, or ask your teacher."),
                              status_of(ctx)->your_name);
    Menu menu = menu_begin(ctx, (MenuDef){_("Sign out?"), note, .back = _("Back")});
    MenuChoice choice = menu_end(ctx, &menu, (Button){"confirm", _("Sign out"), .primary = true});
    if (choice == MENU_FORWARD) session_sign_out(ctx->session);
    if (choice == MENU_BACK) open_page(screen, ctx->ui, PUPIL_CLASS);
}

/* The status decides the page, except among those of a pupil. */
static PupilPage page_for(const ClassStatus *status, PupilPage page) {
    if (status->role == CLASS_VISITOR) return status->your_name[0] ? PUPIL_WHO : PUPIL_NAME;
    if (status->role == CLASS_WAITING) return PUPIL_WAITING;
    return page < PUPIL_CLASS || (page == PUPIL_CHAT && !status->settings.chat) ? PUPIL_CLASS
                                                                                : page;
}

void pupil_screen_enter(PupilScreen *screen, ScreenContext *ctx) {
    open_page(screen, ctx->ui, page_for(status_of(ctx), PUPIL_NONE));
}

void pupil_screen_show(PupilScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(PupilScreen *, ScreenContext *);
    static ShowPage *const pages[] = {[PUPIL_WHO] = who_page,          [PUPIL_NAME] = ask_name_page,
                                      [PUPIL_WAITING] = waiting_page,  [PUPIL_CLASS] = class_page,
                                      [PUPIL_CHAT] = chat_page,        [PUPIL_CODE] = code_page,
                                      [PUPIL_SIGN_OUT] = sign_out_page};
    PupilPage page = page_for(status_of(ctx), screen->page);
    if (page != screen->page) open_page(screen, ctx->ui, page);
    pages[page](screen, ctx);
}
