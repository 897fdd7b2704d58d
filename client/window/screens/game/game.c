#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/banners.h"
#include "client/window/screens/game/hud.h"
#include "client/window/screens/game/menu.h"
#include "client/window/screens/game/mouse_lock.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/tips.h"
#include "client/window/tools/tools.h"

enum { BAR_HEIGHT = 46, SMALL_BUTTON = 30, PROBLEM_SHOWN_MS = 4000, NARROW_WINDOW = 1000 };
enum { NEWS_SHOWN_MS = 8000, RULES_WIDTH = 380, SHEET_WIDTH = 440 };

static void act(App *app, MessageType type) {
    session_command(&app->session, &(Message){.type = type});
}

static double buttons_left(const App *app) {
    return app->ui.width - MARGIN - (94 + 82 + 62 + 2 * 6) -
           (app->session.kind != SESSION_PRIVATE ? 2 * 68 : 0);
}

static void room_buttons(App *app, Rect beneath) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    bool owns = room->owner == room->you, watches = client_room_you(room)->part == PART_SPECTATOR;
    bool is_paused = race_or_game_is_paused(app), is_shared = app->session.kind != SESSION_PRIVATE;
    double left = buttons_left(app);
    Rect row = {left, beneath.y + beneath.height + GAP, ui->width - MARGIN - left, SMALL_BUTTON};

    Button pause = {"pause", is_paused ? _("Resume") : _("Pause"), is_paused,
                    !race_or_game_can_pause(app), BIND_PAUSE};
    if (button(ui, rect_cut_left(&row, 94, 6), pause)) act(app, is_paused ? MSG_RESUME : MSG_PAUSE);
    if (button(ui, rect_cut_left(&row, 82, 6),
               (Button){"scenes", _("Scene"), false, !owns, BIND_SCENES}))
        scene_picker_open(app, room->scene->id);
    if (is_shared && button(ui, rect_cut_left(&row, 62, 6),
                            (Button){.id = "part", watches ? _("Play") : _("Watch")})) {
        if (race_is_yours_to_lose(app))
            app->game.dialog = DIALOG_GIVE_UP;
        else
            session_command(&app->session, &(Message){MSG_SPECTATE, .spectate = {!watches}});
    }
    if (is_shared && button(ui, rect_cut_left(&row, 62, 6), (Button){.id = "invite", _("Invite")}))
        app->game.dialog = DIALOG_INVITE;
    if (button(ui, row, (Button){.id = "leave", _("Leave")})) game_ask_to_leave(app);
}

static void action_bar(App *app, Rect bar) {
    ViewHost *host = &app->host;
    if (!host->view->buttons) rect_cut_right(&bar, (bar.width - 112) / 2, 0);
    Rect restart_box = rect_cut_right(&bar, 112, GAP);
    Message action;
    if (host->view->buttons &&
        host->view->buttons(host->self, &host->frame, &app->ui, &bar, &action))
        session_command(&app->session, &action);
    if (button(&app->ui, restart_box, race_or_game_restart(app))) act(app, MSG_RESTART);
}

static double chat_width(const Ui *ui) {
    return ui->width < NARROW_WINDOW ? 250 : 330;
}

/* Gives the top of what it took: the bar, and above that help or the pause. */
static double bottom_bars(App *app, Rect bar) {
    if (race_has_sheet(app)) return bar.y + bar.height;
    app->ui.is_hidden = mouse_lock_hides_hud(app);
    action_bar(app, bar);
    app->ui.is_hidden = false;
    if (!race_or_game_is_paused(app)) {
        /* So that the server says why not. */
        if (!race_of(app) && ui_command(&app->ui, BIND_LATER)) act(app, MSG_STEP);
        return assist_buttons(app, bar, chat_width(&app->ui) + 2 * MARGIN);
    }
    Rect above = {bar.x, bar.y - GAP - PAUSE_BAR_HEIGHT, bar.width, PAUSE_BAR_HEIGHT};
    pause_bar(app, above);
    return above.y;
}

static bool has_news(const ClientSession *session) {
    const FeedLine *newest = session_feed_line(session, 0);
    return newest && os_now_ms() - newest->added_ms < NEWS_SHOWN_MS;
}

/* The card at the bottom right. A race's sheet takes its place. */
static Rect corner_panel(App *app) {
    const Ui *ui = &app->ui;
    if (race_has_sheet(app)) return (Rect){ui->width, ui->height, 0, 0};
    return (race_of(app) ? standings_panel : people_panel)(app,
                                                           ui->width < NARROW_WINDOW ? 186 : 230);
}

