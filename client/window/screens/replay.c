#include "client/window/screens/replay.h"

#include "client/core/text/events.h"
#include "client/core/text/replay.h"
#include "client/window/screens/game/classwork/watch_bar.h"
#include "client/window/screens/game/rules/story.h"
#include "client/window/screens/playback_controls.h"
#include "client/window/screens/shared/hud.h"
#include "client/window/screens/shared/view_panel.h"

enum { ABOUT_WIDTH = 340, ABOUT_PADDING = 12, BAR_WIDTH = 300 };
enum { MOVE_CAPTION_TICKS = 4 * TICKS_PER_SECOND };

/* Appends the result of verifying the replay, and returns the colour to show it in. */
static uint32_t describe_verification(const Verifier *verifier, Buffer *out) {
    if (verifier->status == VERIFY_INVALID) {
        buffer_printf(out, _("This replay is damaged or was changed. It goes wrong after %s."),
                      duration_text(verifier->game.tick).text);
        return COLOUR_BAD;
    }
    if (verifier->status == VERIFY_RUNNING) {
        buffer_printf(out, _("Checking… %u%%"),
                      100 * verifier->game.tick / verifier->replay->result.last_tick);
        return COLOUR_DIM;
    }
    buffer_append_text(out, _("Checked: this game really went like this."));
    describe_replay_assists(verifier, out);
    return COLOUR_GOOD;
}

static void class_row(ScreenContext *ctx, Card *card, const ReplayPlayer *player) {
    ClientSession *session = ctx->session;
    ClassGameId work = {player->assignment, player->pupil};
    if (session->client.class_state.status.role != CLASS_TEACHER)
        card_text(ctx->ui, card, _("Your teacher is showing this."),
                  (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, .lines = 2});
    else if (button(ctx->ui, card_row(card, CONTROL_HEIGHT), show_work_button(session, work, true)))
        toggle_shown_work(session, work, true);
}

static Rect about_card(ScreenContext *ctx, const ReplayPlayer *player, Rect bounds) {
    Ui *ui = ctx->ui;
    const Replay *replay = &player->replay;
    Card card = panel_begin(ui, "about", bounds, ANCHOR_TOP, ABOUT_PADDING);
    if (player->pupil) class_row(ctx, &card, player);
    card_scroll_begin(ui, &card);
    Buffer text = scene_title(replay->scene);
    card_text(ui, &card, buffer_text(&text),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, true, .lines = 4, .is_heading = true});
    buffer_clear(&text);
    if (player->seeker.verifier.status == VERIFY_INVALID) buffer_append_text(&text, _("Claimed: "));
    describe_replay_result(replay, &text);
    card_text(ui, &card, buffer_text(&text), plain_style(TEXT_SMALL, 3));
    buffer_clear(&text);
    describe_replay_players(replay, &text);
    card_long_text(ui, &card, buffer_text(&text), dim_style(TEXT_SMALL, 0));
    buffer_clear(&text);
    uint32_t colour = describe_verification(&player->seeker.verifier, &text);
    card_long_text(ui, &card, buffer_text(&text), (TextStyle){TEXT_SMALL, .colour = colour});
    buffer_free(&text);
    return card_end(ui, &card);
}

static void describe_last_move(const ReplayPlayer *player, Buffer *out) {
    const ReplaySeeker *seeker = &player->seeker;
    const Scene *scene = player->replay.scene;
    size_t made = seeker_moves_before(seeker, seeker->game.tick + 1);
    if (made == 0) return;
    LogEntry move = seeker_move(seeker, made - 1);
    if (seeker->game.tick - move.tick > MOVE_CAPTION_TICKS) return;
    const char *name = player->room.members.items[move.seat].name;
    Error err;
    if (move.action.type == MSG_UNDO || move.action.type == MSG_REDO) {
        describe_member_action(
            name, move.action.type == MSG_UNDO ? _("undid a move") : _("redid a move"), out);
    } else if (scene->kind->check_action(scene->spec, &move.action, &err)) {
        Buffer action_text = {0};
        scene->kind->text->describe_action(scene->spec, &move.action, &action_text);
        describe_member_action(name, buffer_text(&action_text), out);
        buffer_free(&action_text);
    }
}

