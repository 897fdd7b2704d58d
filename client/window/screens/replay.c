#include "client/window/screens/replay.h"

#include "client/core/text/events.h"
#include "client/core/text/replay.h"
#include "client/window/screens/game/hud.h"
#include "client/window/screens/replay/controls.h"
#include "common/base/file.h"

#include <string.h>

enum { ABOUT_WIDTH = 330, SMALL_BUTTON = 30, CAMERA_WIDTH = 190, PROBLEM_SHOWN_MS = 6000 };
enum { MOVE_TOLD_TICKS = 4 * TICKS_PER_SECOND };

bool replay_screen_open(App *app, Bytes file, Error *err) {
    ReplayPlayer *player = replay_player_create(file, err);
    if (!player) return false;
    replay_screen_close(app);
    app->player = player;
    /* Keys that are let go from now on would never reach the game. */
    if (app->screen == SCREEN_GAME) client_set_input(&app->session.client, (RawInput){0});
    return true;
}

bool replay_screen_open_file(App *app, const char *path, Error *err) {
    Buffer file = {0};
    Error fault;
    bool is_open = file_read(path, MAX_REPLAY_SIZE, &file, err) &&
                   (replay_screen_open(app, buffer_bytes(&file), &fault) ||
                    error_set(err, REASON_MALFORMED, "%s: %s", path, fault.message));
    buffer_free(&file);
    return is_open;
}

void replay_screen_close(App *app) {
    replay_player_destroy(app->player);
    app->player = NULL;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
}

bool has_replay_suffix(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, REPLAY_SUFFIX) == 0;
}

/* Gives the colour to say it in. */
static uint32_t describe_finding(const Verifier *verifier, Buffer *out) {
    if (verifier->status == VERIFY_INVALID) {
        buffer_printf(out, _("Not valid. %s"), verifier->err.message);
        return COLOUR_BAD;
    }
    if (verifier->status == VERIFY_RUNNING) {
        buffer_printf(out, _("Verifying… %u%%"),
                      100 * verifier->game.tick / verifier->replay->result.last_tick);
        return COLOUR_DIM;
    }
    buffer_append_text(out, _("Verified: it was run again, to the same result."));
    describe_replay_assists(verifier, out);
    return COLOUR_GOOD;
}

static Rect about_card(Ui *ui, const ReplayPlayer *player) {
    const Replay *replay = &player->replay;
    Buffer result = {0}, players = {0}, finding = {0};
    if (player->seeker.verifier.status == VERIFY_INVALID)
        buffer_append_text(&result, _("Claimed: "));
    describe_replay_result(replay, &result);
    describe_replay_players(replay, &players);
    uint32_t colour = describe_finding(&player->seeker.verifier, &finding);
    Card card = card_begin(ui, MARGIN, MARGIN, ABOUT_WIDTH, PADDING);
    card.rest.y -= 3;
    ui_text(ui, rect_cut_top(&card.rest, 15, 0), _("Replay"),
            (TextStyle){11, COLOUR_ACCENT, .bold = true});
    card_text(ui, &card, translate_scene_text(replay->scene->title),
              (TextStyle){TEXT_HEADING, COLOUR_TEXT, .bold = true});
    card_text(ui, &card, buffer_text(&result), (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 2});
    card_text(ui, &card, buffer_text(&players), (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 3});
    card_text(ui, &card, buffer_text(&finding), (TextStyle){TEXT_SMALL, colour, .lines = 6});
    buffer_free(&result);
    buffer_free(&players);
    buffer_free(&finding);
    return card_end(ui, &card);
}

static void describe_last_move(const ReplayPlayer *player, Buffer *out) {
    const ReplaySeeker *seeker = &player->seeker;
    const Scene *scene = player->replay.scene;
    size_t made = seeker_moves_before(seeker, seeker->game.tick + 1);
    if (made == 0) return;
    LogEntry move = seeker_move(seeker, made - 1);
    if (seeker->game.tick - move.tick > MOVE_TOLD_TICKS) return;
    const char *name = player->room.members.items[move.seat].name;
    Error err;
    if (move.action.type == MSG_UNDO || move.action.type == MSG_REDO) {
        describe_member_action(
            name, move.action.type == MSG_UNDO ? _("undid a move") : _("redid a move"), out);
    } else if (scene->kind->check_action(scene->spec, &move.action, &err)) {
        Buffer deed = {0};
        scene->kind->text->describe_action(scene->spec, &move.action, &deed);
        describe_member_action(name, buffer_text(&deed), out);
        buffer_free(&deed);
    }
}

static void caption(App *app, double bottom) {
    const ReplayPlayer *player = app->player;
    const ClientGame *game = client_room_game(&player->room);
    const ClientSession *session = &app->session;
    Buffer text = {0};
    uint32_t colour = COLOUR_DARK;
    if (session_has_error(session) && os_now_ms() - session->error_ms < PROBLEM_SHOWN_MS) {
        buffer_append_text(&text, error_text(&session->error).text);
        colour = COLOUR_BAD;
    } else if (player->is_seeking) {
        buffer_append_text(&text, _("Seeking…"));
    } else if (game->status > STATUS_PAUSED) {
        describe_ending(&player->room, game, &text);
        colour = game->status == STATUS_WON ? COLOUR_GOOD : COLOUR_BAD;
    } else if (app->ui.lock.is_on) {
        buffer_append_text(&text, _("Escape frees the cursor"));
    } else {
        describe_last_move(player, &text);
    }
    if (text.size > 0)
        tooltip(&app->ui, app->ui.width / 2, bottom, buffer_text(&text), colour, TEXT_BODY);
    buffer_free(&text);
}

/* Gives true if the user wants to close the replay. */
static bool cards(App *app) {
    Ui *ui = &app->ui;
    ViewHost *host = &app->host;
    Rect transport = playback_controls(ui, app->player), about = about_card(ui, app->player);
    Rect score = score_panel(app);
    Rect row = {0, score.y + score.height + GAP, ui->width - MARGIN, SMALL_BUTTON};
    bool closes = button(ui, rect_cut_right(&row, 70, GAP), (Button){.id = "close", _("Close")});
    /* A steered kind offers a spectator its cameras, and the others only moves. */
    Rect cameras = rect_cut_right(&row, CAMERA_WIDTH, 0);
    double left = cameras.x;
    if (host->scene->kind->realtime && host->view->buttons)
        host->view->buttons(host->self, &host->frame, ui, &cameras, &(Message){0});
    double top = row.y + row.height;
    Rect panel = view_panel(app, top + GAP, transport.y - GAP);
    host->open =
        (OpenSpace){open_between(ui, 0, fmax(top, about.y + about.height), panel.x, transport.y),
                    open_between(ui, about.x + about.width, 0, fmin(panel.x, left), transport.y)};
    caption(app, transport.y - GAP);
    return closes;
}

void replay_screen(App *app) {
    Ui *ui = &app->ui;
    ViewHost *host = &app->host;
    ui->keys_are_commands = true;
    bool closes = cards(app);
    if (host->view->handle) host->view->handle(host->self, &host->frame, ui, &(Message){0});
    if (host->view->uses_mouse_look && !ui->pointer_is_taken &&
        ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        ui_lock_pointer(ui, true);
    bool escapes = ui_key(ui, SDLK_ESCAPE);
    closes |= escapes && !ui->lock.is_on;
    if (escapes || ui->is_in_background) ui_lock_pointer(ui, false);
    if (closes) replay_screen_close(app);
}
