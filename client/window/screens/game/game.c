#include "client/window/screens/game/game.h"

#include "client/window/platform/accessibility.h"
#include "client/window/screens/game/game_menu.h"
#include "client/window/screens/game/notes.h"

/* A class's feed has lines from before this game, which are no longer news. */
void game_screen_enter(GameScreen *screen, const ScreenContext *ctx) {
    *screen = (GameScreen){0};
    Chat *chat = &screen->cards.people.chat;
    if (ctx->room->is_class_game)
        chat->read_count = chat->passing_first = chat->passing_end = ctx->session->feed_count;
}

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
    const GameCards *cards = &screen->cards;
    return (unsigned)cards->end.is_shown << 16 | cards->race.layout << 8 | screen->dialogs.open;
}

static GameMenu menu_of(GameScreen *screen) {
    return (GameMenu){&screen->dialogs, &screen->cards.assist, &screen->cards.tools};
}

/* Handles the keys that nothing else used. Escape clears the focus, or else closes the tool panel,
 * or else opens the menu. */
static void handle_other_keys(GameScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    GameCards *cards = &screen->cards;
    if (ui->device != DEVICE_GAMEPAD && ui_shortcut(ui, KEY_RETURN))
        people_start_typing(&cards->people, ui);
    if (ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN && ui->event.scancode == PAD_START))
        game_menu_open(&screen->dialogs, ui);
    if ((ui->lock.is_on && ui->device != DEVICE_GAMEPAD) || !ui_key(ui, KEY_ESCAPE)) return;
    if (ui->focus)
        ui_focus(ui, NULL);
    else if (cards->tools.panel != PANEL_NONE)
        cards->tools.panel = PANEL_NONE;
    else
        game_menu_open(&screen->dialogs, ui);
}

/* A confirmation about the previous phase does not apply to this one, nor does the focus. */
static void on_race_phase(GameScreen *screen, ScreenContext *ctx) {
    if (game_dialogs_confirms_round(&screen->dialogs)) screen->dialogs.open = DIALOG_NONE;
    if (screen->dialogs.open == DIALOG_NONE && scene_picker_page(ctx->picker) == PICKER_CLOSED &&
        !ui_has_focus(ctx->ui, "chat"))
        ui_focus(ctx->ui, NULL);
}

static void open_requested_dialogs(GameDialogs *dialogs, GameCards *cards) {
    RaceUi *race = &cards->race;
    if (race->wants_room_settings) dialogs->open = DIALOG_ROOM;
    if (race->wants_to_end_round) dialogs->open = DIALOG_END_ROUND;
    if (race->wants_to_invite || cards->people.wants_to_invite) dialogs->open = DIALOG_INVITE;
    if (cards->people.picked_member) game_dialogs_open_people(dialogs, cards->people.picked_member);
    race->wants_room_settings = race->wants_to_end_round = race->wants_to_invite = false;
    cards->people.picked_member = 0;
    cards->people.wants_to_invite = false;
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
    if (!scene_choice_is(wanted, ctx->room->scene, session_today(ctx->session))) {
        dialogs->scene = *wanted;
        game_dialogs_request_exit(dialogs, ctx, EXIT_CHANGE_SCENE);
    } else if (client_room_game(ctx->room)->status > STATUS_PAUSED) {
        game_dialogs_request_exit(dialogs, ctx, EXIT_RESTART);
    }
    *wanted = (SceneChoice){0};
}

static void show_dialogs(GameScreen *screen, ScreenContext *ctx) {
    GameDialogs *dialogs = &screen->dialogs;
    bool is_menu = dialogs->open == DIALOG_MENU || dialogs->open == DIALOG_TOOLS;
    dialogs->chose_resume = false;
    if (is_menu)
        game_menu_show(menu_of(screen), ctx);
    else if (dialogs->open != DIALOG_NONE)
        game_dialogs_show(dialogs, ctx);
    else if (scene_picker_page(ctx->picker) == PICKER_CLOSED && !overlays_are_open(ctx->overlays))
        people_dialog(&screen->cards.people, ctx);
    /* A dialog that another has just opened, or closed, is first shown by the next pass. */
    ctx->ui->is_unsettled |=
        is_menu && dialogs->open != DIALOG_MENU && dialogs->open != DIALOG_TOOLS;
    /* The server may refuse what a dialog asked for, so the dialog must not cover the error. */
    if (ctx->ui->has_dialog) error_over_dialog(ctx);
    if (scene_picker_show(ctx->picker, &dialogs->scene))
        game_dialogs_request_exit(dialogs, ctx, EXIT_CHANGE_SCENE);
}

void game_screen_show(GameScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    GameDialogs *dialogs = &screen->dialogs;
    GameCards *cards = &screen->cards;
    go_to_wanted_scene(dialogs, ctx);
    dialogs->has_other_dialog = people_have_dialog(&cards->people, ui);
    ui->is_disabled |= dialogs->open != DIALOG_NONE || dialogs->has_other_dialog;
    ui->keys_are_commands = true;
    if (race_update(&cards->race, ctx)) on_race_phase(screen, ctx);
    bool is_covered = cards->race.layout != LAYOUT_GAME;
    assist_update(&cards->assist, ctx, is_covered);
    end_card_update(&cards->end, &cards->assist, ctx);
    game_cards_show(cards, dialogs, ctx);
    open_requested_dialogs(dialogs, cards);
    game_menu_handle_keys(menu_of(screen), ctx);

    ui->section = SECTION_SCENE;
    if (!is_covered) describe_position(ctx);
    if (!is_covered) markers_read_input(&cards->markers, ctx);
    RawInput input = handle_view_input(ctx, is_covered);
    if (!is_covered) tools_draw_overlays(&cards->tools, ctx);
    if (!is_covered) markers_draw(&cards->markers, ctx);
    ui->section = SECTION_NEWS;
    race_countdown(&cards->race, ctx);
    handle_other_keys(screen, ctx);
    tips_update(&cards->tips, ctx, input);

    show_dialogs(screen, ctx);
    game_dialogs_update_pause(dialogs, ctx);
    mouse_lock_update(&cards->mouse_lock, ctx, dialogs, is_covered, cards->tools.panel);
    game_dialogs_finish_exit(dialogs, ctx);
}
