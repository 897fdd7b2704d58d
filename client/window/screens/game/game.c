#include "client/window/screens/game/game.h"

#include "client/window/platform/accessibility.h"
#include "client/window/screens/game/banners.h"
#include "client/window/screens/game/race/lineup.h"
#include "client/window/screens/game/race/standings.h"
#include "client/window/screens/shared/view_panel.h"
#include "client/window/views/base/palette.h"

enum { BAR_HEIGHT = 46, SMALL_BUTTON = 30, RULES_WIDTH = 380, SHEET_WIDTH = 440 };
enum { MAX_MAP_WIDTH = 760, NARROW_WINDOW = 1000, LOW_WINDOW = 700 };
enum { ERROR_SHOWN_MS = 4000, NEWS_SHOWN_MS = 8000 };

void game_screen_close_dialog(GameScreen *screen) {
    screen->dialogs.open = DIALOG_NONE;
}

bool game_screen_ask_to_exit(GameScreen *screen, ScreenContext *ctx, GameExit exit) {
    GameDialogs *dialogs = &screen->dialogs;
    bool is_asking = dialogs->open == DIALOG_EXIT && dialogs->asked_exit == exit;
    if (is_asking || !exit_warning(ctx->session, exit).title) return false;
    game_dialogs_request_exit(dialogs, ctx, exit);
    return true;
}

unsigned game_screen_page(const GameScreen *screen) {
    return screen->race.layout << 8 | screen->dialogs.open;
}

/* The rules panel at the top left, in its several forms. Each returns its frame. */

static void rules_heading(GameScreen *screen, ScreenContext *ctx, Rect row) {
    if (button(ctx->ui, rect_grown(rect_cut_right(&row, 28, 3), -1), (Button){.id = "help", "?"}) ||
        ui_command(ctx->ui, BIND_HELP))
        screen->dialogs.open = DIALOG_RULES;
    if (button(ctx->ui, rect_grown(rect_cut_right(&row, 76, 4), -1),
               (Button){.id = "settings", _("Settings")}))
        overlays_open_settings(ctx->overlays, SETTINGS_GENERAL);
    const char *title = translate_scene_text(ctx->host->scene->title);
    TextStyle style = heading_style(TEXT_HEADING, COLOUR_TEXT);
    while (ui_measure(ctx->ui, title, style, 0).width > row.width && style.size > TEXT_SMALL)
        style.size--;
    ctx->ui->section = SECTION_RULES;
    ui_label(ctx->ui, row, title, style);
    ctx->ui->section = SECTION_OTHER;
}

static Rect rules_panel(GameScreen *screen, ScreenContext *ctx, double width) {
    const Scene *scene = ctx->room->scene;
    Buffer rules = {0};
    scene->kind->text->describe_rules(scene->spec, &rules);
    Card card = card_begin(ctx->ui, MARGIN, MARGIN, width, PADDING);
    card.rest.y -= 3;
    rules_heading(screen, ctx, rect_cut_top(&card.rest, 28, 2));
    ctx->ui->section = SECTION_RULES;
    /* A tool panel takes the place of the description, and in a low window of the rules too. */
    bool has_panel = screen->tools.panel != PANEL_NONE;
    if (scene->description[0] && !has_panel)
        card_text(ctx->ui, &card, translate_scene_text(scene->description),
                  (TextStyle){TEXT_SMALL, COLOUR_ACCENT, .lines = 5});
    int lines = has_panel || ctx->ui->height < LOW_WINDOW ? 5 : 7;
    if (ctx->ui->height >= LOW_WINDOW || !has_panel)
        card_scroll_text(ctx->ui, &card, "rules", buffer_text(&rules),
                         plain_style(TEXT_SMALL, lines), &screen->first_rules_row);
    ctx->ui->section = SECTION_OTHER;
    card.rest.y += 3;
    tools_buttons(&screen->tools, ctx, rect_cut_top(&card.rest, 24, 4));
    buffer_free(&rules);
    return card_end(ctx->ui, &card);
}