static Rect side_panel(App *app, double top, double bottom) {
    if (!race_has_sheet(app)) return view_panel(app, top, bottom);
    double width = fmin(SHEET_WIDTH, app->ui.width - RULES_WIDTH - 2 * MARGIN - GAP);
    Rect place = {app->ui.width - MARGIN - width, top, width, bottom - top - GAP};
    return (app->game.race.layout == LAYOUT_LINEUP ? lineup_sheet : podium_sheet)(app, place);
}

static bool show_problem(App *app, double bottom) {
    const ClientSession *session = &app->session;
    if (!session_has_error(session) || os_now_ms() - session->error_ms >= PROBLEM_SHOWN_MS)
        return false;
    tooltip(&app->ui, app->ui.width / 2, bottom, error_text(&session->error).text, COLOUR_BAD,
            TEXT_BODY);
    return true;
}

/* There is one place for these, and the most pressing gets it. */
static void advise(App *app, Rect chat, double x, double y) {
    if (show_problem(app, app->ui.width < NARROW_WINDOW ? app->ui.height - 156 : y)) return;
    bool may_teach = app->game.race.layout == LAYOUT_GAME &&
                     (app->ui.lock.is_on || !app->host.view->uses_mouse_look);
    /* The middle of a river has the boat's own signs. */
    bool is_aside = app->host.scene->kind->turn_based;
    if (!may_teach || !tips_show(app, is_aside ? chat.x : x, is_aside ? fmin(y, chat.y - GAP) : y))
        mouse_lock_prompt(app, x, y);
}

/* Escape undoes one thing at a time, and opens the menu when nothing is left. */
static void take_last_keys(App *app) {
    Ui *ui = &app->ui;
    if (ui_command(ui, BIND_RECORDS)) records_open(app, app->session.client.room.scene->id);
    if (ui->device != DEVICE_GAMEPAD && ui_shortcut(ui, SDLK_RETURN)) ui_focus(ui, "chat");
    if (ui_use_event_if(ui, ui->event.type == SDL_KEYDOWN &&
                                (KeyCode)ui->event.key.keysym.scancode == PAD_START))
        game_menu_open(app);
    if ((ui->lock.is_on && ui->device != DEVICE_GAMEPAD) || !ui_key(ui, SDLK_ESCAPE)) return;
    if (ui->focus)
        ui_focus(ui, NULL);
    else if (app->game.tools.panel != PANEL_NONE)
        app->game.tools.panel = PANEL_NONE;
    else
        game_menu_open(app);
}

/* In place of the cards, for someone who watches a whole race. */
static void all_boards(App *app) {
    Ui *ui = &app->ui;
    Rect chat = chat_panel(app, chat_width(ui)), standings = corner_panel(app);
    Rect title = title_panel(app, fmin(SHEET_WIDTH, buttons_left(app) - MARGIN - GAP));
    room_buttons(app, (Rect){.y = MARGIN - GAP});
    double top = title.y + title.height + GAP, left = chat.x + chat.width + GAP,
           bottom = fmin(chat.y, standings.y) - GAP;

    Rect middle = {left, ui->height - MARGIN - PAUSE_BAR_HEIGHT, standings.x - GAP - left,
                   PAUSE_BAR_HEIGHT};
    boards_advice(app, middle);
    if (race_or_game_is_paused(app))
        pause_bar(app, middle);
    else if (app->host.frame.owns_room && race_of(app)->phase != PHASE_RUNNING &&
             button(ui, (Rect){middle.x + middle.width / 2 - 56, middle.y + 4, 112, BAR_HEIGHT},
                    race_or_game_restart(app)))
        act(app, MSG_RESTART);
    banners_show(app, (Rect){(ui->width - BANNER_WIDTH) / 2, top, BANNER_WIDTH, 0});
    boards_grid(app, (Rect){MARGIN, top, ui->width - 2 * MARGIN, bottom - top});
    show_problem(app, bottom);
}

/* In a small window there is no other place for it that leaves the last move in sight. */
static bool ending_replaces_rules(const App *app) {
    return app->ui.width < NARROW_WINDOW && app->host.scene->kind->turn_based &&
           app->host.frame.game->status > STATUS_PAUSED && !race_has_sheet(app) &&
           !app->game.help.shows_map && app->game.tools.panel == PANEL_NONE;
}

