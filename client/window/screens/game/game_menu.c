#include "client/window/screens/game/game_menu.h"

#include "client/window/screens/game/race/race.h"

enum { WIDTH = 520, LOW_WIDTH = 720, TOOLS_WIDTH = 360, MIN_COLUMN = 150, WIDE_COLUMN = 180 };

/* The items in the order of the menu, in three groups: this game, the room, and the program. */
typedef enum {
    ITEM_RESTART,
    ITEM_SCENES,
    ITEM_PAUSE,
    ITEM_REDO,
    ITEM_SHOW,
    ITEM_MAP,

    ITEM_INVITE,
    ITEM_PART,
    ITEM_PEOPLE,
    ITEM_ROOM,
    ITEM_CLOSE_ROOM,

    ITEM_HELP,
    ITEM_RECORDS,
    ITEM_SETTINGS,
    ITEM_TOOLS,
    ITEM_LEAVE,
    ITEM_QUIT,
    ITEM_COUNT
} Item;

static const Assist assists[] = {
    [ITEM_REDO] = ASSIST_REDO, [ITEM_SHOW] = ASSIST_SHOW, [ITEM_MAP] = ASSIST_MAP};

static const Button plain_items[ITEM_COUNT] = {
    [ITEM_SCENES] = {"scenes", N_("All puzzles"), .key = BIND_SCENES, .icon = ICON_BOARDS},
    [ITEM_PAUSE] = {"pause", N_("Pause"), .key = BIND_PAUSE, .icon = ICON_PAUSE},
    [ITEM_INVITE] = {"invite", N_("Invite"), .icon = ICON_LINK},
    [ITEM_PART] = {"part", N_("Just watch"), .icon = ICON_EYE},
    [ITEM_PEOPLE] = {"people", N_("People"), .icon = ICON_PEOPLE},
    [ITEM_ROOM] = {"room", N_("Room settings"), .key = BIND_ROOM, .icon = ICON_LOCK},
    [ITEM_CLOSE_ROOM] = {"close room", N_("Close the room"), .icon = ICON_CLOSE},
    [ITEM_HELP] = {"help", N_("Help"), .key = BIND_HELP, .icon = ICON_HELP},
    [ITEM_RECORDS] = {"records", N_("Records"), .key = BIND_RECORDS, .icon = ICON_RECORDS},
    [ITEM_SETTINGS] = {"settings", N_("Settings"), .key = BIND_SETTINGS, .icon = ICON_SETTINGS},
    [ITEM_TOOLS] = {"tools", N_("Tools"), .icon = ICON_SLIDERS},
    [ITEM_LEAVE] = {"leave", N_("Leave"), .icon = ICON_HOME},
    [ITEM_QUIT] = {"quit", N_("Quit"), .icon = ICON_LEAVE},
};

static bool is_assist(Item item) {
    return item >= ITEM_REDO && item <= ITEM_MAP;
}

static bool is_watching(const ScreenContext *ctx) {
    return client_room_you(ctx->room)->part == PART_SPECTATOR;
}

static Button item_button(GameMenu menu, const ScreenContext *ctx, Item item) {
    if (is_assist(item)) return assist_button(menu.assist, ctx, assists[item]);
    const ClientRace *race = current_race(ctx);
    if (item == ITEM_RESTART)
        return (Button){"restart",
                        race && race->phase != PHASE_RUNNING ? _("Line-up") : _("Restart"),
                        .key = BIND_RESTART, .icon = ICON_RESTART};
    Button spec = plain_items[item];
    spec.label = _(spec.label);
    if (item == ITEM_PAUSE && game_is_paused_by_owner(menu.dialogs, ctx))
        spec.label = _("Resume"), spec.icon = ICON_PLAY;
    if (item == ITEM_PART && is_watching(ctx)) spec.label = _("Play"), spec.icon = ICON_PLAY;
    if (item == ITEM_LEAVE && ctx->room->is_class_game) spec.label = _("Back to class");
    if (item == ITEM_QUIT && ctx->session->kind == SESSION_HOSTING)
        spec.label = _("Stop hosting and quit");
    return spec;
}