/* The panel cannot be seen, clicked or focused, but its shortcut keys still work. */
static Rect hidden_rules_panel(GameScreen *screen, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    double pointer_x = ui->pointer_x;
    size_t tab_stops = ui->tab_order.count;
    ui->pointer_x = -1;
    ui->is_hidden = true;
    Rect frame = rules_panel(screen, ctx, width);
    ui->is_hidden = false;
    ui->pointer_x = pointer_x;
    ui->tab_order.count = tab_stops;
    return frame;
}

/* Only the title is shown, and the shortcut keys still work. */
static Rect folded_rules_panel(GameScreen *screen, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    ui->is_hidden = true;
    rules_panel(screen, ctx, width);
    ui->is_hidden = false;
    Card card = card_begin(ui, MARGIN, MARGIN, TOOL_WIDTH, 11);
    card_text(ui, &card, translate_scene_text(ctx->host->scene->title),
              bold_style(TEXT_BODY, COLOUR_TEXT));
    const char *keys = ui->device == DEVICE_GAMEPAD ? _("{menu} for the menu · {help} for help")
                                                    : _("Escape frees the cursor · {help} helps");
    card_text(ui, &card, WITH_KEYS(ui, keys), dim_style(11, 1));
    return card_end(ui, &card);
}

/* One line with the clock and the title. */
static Rect title_panel(GameScreen *screen, ScreenContext *ctx, double width) {
    Card card = card_begin(ctx->ui, MARGIN, MARGIN - 6, width, GAP);
    Rect row = card_row(&card, 26);
    uint32_t colour;
    Counter time = hud_clock(ctx, &colour);
    ui_label(ctx->ui, rect_cut_left(&row, 70, 4), time.text, bold_centred(TEXT_HEADING, colour));
    rules_heading(screen, ctx, row);
    return card_end(ctx->ui, &card);
}

/* The list of the room's members, from which the owner opens the room's dialogs. */

enum { MEMBER_ROW = 19, MAX_MEMBER_ROWS = 5, SETTINGS_ROW = 24 };

static void member_row(Ui *ui, Rect row, const ClientRoom *room, const ClientMember *member) {
    bool plays = member->part == PART_PLAYER;
    const char *note = member->away                ? _("away")
                       : member->id == room->owner ? (plays ? _("owner") : _("owner, watching"))
                       : plays                     ? (member->bot ? _("bot") : "")
                                                   : _("watching");
    TextStyle small = dim_style(11, 1);
    label_at_right(ui, &row, 4, note, small);
    uint32_t colour =
        plays && room->scene->kind->realtime ? seat_hex(member->seat) << 8 | 0xFF : COLOUR_ACCENT;
    Rect dot = rect_cut_left(&row, 9, 7);
    ui_shape(ui, (Shape2d){{dot.x, dot.y + dot.height / 2 - 4.5, 9, 9},
                           member->away ? COLOUR_BORDER : colour,
                           .radius = 4.5,
                           .outline = plays ? 0 : 1.5});
    ui_label(ui, row, member->name,
             (TextStyle){TEXT_SMALL, member->away ? COLOUR_DIM : COLOUR_TEXT,
                         .bold = member->id == room->you});
}

/* Indexes the members with the players first, and then the spectators. */
static const ClientMember *member_at(const ClientRoom *room, size_t position) {
    for (int plays = 1; plays >= 0; plays--)
        for (size_t i = 0; i < room->members.count; i++)
            if ((room->members.items[i].part == PART_PLAYER) == plays && position-- == 0)
                return &room->members.items[i];
    return NULL;
}