static void show_caption(ReplayPlayer *player, ScreenContext *ctx, double bottom) {
    const ClientGame *game = client_room_game(&player->room);
    const ClientSession *session = ctx->session;
    Buffer text = {0};
    uint32_t colour = COLOUR_DARK;
    if (session_has_recent_error(session)) {
        buffer_append_text(&text, error_text(&session->error).text);
        colour = COLOUR_BAD;
    } else if (player->is_seeking) {
        buffer_append_text(&text, _("One moment…"));
    } else if (game->status > STATUS_PAUSED) {
        describe_ending(&player->room, game, &text);
        colour = game->status == STATUS_WON ? COLOUR_GOOD : COLOUR_BAD;
    } else if (ctx->ui->lock.is_on) {
        buffer_append_text(&text, _("Press Esc to get the mouse back"));
    } else {
        describe_last_move(player, &text);
    }
    if (text.size > 0)
        tooltip(ctx->ui, ctx->ui->safe.x + ctx->ui->safe.width / 2, bottom, buffer_text(&text),
                colour, TEXT_BODY);
    buffer_free(&text);
}

/* The view's commands, such as its cameras, are a column of round buttons at the right. */
static void command_buttons(ScreenContext *ctx, Rect *bounds) {
    ViewHost *host = ctx->host;
    Button commands[MAX_VIEW_COMMANDS];
    size_t count =
        host->view->commands ? host->view->commands(host->self, &host->frame, commands) : 0;
    Rect column = {0};
    for (size_t i = 0; i < count; i++) {
        if (column.height < CONTROL_HEIGHT) column = rect_cut_right(bounds, CONTROL_HEIGHT, GAP);
        commands[i].look = LOOK_ROUND_ICON;
        if (button(ctx->ui, rect_cut_top(&column, CONTROL_HEIGHT, GAP), commands[i]))
            host->view->run_command(host->self, &host->frame, commands[i].id);
    }
}

/* The buttons of a turn-based view make moves. Those of the others open their panels. */
static void view_buttons(ScreenContext *ctx, Rect *bounds) {
    ViewHost *host = ctx->host;
    if (host->scene->kind->turn_based || !host->view->buttons) return;
    Rect row = rect_cut_bottom(bounds, CONTROL_HEIGHT, GAP);
    row = rect_centred(row, fmin(row.width, BAR_WIDTH), row.height);
    host->view->buttons(host->self, &host->frame, ctx->ui, &row, &(Message){0});
}

/* Returns true if the Close button was pressed. */
static bool show_cards(ReplayPlayer *player, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Rect bounds = ui_bounds(ui), controls = playback_controls(ui, player, bounds);
    rect_cut_bottom(&bounds, controls.height, GAP);
    view_buttons(ctx, &bounds);
    Rect below = bounds, top_row = rect_cut_top(&below, CONTROL_HEIGHT, GAP);
    bool closes =
        button(ui, rect_cut_right(&top_row, CONTROL_HEIGHT, GAP),
               (Button){"close", _("Close"), .icon = ICON_CLOSE, .look = LOOK_ROUND_ICON});
    Rect score = score_pill(ctx, top_row, true);
    command_buttons(ctx, &below);
    Rect place = ui_is_narrow(ui) ? below : bounds;
    place.width = fmin(ui_is_narrow(ui) ? below.width : score.x - GAP - bounds.x, ABOUT_WIDTH);
    if (ui_is_low(ui)) place.width = fmin(place.width, bounds.width / 3);
    if (ui_is_narrow(ui)) place.height /= 3;
    Rect about = about_card(ctx, player, place);
    if (ui_is_narrow(ui))
        rect_cut_top(&below, about.height, GAP);
    else
        rect_cut_left(&below, about.width, GAP);
    double about_bottom = about.y + about.height;
    Rect panel = view_panel(ctx, below, false);
    bool is_sheet = ui_is_narrow(ui) && panel.height > 0;
    double right = is_sheet || panel.height == 0 ? ui->width : panel.x,
           bottom = is_sheet ? panel.y : below.y + below.height + GAP;
    ctx->host->open =
        (OpenSpace){open_space_between(ui, 0, about_bottom, right, bottom),
                    open_space_between(ui, about.x + about.width, below.y, right, bottom)};
    ui->section = SECTION_NEWS;
    show_caption(player, ctx, bottom - GAP);
    ui->section = SECTION_SCENE;
    return closes;
}

bool replay_screen_show(ReplayPlayer *player, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    ViewHost *host = ctx->host;
    ui->keys_are_commands = true;
    bool closes = show_cards(player, ctx);
    if (host->view->handle) host->view->handle(host->self, &host->frame, ui, &(Message){0});
    if (host->view->uses_mouse_look && ui->device != DEVICE_TOUCH && !ui->pointer_is_taken &&
        ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        ui_lock_pointer(ui, true);
    bool escapes = ui_key(ui, KEY_ESCAPE);
    closes |= escapes && !ui->lock.is_on;
    if (escapes || ui->is_in_background) ui_lock_pointer(ui, false);
    return closes;
}