/* The teacher decides on the scene and on pausing, and a class's game sets no record. */
static bool is_left_out_in_class(const ScreenContext *ctx, Item item) {
    return item == ITEM_SCENES || item == ITEM_PAUSE || item == ITEM_RECORDS ||
           (item >= ITEM_INVITE && item <= ITEM_ROOM) || (item == ITEM_RESTART && is_watching(ctx));
}

/* An item that exists but is not listed keeps its key, so that the server can say why not. */
static bool exists(const ScreenContext *ctx, Item item) {
    bool is_shared = !session_is_solo(ctx->session);
    if (ctx->room->is_class_game && is_left_out_in_class(ctx, item)) return false;
    if (item == ITEM_MAP && !ctx->host->view->draw_map) return false;
    if (is_assist(item)) return assist_is_offered(ctx->room, assists[item]);
    if (item == ITEM_INVITE || item == ITEM_PART) return is_shared;
    if (item == ITEM_PEOPLE || item == ITEM_ROOM) return is_shared && ctx->frame->owns_room;
    if (item == ITEM_CLOSE_ROOM)
        return is_shared && !ctx->room->is_class_game && ctx->session->client.server_info.is_host;
    return item != ITEM_QUIT || !platform_is_browser();
}

static bool is_listed(const ScreenContext *ctx, Item item) {
    if (!exists(ctx, item)) return false;
    if (item == ITEM_SHOW && ctx->frame->game->status == STATUS_WON) return false;
    if (is_assist(item)) return assist_is_available(ctx->room, assists[item]);
    if (item == ITEM_RESTART) return room_can_restart(ctx);
    if (item == ITEM_PAUSE) return room_can_pause(ctx);
    return item != ITEM_RECORDS || scene_has_goal(ctx->room->scene);
}

static void change_part(GameDialogs *dialogs, ScreenContext *ctx) {
    if (race_is_in_progress_for_you(ctx))
        dialogs->open = DIALOG_GIVE_UP;
    else
        session_command(ctx->session, &(Message){MSG_SPECTATE, .spectate = {!is_watching(ctx)}});
}

static void choose(GameMenu menu, ScreenContext *ctx, Item item) {
    static const GameDialogId opened[ITEM_COUNT] = {[ITEM_INVITE] = DIALOG_INVITE,
                                                    [ITEM_ROOM] = DIALOG_ROOM,
                                                    [ITEM_CLOSE_ROOM] = DIALOG_CLOSE_ROOM,
                                                    [ITEM_HELP] = DIALOG_HELP,
                                                    [ITEM_TOOLS] = DIALOG_TOOLS};
    static const GameExit exits[ITEM_COUNT] = {
        [ITEM_RESTART] = EXIT_RESTART, [ITEM_LEAVE] = EXIT_LEAVE, [ITEM_QUIT] = EXIT_QUIT};
    GameDialogs *dialogs = menu.dialogs;
    const char *scene = ctx->room->scene->id;
    dialogs->open = opened[item];
    if (exits[item]) game_dialogs_request_exit(dialogs, ctx, exits[item]);
    if (item == ITEM_SCENES) scene_picker_open(ctx->picker, scene);
    if (item == ITEM_RECORDS) scene_picker_open_leaderboard(ctx->picker, scene);
    if (item == ITEM_SETTINGS) overlays_open_settings(ctx->overlays, SETTINGS_GENERAL);
    if (item == ITEM_PEOPLE) game_dialogs_open_people(dialogs, 0);
    if (item == ITEM_PART) change_part(dialogs, ctx);
    if (item == ITEM_PAUSE) game_toggle_pause(dialogs, ctx);
    if (!is_assist(item)) return;
    /* The server refuses a move while the game is paused. */
    game_dialogs_update_pause(dialogs, ctx);
    assist_use(menu.assist, ctx, assists[item]);
}

void game_menu_handle_keys(GameMenu menu, ScreenContext *ctx) {
    for (Item item = 0; item < ITEM_COUNT; item++)
        if (exists(ctx, item) && ui_command(ctx->ui, item_button(menu, ctx, item).key))
            choose(menu, ctx, item);
    tools_handle_keys(menu.tools, ctx);
    assist_handle_keys(menu.assist, ctx);
}

/* The rows. */