static Rect player_list(GameScreen *screen, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    size_t count = room->members.count, shown = count < MAX_MEMBER_ROWS ? count : MAX_MEMBER_ROWS,
           players = 0;
    for (size_t i = 0; i < count; i++) players += room->members.items[i].part == PART_PLAYER;
    double rows_height = (double)shown * MEMBER_ROW;
    bool has_settings = room->owner == room->you && !session_is_solo(ctx->session);
    double height = rows_height + 44 + (has_settings ? SETTINGS_ROW + GAP : 0);
    Card card = card_begin(ui, ui->width - MARGIN - width, ui->height - MARGIN - height, width, 11);
    const char *heading = room->is_alone ? _("Playing alone")
                                         : FORMAT(_("%zu playing, %u watching · %s"), players,
                                                  room->spectators, room->name);
    ui_text(ui, rect_cut_top(&card.rest, 20, 0), heading, bold_style(11, COLOUR_DIM));
    Rect area = card_row(&card, rows_height);
    area.width -= 3;
    /* Only the owner can focus a row, so others need a tab stop to scroll by keyboard. */
    if (!has_settings && count > shown)
        focus_ring(ui, (Widget){WIDGET_BUTTON, area, .id = "people list"});
    scroll_rows(ui, area, &screen->first_player_row, shown, count);
    for (size_t i = 0; i < shown; i++) {
        const ClientMember *member = member_at(room, screen->first_player_row + i);
        Rect row = rect_cut_top(&area, MEMBER_ROW, 0);
        bool can_moderate = has_settings && member->id != room->you;
        if (can_moderate && pressable(ui, FORMAT("person %s", member->name), row))
            game_dialogs_open_people(&screen->dialogs, ctx, member->id);
        member_row(ui, row, room, member);
    }
    if (has_settings && room_settings_button(ctx, card_row(&card, SETTINGS_ROW), false))
        screen->dialogs.open = DIALOG_ROOM;
    return card_end(ui, &card);
}

/* The buttons and the other panels. */

static double buttons_left(const ScreenContext *ctx) {
    return ctx->ui->width - MARGIN - (94 + 82 + 62 + 2 * 6) -
           (session_is_solo(ctx->session) ? 0 : 2 * 68);
}

static void room_buttons(GameScreen *screen, ScreenContext *ctx, Rect above) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    bool owns = room->owner == room->you, watches = client_room_you(room)->part == PART_SPECTATOR;
    bool is_paused = room_is_paused(ctx), is_shared = !session_is_solo(ctx->session);
    double left = buttons_left(ctx);
    Rect row = {left, above.y + above.height + GAP, ui->width - MARGIN - left, SMALL_BUTTON};

    Button pause = {"pause", is_paused ? _("Resume") : _("Pause"), is_paused, !room_can_pause(ctx),
                    .key = BIND_PAUSE};
    if (button(ui, rect_cut_left(&row, 94, 6), pause))
        session_command_type(ctx->session, is_paused ? MSG_RESUME : MSG_PAUSE);
    if (button(ui, rect_cut_left(&row, 82, 6),
               (Button){"scenes", _("Scene"), false, !owns, .key = BIND_SCENES}))
        scene_picker_open(ctx->picker, room->scene->id);
    if (is_shared && button(ui, rect_cut_left(&row, 62, 6),
                            (Button){.id = "part", watches ? _("Play") : _("Watch")})) {
        if (race_is_in_progress_for_you(ctx))
            screen->dialogs.open = DIALOG_GIVE_UP;
        else
            session_command(ctx->session, &(Message){MSG_SPECTATE, .spectate = {!watches}});
    }
    if (is_shared && button(ui, rect_cut_left(&row, 62, 6), (Button){.id = "invite", _("Invite")}))
        screen->dialogs.open = DIALOG_INVITE;
    if (button(ui, row, (Button){.id = "leave", _("Leave")}))
        game_dialogs_request_exit(&screen->dialogs, ctx, EXIT_LEAVE);
}

static void action_bar(GameScreen *screen, ScreenContext *ctx, Rect bar) {
    if (!ctx->host->view->buttons) rect_cut_right(&bar, (bar.width - 112) / 2, 0);
    Rect restart_box = rect_cut_right(&bar, 112, GAP);
    Message action;
    if (ctx->host->view->buttons &&
        ctx->host->view->buttons(ctx->host->self, &ctx->host->frame, ctx->ui, &bar, &action))
        session_command(ctx->session, &action);
    if (button(ctx->ui, restart_box, restart_button(ctx)))
        game_dialogs_request_exit(&screen->dialogs, ctx, EXIT_RESTART);
}