static Rect top_left_panel(App *app, bool is_clear) {
    if (app->game.help.shows_map && !race_has_sheet(app))
        return assist_map(app, buttons_left(app) - MARGIN - GAP);
    if (ending_replaces_rules(app)) return hidden_rules_panel(app, RULES_WIDTH);
    return (is_clear ? folded_rules_panel : rules_panel)(app, RULES_WIDTH);
}

static void cards(App *app) {
    Ui *ui = &app->ui;
    const ClientSession *session = &app->session;
    bool is_narrow = ui->width < NARROW_WINDOW, is_clear = mouse_lock_hides_hud(app);
    /* The chat comes first, so that what is typed into it is not taken for shortcuts. */
    ui->is_hidden = is_clear && !has_news(session);
    Rect chat = chat_panel(app, chat_width(ui));
    double bar_width = is_narrow ? 290 : 330,
           bar_left = fmax((ui->width - bar_width) / 2, chat.width + 2 * MARGIN);
    double bars =
        bottom_bars(app, (Rect){bar_left, ui->height - MARGIN - BAR_HEIGHT, bar_width, BAR_HEIGHT});
    ui->is_hidden = is_clear && !race_of(app);
    Rect people = corner_panel(app);
    ui->is_hidden = false;
    Rect rules = top_left_panel(app, is_clear);
    Rect score = score_panel(app);
    assist_badge(app, score);
    ui->is_hidden = is_clear;
    room_buttons(app, score);
    ui->is_hidden = false;
    double buttons_end = score.y + score.height + GAP + SMALL_BUTTON;
    Rect panel = side_panel(app, buttons_end + GAP, people.y - GAP);
    double rules_end = rules.y + rules.height, top = fmax(rules_end, buttons_end),
           left = rules.x + rules.width;
    Rect column = {MARGIN, rules_end + GAP, TOOL_WIDTH, chat.y - rules_end - 2 * GAP};
    double tools = tools_show(app, column, top + GAP);
    app->host.open = (OpenSpace){
        .wide =
            open_between(ui, tools > 0 ? MARGIN + tools : 0, top, panel.x, fmin(chat.y, people.y)),
        .tall = open_between(ui, left, 0, fmin(panel.x, fmin(buttons_left(app), score.x)), bars)};

    bool fits_between =
        ui->width >= 2 * (left + GAP) + BANNER_WIDTH && score.x >= (ui->width + BANNER_WIDTH) / 2;
    double from = MARGIN + (tools > 0 ? tools + GAP : 0),
           to = fmin(panel.x - GAP, ui->width - MARGIN);
    double width = fmin(BANNER_WIDTH, to - from);
    Rect place = {clamp((ui->width - width) / 2, from, to - width),
                  fits_between ? MARGIN : top + GAP, width, 0};
    /* A hint must not hide the figures that it is about. */
    Rect aside = {left + GAP, buttons_end + GAP, to - left - GAP, 0};
    place.y = fmax(place.y, assist_banner(app, fits_between ? place : aside));
    if (ending_replaces_rules(app))
        place = (Rect){MARGIN, MARGIN, fmin(width, buttons_left(app) - MARGIN - GAP), 0};
    banners_show(app, place);
    advise(app, chat, bar_left + bar_width / 2, bars - 12);
}

void game_screen(App *app) {
    Ui *ui = &app->ui;
    ClientSession *session = &app->session;
    ViewHost *host = &app->host;
    ui->is_disabled |= app->game.dialog != DIALOG_NONE;
    ui->keys_are_commands = true;
    race_follow(app);
    assist_update(app);
    RaceLayout layout = app->game.race.layout;
    (layout == LAYOUT_BOARDS ? all_boards : cards)(app);

    Message action;
    ui->changed_id = 0;
    bool steers = host->view->read_input && host->frame.may_play;
    RawInput wish = steers ? host->view->read_input(host->self, &host->frame, ui) : (RawInput){0};
    if (steers) client_set_input(&session->client, wish);
    if (host->view->handle && layout == LAYOUT_GAME &&
        host->view->handle(host->self, &host->frame, ui, &action))
        session_command_latest(session, ui->changed_id, &action);
    race_countdown(app);
    take_last_keys(app);
    tips_update(app, wish);
    game_dialog(app);
    SceneChoice choice;
    bool chooses = scene_picker_show(app, &session->client.room_list, &choice);
    game_menu_follow(app);
    mouse_lock_update(app);
    if (chooses) choice_play(app, &choice);
    if (app->game.wants_to_leave) session_leave_room(session);
}