typedef struct {
    Card *card;
    Rect row; /* what is left of the last row */
    double column_width, gap;
    bool starts_group;
} Grid;

static Grid grid_begin(Card *card) {
    double width = card->rest.width;
    double columns = width >= 3 * WIDE_COLUMN ? 3 : width >= 2 * MIN_COLUMN ? 2 : 1;
    double gap = width >= 2 * WIDE_COLUMN ? PADDING : 0;
    return (Grid){card, .column_width = (width + gap) / columns - gap, .gap = gap};
}

/* Pressing any item closes the menu. A line is drawn above the first item of a group. */
static bool grid_item(Grid *grid, GameDialogs *dialogs, Ui *ui, Button spec) {
    Rect *rest = &grid->card->rest;
    if (grid->starts_group) {
        Rect space = rect_cut_top(rest, GAP + 1, 0);
        ui_box(ui, rect_centred(space, space.width - 2 * GAP, 1), COLOUR_BORDER, 0);
    }
    if (grid->starts_group || grid->row.width < grid->column_width / 2)
        grid->row = rect_cut_top(rest, CONTROL_HEIGHT, 0);
    grid->starts_group = false;
    spec.look = LOOK_MENU_ITEM;
    if (!button(ui, rect_cut_left(&grid->row, grid->column_width, grid->gap), spec)) return false;
    dialogs->open = DIALOG_NONE;
    ui_focus(ui, NULL);
    return true;
}

static void view_command_items(Grid *grid, GameDialogs *dialogs, ScreenContext *ctx) {
    const ViewHost *host = ctx->host;
    Button commands[MAX_VIEW_COMMANDS];
    size_t count =
        host->view->commands ? host->view->commands(host->self, ctx->frame, commands) : 0;
    for (size_t i = 0; i < count; i++)
        if (grid_item(grid, dialogs, ctx->ui, commands[i]))
            host->view->run_command(host->self, ctx->frame, commands[i].id);
}

static void main_page(GameMenu menu, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    if (button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"resume", _("Back to the game"), true, .icon = ICON_PLAY})) {
        menu.dialogs->chose_resume = true;
        card->was_closed = true;
    }
    Grid grid = grid_begin(card);
    double top = card->rest.y;
    for (Item item = 0; item < ITEM_COUNT; item++) {
        if (item == ITEM_INVITE) view_command_items(&grid, menu.dialogs, ctx);
        if (item == ITEM_INVITE || item == ITEM_HELP) grid.starts_group = card->rest.y > top;
        if (is_listed(ctx, item) &&
            grid_item(&grid, menu.dialogs, ui, item_button(menu, ctx, item)))
            choose(menu, ctx, item);
    }
    card->rest.y += GAP / 2.0;
}

static void tools_page(GameMenu menu, ScreenContext *ctx, Card *card) {
    card_long_text(ctx->ui, card, _("For looking closely at how things work."),
                   dim_style(TEXT_SMALL, 0));
    Grid grid = {card, .column_width = card->rest.width};
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (tool_is_available(ctx, tool) &&
            grid_item(&grid, menu.dialogs, ctx->ui, tool_menu_item(menu.tools, tool)))
            tool_toggle(menu.tools, tool);
    card->rest.y += GAP / 2.0;
}

void game_menu_open(GameDialogs *dialogs, Ui *ui) {
    dialogs->open = DIALOG_MENU;
    ui_focus(ui, "resume");
}

void game_menu_show(GameMenu menu, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    bool is_tools = menu.dialogs->open == DIALOG_TOOLS;
    if (!is_tools && menu.dialogs->open != DIALOG_MENU) return;
    Card card = dialog_begin(
        ui, is_tools ? (DialogDef){_("Tools"), .width = TOOLS_WIDTH}
                     : (DialogDef){_("Menu"), .width = ui_is_low(ui) ? LOW_WIDTH : WIDTH});
    (is_tools ? tools_page : main_page)(menu, ctx, &card);
    bool is_start = ui->event.type == INPUT_KEY_DOWN && ui->event.scancode == PAD_START;
    if (!dialog_end(ui, &card) && !ui_use_event_if(ui, is_start)) return;
    menu.dialogs->open = DIALOG_NONE;
    ui_focus(ui, NULL);
}