static double chat_width(const Ui *ui) {
    return ui->width < NARROW_WINDOW ? 250 : 330;
}

/* Shows the action bar, and above it the assists or the pause bar. Returns the top edge. */
static double bottom_bars(GameScreen *screen, ScreenContext *ctx, Rect bar) {
    if (race_has_sheet(&screen->race)) return bar.y + bar.height;
    ctx->ui->is_hidden = mouse_lock_hides_hud(&screen->mouse_lock, ctx);
    action_bar(screen, ctx, bar);
    ctx->ui->is_hidden = false;
    if (!room_is_paused(ctx)) {
        /* The game is not paused, so the server will refuse this step and say why. */
        if (!current_race(ctx) && ui_command(ctx->ui, BIND_LATER))
            session_command_type(ctx->session, MSG_STEP);
        return assist_buttons(&screen->assist, ctx, bar, chat_width(ctx->ui) + 2 * MARGIN);
    }
    Rect above = {bar.x, bar.y - GAP - PAUSE_BAR_HEIGHT, bar.width, PAUSE_BAR_HEIGHT};
    pause_bar(ctx, above, &screen->step_repeat_ms);
    return above.y;
}

static bool has_news(const ClientSession *session) {
    const FeedLine *newest = session_feed_line(session, 0);
    return newest && platform_now_ms() - newest->added_ms < NEWS_SHOWN_MS;
}

/* The card at the bottom right. A race's sheet takes its place. */
static Rect corner_panel(GameScreen *screen, ScreenContext *ctx) {
    if (race_has_sheet(&screen->race)) return (Rect){ctx->ui->width, ctx->ui->height, 0, 0};
    double width = ctx->ui->width < NARROW_WINDOW ? 186 : 230;
    return current_race(ctx) ? standings_panel(&screen->race, ctx, width)
                             : player_list(screen, ctx, width);
}

static Rect side_panel(GameScreen *screen, ScreenContext *ctx, double top, double bottom) {
    if (!race_has_sheet(&screen->race))
        return view_panel(ctx, (Rect){MARGIN, top, ctx->ui->width - 2 * MARGIN, bottom - (top)},
                          true);
    double width = fmin(SHEET_WIDTH, ctx->ui->width - RULES_WIDTH - 2 * MARGIN - GAP);
    Rect place = {ctx->ui->width - MARGIN - width, top, width, bottom - top - GAP};
    return screen->race.layout == LAYOUT_LINEUP ? lineup_sheet(&screen->race, ctx, place)
                                                : podium_sheet(&screen->race, ctx, place);
}

static bool show_error(ScreenContext *ctx, double bottom) {
    const ClientSession *session = ctx->session;
    if (!session_has_error(session) || platform_now_ms() - session->error_ms >= ERROR_SHOWN_MS)
        return false;
    ctx->ui->section = SECTION_NEWS;
    tooltip(ctx->ui, ctx->ui->width / 2, bottom, error_text(&session->error).text, COLOUR_BAD,
            TEXT_BODY);
    ctx->ui->section = SECTION_OTHER;
    return true;
}

/* An error, a tip and the mouse prompt share one place, in that order of priority. */
static void show_prompt(GameScreen *screen, ScreenContext *ctx, Rect chat, double x, double y) {
    if (screen->dialogs.open == DIALOG_NONE &&
        show_error(ctx, ctx->ui->width < NARROW_WINDOW ? ctx->ui->height - 156 : y))
        return;
    if (screen->race.layout != LAYOUT_GAME) return;
    bool may_show_tip = ctx->ui->lock.is_on || !ctx->host->view->uses_mouse_look;
    /* In a crossing the boat's own labels are in the middle, so the tip goes above the chat. */
    bool is_aside = ctx->host->scene->kind->turn_based;
    if (!may_show_tip ||
        !tips_show(&screen->tips, ctx, is_aside ? chat.x : x, is_aside ? fmin(y, chat.y - GAP) : y))
        mouse_lock_prompt(&screen->mouse_lock, ctx, x, y);
}

