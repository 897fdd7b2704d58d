#include "client/window/screens/replay/replay.h"

#include "client/core/text/events.h"
#include "client/core/text/replay.h"
#include "client/window/screens/game/hud.h"
#include "client/window/screens/replay/controls.h"
#include "common/base/file.h"

#include <string.h>

enum { ABOUT_WIDTH = 330, SMALL_BUTTON = 30, CAMERA_WIDTH = 190, PROBLEM_SHOWN_MS = 6000 };
enum { MOVE_TOLD_TICKS = 4 * TICKS_PER_SECOND };

bool replay_screen_open(App *app, Bytes file, Refusal *why) {
    Screening *screening = screening_open(file, why);
    if (!screening) return false;
    replay_screen_close(app);
    app->screening = screening;
    /* Keys that are let go from now on would never reach the game. */
    if (app->screen == SCREEN_GAME) client_wish(&app->visit.client, (Wish){0});
    return true;
}

bool replay_screen_open_file(App *app, const char *path, Refusal *why) {
    Buffer file = {0};
    Refusal fault;
    bool is_open = file_read(path, LARGEST_REPLAY, &file, why) &&
                   (replay_screen_open(app, buffer_bytes(&file), &fault) ||
                    refuse(why, REASON_MALFORMED, "%s: %s", path, fault.message));
    buffer_free(&file);
    return is_open;
}

void replay_screen_close(App *app) {
    screening_close(app->screening);
    app->screening = NULL;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
}

bool has_replay_suffix(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, REPLAY_SUFFIX) == 0;
}

/* Gives the colour to say it in. */
static uint32_t describe_finding(const Verifier *scout, Buffer *out) {
    if (scout->finding == FINDING_INVALID) {
        buffer_printf(out, _("Not valid. %s"), scout->why.message);
        return BAD;
    }
    if (scout->finding == FINDING_NONE_YET) {
        buffer_printf(out, _("Verifying… %u%%"),
                      100 * scout->game.tick / scout->replay->result.last_tick);
        return INK_SOFT;
    }
    buffer_append_text(out, _("Verified: it was run again, to the same result."));
    describe_replay_help(scout, out);
    return GOOD;
}

static Rect about_card(Ui *ui, const Screening *screening) {
    const Replay *replay = &screening->replay;
    Buffer result = {0}, players = {0}, finding = {0};
    if (screening->reel.scout.finding == FINDING_INVALID)
        buffer_append_text(&result, _("Claimed: "));
    describe_replay_result(replay, &result);
    describe_replay_players(replay, &players);
    uint32_t colour = describe_finding(&screening->reel.scout, &finding);
    Card card = card_begin(ui, MARGIN, MARGIN, ABOUT_WIDTH, PADDING);
    card.rest.y -= 3;
    ui_text(ui, rect_cut_top(&card.rest, 15, 0), _("Replay"), (Style){11, ACCENT, .bold = true});
    card_text(ui, &card, scene_words(replay->scene->title),
              (Style){TEXT_HEADING, INK, .bold = true});
    card_text(ui, &card, buffer_text(&result), (Style){TEXT_BODY, INK, .lines = 2});
    card_text(ui, &card, buffer_text(&players), (Style){TEXT_SMALL, INK_SOFT, .lines = 3});
    card_text(ui, &card, buffer_text(&finding), (Style){TEXT_SMALL, colour, .lines = 6});
    buffer_free(&result);
    buffer_free(&players);
    buffer_free(&finding);
    return card_end(ui, &card);
}

static void describe_last_move(const Screening *screening, Buffer *out) {
    const Reel *reel = &screening->reel;
    const Scene *scene = screening->replay.scene;
    size_t made = reel_moves_before(reel, reel->game.tick + 1);
    if (made == 0) return;
    LogEntry move = reel_move(reel, made - 1);
    if (reel->game.tick - move.tick > MOVE_TOLD_TICKS) return;
    const char *name = screening->room.people.items[move.seat].name;
    Refusal why;
    if (move.action.type == MSG_UNDO || move.action.type == MSG_REDO) {
        describe_deed(name, move.action.type == MSG_UNDO ? _("undid a move") : _("redid a move"),
                      out);
    } else if (scene->kind->understands(scene->spec, &move.action, &why)) {
        Buffer deed = {0};
        scene->kind->voice->action(scene->spec, &move.action, &deed);
        describe_deed(name, buffer_text(&deed), out);
        buffer_free(&deed);
    }
}

static void caption(App *app, double bottom) {
    const Screening *screening = app->screening;
    const GameView *game = room_view_game(&screening->room);
    const Visit *visit = &app->visit;
    Buffer text = {0};
    uint32_t colour = NIGHT;
    if (visit_has_problem(visit) && system_now_ms() - visit->problem_ms < PROBLEM_SHOWN_MS) {
        buffer_append_text(&text, retell_refusal(&visit->problem).text);
        colour = BAD;
    } else if (screening->is_jumping) {
        buffer_append_text(&text, _("Seeking…"));
    } else if (game->status > STATUS_PAUSED) {
        describe_ending(&screening->room, game, &text);
        colour = game->status == STATUS_WON ? GOOD : BAD;
    } else if (app->ui.lock.is_on) {
        buffer_append_text(&text, _("Escape frees the cursor"));
    } else {
        describe_last_move(screening, &text);
    }
    if (text.size > 0)
        bubble(&app->ui, app->ui.width / 2, bottom, buffer_text(&text), colour, TEXT_BODY);
    buffer_free(&text);
}

/* Gives true if the user wants to close the replay. */
static bool cards(App *app) {
    Ui *ui = &app->ui;
    Theatre *theatre = &app->theatre;
    Rect transport = transport_card(ui, app->screening), about = about_card(ui, app->screening);
    Rect score = score_panel(app);
    Rect row = {0, score.y + score.height + GAP, ui->width - MARGIN, SMALL_BUTTON};
    bool closes = button(ui, rect_cut_right(&row, 70, GAP), (Button){.id = "close", _("Close")});
    /* A steered kind offers a spectator its cameras, and the others only moves. */
    Rect cameras = rect_cut_right(&row, CAMERA_WIDTH, 0);
    double left = cameras.x;
    if (theatre->scene->kind->steered && theatre->view->buttons)
        theatre->view->buttons(theatre->self, &theatre->moment, ui, &cameras, &(Message){0});
    double top = row.y + row.height;
    Rect panel = view_panel(app, top + GAP, transport.y - GAP);
    theatre->open =
        (OpenSpace){open_between(ui, 0, fmax(top, about.y + about.height), panel.x, transport.y),
                    open_between(ui, about.x + about.width, 0, fmin(panel.x, left), transport.y)};
    caption(app, transport.y - GAP);
    return closes;
}

void replay_screen(App *app) {
    Ui *ui = &app->ui;
    Theatre *theatre = &app->theatre;
    ui->keys_are_commands = true;
    bool closes = cards(app);
    if (theatre->view->handle)
        theatre->view->handle(theatre->self, &theatre->moment, ui, &(Message){0});
    if (theatre->view->looks_with_mouse && !ui->pointer_is_taken &&
        ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        ui_lock_pointer(ui, true);
    bool escapes = ui_key(ui, SDLK_ESCAPE);
    closes |= escapes && !ui->lock.is_on;
    if (escapes || ui->is_in_background) ui_lock_pointer(ui, false);
    if (closes) replay_screen_close(app);
}