/* Handles the keys that nothing else used. Escape clears the focus, or else closes the tool panel,
 * or else opens the menu. */
static void handle_other_keys(GameScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (ui_command(ui, BIND_RECORDS))
        scene_picker_open_leaderboard(ctx->picker, ctx->room->scene->id);
    if (ui->device != DEVICE_GAMEPAD && ui_shortcut(ui, KEY_RETURN)) ui_focus(ui, "chat");
    if (ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN && ui->event.scancode == PAD_START))
        game_dialogs_open_menu(&screen->dialogs, ctx);
    if ((ui->lock.is_on && ui->device != DEVICE_GAMEPAD) || !ui_key(ui, KEY_ESCAPE)) return;
    if (ui->focus)
        ui_focus(ui, NULL);
    else if (screen->tools.panel != PANEL_NONE)
        screen->tools.panel = PANEL_NONE;
    else
        game_dialogs_open_menu(&screen->dialogs, ctx);
}

/* The layout for a spectator who watches all the games of a race. */
static void show_overview(GameScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Rect chat = chat_panel(&screen->chat, ctx, chat_width(ui)),
         standings = corner_panel(screen, ctx);
    Rect title = title_panel(screen, ctx, fmin(SHEET_WIDTH, buttons_left(ctx) - MARGIN - GAP));
    room_buttons(screen, ctx, (Rect){.y = MARGIN - GAP});
    double top = title.y + title.height + GAP, left = chat.x + chat.width + GAP,
           bottom = fmin(chat.y, standings.y) - GAP;

    Rect middle = {left, ui->height - MARGIN - PAUSE_BAR_HEIGHT, standings.x - GAP - left,
                   PAUSE_BAR_HEIGHT};
    overview_help(ctx, middle);
    if (room_is_paused(ctx))
        pause_bar(ctx, middle, &screen->step_repeat_ms);
    else if (ctx->frame->owns_room && current_race(ctx)->phase != PHASE_RUNNING &&
             button(ui, (Rect){middle.x + middle.width / 2 - 56, middle.y + 4, 112, BAR_HEIGHT},
                    restart_button(ctx)))
        session_command_type(ctx->session, MSG_RESTART);
    banners_show(&screen->assist, &screen->race, ctx,
                 (Rect){(ui->width - BANNER_WIDTH) / 2, top, BANNER_WIDTH, 0});
    overview_grid(&screen->race, ctx, (Rect){MARGIN, top, ui->width - 2 * MARGIN, bottom - top});
    if (screen->dialogs.open == DIALOG_NONE) show_error(ctx, bottom);
}

/* In a narrow window, no other place for the ending banner leaves the last move visible. */
static bool ending_replaces_rules(const GameScreen *screen, const ScreenContext *ctx) {
    return ctx->ui->width < NARROW_WINDOW && ctx->host->scene->kind->turn_based &&
           ctx->frame->game->status > STATUS_PAUSED && !race_has_sheet(&screen->race) &&
           !screen->assist.shows_map && screen->tools.panel == PANEL_NONE;
}

static Rect top_left_panel(GameScreen *screen, ScreenContext *ctx, bool hides_hud) {
    if (screen->assist.shows_map && !race_has_sheet(&screen->race)) {
        double width = fmin(buttons_left(ctx) - MARGIN - GAP, MAX_MAP_WIDTH);
        hidden_rules_panel(screen, ctx, width);
        return assist_map(&screen->assist, ctx, width);
    }
    if (ending_replaces_rules(screen, ctx)) return hidden_rules_panel(screen, ctx, RULES_WIDTH);
    return hides_hud ? folded_rules_panel(screen, ctx, RULES_WIDTH)
                     : rules_panel(screen, ctx, RULES_WIDTH);
}

/* The usual layout, with cards around the edges of the view. */
static void show_cards(GameScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    bool hides_hud = mouse_lock_hides_hud(&screen->mouse_lock, ctx);
    /* The chat comes first, so that what is typed into it is not taken for shortcuts. */
    ui->is_hidden = hides_hud && !has_news(ctx->session);
    Rect chat = chat_panel(&screen->chat, ctx, chat_width(ui));
    double bar_width = ui->width < NARROW_WINDOW ? 290 : 330,
           bar_left = fmax((ui->width - bar_width) / 2, chat.width + 2 * MARGIN);
    ui->section = SECTION_ACTIONS;
    double bars = bottom_bars(
        screen, ctx, (Rect){bar_left, ui->height - MARGIN - BAR_HEIGHT, bar_width, BAR_HEIGHT});
    ui->section = SECTION_OTHER;
    ui->is_hidden = hides_hud && !current_race(ctx);
    Rect people = corner_panel(screen, ctx);
    ui->is_hidden = false;
    Rect rules = top_left_panel(screen, ctx, hides_hud);
    Rect score = score_panel(ctx);
    assist_badge(ctx, score);
    ui->is_hidden = hides_hud;
    room_buttons(screen, ctx, score);
    ui->is_hidden = false;
    double buttons_end = score.y + score.height + GAP + SMALL_BUTTON;
    Rect panel = side_panel(screen, ctx, buttons_end + GAP, people.y - GAP);
    double rules_end = rules.y + rules.height, top = fmax(rules_end, buttons_end),
           left = rules.x + rules.width;
    Rect column = {MARGIN, rules_end + GAP, TOOL_WIDTH, chat.y - rules_end - 2 * GAP};
    double tools = tools_show(&screen->tools, ctx, column, top + GAP);
    double tools_end = tools > 0 ? MARGIN + tools : 0;
    double right = fmin(panel.x, fmin(buttons_left(ctx), score.x));
    ctx->host->open.wide = open_space_between(ui, tools_end, top, panel.x, fmin(chat.y, people.y));
    ctx->host->open.tall = open_space_between(ui, left, 0, right, bars);

    bool fits_between =
        ui->width >= 2 * (left + GAP) + BANNER_WIDTH && score.x >= (ui->width + BANNER_WIDTH) / 2;
    double from = MARGIN + (tools > 0 ? tools + GAP : 0),
           to = fmin(panel.x - GAP, ui->width - MARGIN);
    double width = fmin(BANNER_WIDTH, to - from);
    Rect place = {clamp((ui->width - width) / 2, from, to - width),
                  fits_between ? MARGIN : top + GAP, width, 0};
    /* A hint goes to the side, so that it does not hide the figures that it is about. */
    Rect aside = {left + GAP, buttons_end + GAP, to - left - GAP, 0};
    ui->section = SECTION_NEWS;
    if (screen->race.layout == LAYOUT_GAME)
        place.y = fmax(place.y, assist_banner(&screen->assist, ctx, fits_between ? place : aside));
    if (ending_replaces_rules(screen, ctx))
        place = (Rect){MARGIN, MARGIN, fmin(width, buttons_left(ctx) - MARGIN - GAP), 0};
    banners_show(&screen->assist, &screen->race, ctx, place);
    show_prompt(screen, ctx, chat, bar_left + bar_width / 2, bars - 12);
}

/* A confirmation about the previous phase does not apply to this one, nor does the focus. */
static void on_race_phase(GameScreen *screen, ScreenContext *ctx) {
    if (game_dialogs_confirms_round(&screen->dialogs)) screen->dialogs.open = DIALOG_NONE;
    if (screen->dialogs.open == DIALOG_NONE && scene_picker_page(ctx->picker) == PICKER_CLOSED &&
        !ui_has_focus(ctx->ui, "chat"))
        ui_focus(ctx->ui, NULL);
}

static void open_race_dialogs(GameScreen *screen) {
    RaceUi *race = &screen->race;
    if (race->wants_room_settings) screen->dialogs.open = DIALOG_ROOM;
    if (race->wants_to_end_round) screen->dialogs.open = DIALOG_END_ROUND;
    race->wants_room_settings = race->wants_to_end_round = false;
}

/* Gives a screen reader the position in words. A moving scene would change them too often. */
static void describe_position(ScreenContext *ctx) {
    const Scene *scene = ctx->host->scene;
    if (!accessibility_is_available() || !scene->kind->turn_based) return;
    Buffer position = {0};
    scene->kind->text->describe_state(scene->spec, ctx->frame->game->state, &position);
    Rect middle = {ctx->ui->width / 2, 0, 1, 1};
    ui_describe(ctx->ui, (Widget){WIDGET_TEXT, middle, .label = buffer_text(&position)});
    buffer_free(&position);
}

/* The view gets the input that the cards did not use. Returns the movement that it asks for. */
static RawInput handle_view_input(ScreenContext *ctx, bool is_covered) {
    Ui *ui = ctx->ui;
    ViewHost *host = ctx->host;
    Message action;
    ui->changed_id = 0;
    bool moves = host->view->read_input && host->frame.may_play;
    RawInput input = moves ? host->view->read_input(host->self, &host->frame, ui) : (RawInput){0};
    if (moves) client_set_input(&ctx->session->client, input);
    if (host->view->handle && !is_covered &&
        host->view->handle(host->self, &host->frame, ui, &action))
        session_command_latest(ctx->session, ui->changed_id, &action);
    return input;
}

/* The server may have returned another game than the one that the player asked to play alone. */
static void go_to_wanted_scene(GameDialogs *dialogs, ScreenContext *ctx) {
    SceneChoice *wanted = &ctx->session->wanted_scene;
    if (!wanted->name[0]) return;
    if (!scene_choice_is(wanted, ctx->room->scene)) {
        dialogs->scene = *wanted;
        game_dialogs_request_exit(dialogs, ctx, EXIT_CHANGE_SCENE);
    } else if (client_room_game(ctx->room)->status > STATUS_PAUSED) {
        game_dialogs_request_exit(dialogs, ctx, EXIT_RESTART);
    }
    *wanted = (SceneChoice){0};
}

void game_screen_show(GameScreen *screen, ScreenContext *ctx) {
    GameDialogs *dialogs = &screen->dialogs;
    go_to_wanted_scene(dialogs, ctx);
    ctx->ui->is_disabled |= dialogs->open != DIALOG_NONE;
    ctx->ui->keys_are_commands = true;
    if (race_update(&screen->race, ctx)) on_race_phase(screen, ctx);
    bool is_covered = screen->race.layout != LAYOUT_GAME;
    assist_update(&screen->assist, ctx, is_covered);
    if (screen->race.layout == LAYOUT_BOARDS)
        show_overview(screen, ctx);
    else
        show_cards(screen, ctx);
    open_race_dialogs(screen);

    ctx->ui->section = SECTION_SCENE;
    if (!is_covered) describe_position(ctx);
    RawInput input = handle_view_input(ctx, is_covered);
    ctx->ui->section = SECTION_NEWS;
    race_countdown(&screen->race, ctx);
    handle_other_keys(screen, ctx);
    tips_update(&screen->tips, ctx, input);

    game_dialogs_show(dialogs, ctx);
    /* The server may refuse what a dialog asked for, so the dialog must not cover the error. */
    if (dialogs->open != DIALOG_NONE) show_error(ctx, ctx->ui->height - MARGIN);
    if (scene_picker_show(ctx->picker, &dialogs->scene))
        game_dialogs_request_exit(dialogs, ctx, EXIT_CHANGE_SCENE);
    game_dialogs_update_pause(dialogs, ctx);
    mouse_lock_update(&screen->mouse_lock, ctx, dialogs, is_covered, screen->tools.panel);
    game_dialogs_finish_exit(dialogs, ctx);
}
