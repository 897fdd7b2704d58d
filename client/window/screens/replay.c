#include "client/window/screens/replay.h"

#include "client/core/text/events.h"
#include "client/core/text/race.h"
#include "client/core/text/replay.h"
#include "client/window/screens/shared/hud.h"
#include "client/window/screens/shared/view_panel.h"

/* The playback controls. */

enum { MAX_CONTROLS_WIDTH = 700, CONTROLS_HEIGHT = 110, SEEK_BAR_HEIGHT = 24, BUTTON_ROW = 32 };
enum {
    TRACK = 6,
    KNOB = 16,
    TIME_WIDTH = 62,
    SKIP_TICKS = 5 * TICKS_PER_SECOND,
    MAX_NOTCHES = 150
};

static bool skips_by_moves(const ReplayPlayer *player) {
    return seeker_move_count(&player->seeker) > 0 && scene_has_goal(player->replay.scene);
}

/* Times are shown by the game's clock, so that the last one equals the replay's result. */
static void time_label(Ui *ui, Rect box, const ReplayPlayer *player, uint32_t tick,
                       TextStyle style) {
    const ReplayResult *result = &player->replay.result;
    uint32_t last = scene_has_goal(player->replay.scene) ? result->ticks_played : result->last_tick;
    uint32_t to_go = result->last_tick - tick;
    Buffer text = {0};
    describe_race_time(last > to_go ? last - to_go : 0, &text);
    ui_label(ui, box, buffer_text(&text), style);
    buffer_free(&text);
}

static double tick_to_x(const ReplayPlayer *player, Rect track, double tick) {
    double length = max_real((double)seeker_last_tick(&player->seeker) - player->start, 1);
    return track.x + track.width * clamp((tick - player->start) / length, 0, 1);
}

static void draw_track(Ui *ui, Rect track, const ReplayPlayer *player) {
    const ReplaySeeker *seeker = &player->seeker;
    double x = tick_to_x(player, track, player->position);
    ui_box(ui, track, COLOUR_BORDER, TRACK / 2.0);
    ui_box(ui, (Rect){track.x, track.y, x - track.x, TRACK}, COLOUR_ACCENT, TRACK / 2.0);
    size_t notches = seeker_move_count(seeker) <= MAX_NOTCHES ? seeker_move_count(seeker) : 0;
    for (size_t i = 0; i < notches; i++) {
        double notch = tick_to_x(player, track, seeker_move(seeker, i).tick);
        ui_box(ui, (Rect){notch - 1, track.y, 2, TRACK}, WHITE, 0);
    }
    Rect knob = {x - KNOB / 2.0, track.y + (TRACK - KNOB) / 2.0, KNOB, KNOB};
    ui_box(ui, knob, COLOUR_ACCENT, KNOB / 2.0);
    ui_box(ui, rect_grown(knob, -4), WHITE, KNOB / 2.0 - 4);
}

static void seek_bar(Ui *ui, Rect row, ReplayPlayer *player) {
    Rect now = rect_cut_left(&row, TIME_WIDTH, 4), total = rect_cut_right(&row, TIME_WIDTH, 4);
    Rect track = {row.x + KNOB / 2.0, row.y + (SEEK_BAR_HEIGHT - TRACK) / 2.0, row.width - KNOB,
                  TRACK};
    uint32_t end = seeker_last_tick(&player->seeker);
    ui_report_target(ui, "seek", track.x + track.width / 2, track.y + TRACK / 2.0);
    if (ui_is_hovered(ui, row)) ui->pointer_is_on_target = true;
    player->is_scrubbing = ui_drag(ui, "seek", row).is_held;
    if (player->is_scrubbing)
        replay_player_seek(
            player, round(lerp(player->start, end, (ui->pointer_x - track.x) / track.width)));
    draw_track(ui, track, player);
    time_label(ui, now, player, player->seeker.target_tick, bold_centred(TEXT_SMALL, COLOUR_TEXT));
    time_label(ui, total, player, end,
               (TextStyle){TEXT_SMALL, COLOUR_DIM, false, true, .lines = 1});
}

static void skip(ReplayPlayer *player, int direction) {
    if (skips_by_moves(player))
        replay_player_step_move(player, direction);
    else
        replay_player_seek(player, player->position + direction * SKIP_TICKS);
}

static void speed_buttons(Ui *ui, Rect row, ReplayPlayer *player) {
    if (button(ui, rect_cut_left(&row, BUTTON_ROW, 0),
               (Button){"slower", "−", .spoken = _("Slower")}))
        replay_player_step_speed(player, -1);
    if (button(ui, rect_cut_right(&row, BUTTON_ROW, 0),
               (Button){"faster", "+", .spoken = _("Faster")}))
        replay_player_step_speed(player, 1);
    ui_label(ui, row, FORMAT("%g×", player->speed), bold_centred(TEXT_BODY, COLOUR_TEXT));
}

static void playback_buttons(Ui *ui, Rect row, ReplayPlayer *player) {
    Rect speed = rect_cut_right(&row, 124, 2 * GAP);
    double width = (row.width - 6 * 6) / 7;
    bool by_moves = skips_by_moves(player), is_playing = player->is_playing;
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "to start", C_("of a replay", "Start")}))
        replay_player_seek(player, 0);
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "skip back", by_moves ? _("‹ Move") : _("‹ 5 s")}))
        skip(player, -1);
    if (button(ui, rect_cut_left(&row, width, 6), (Button){.id = "tick back", _("‹ Tick")}))
        replay_player_step_tick(player, -1);
    const char *pause = is_playing ? _("Pause") : C_("a replay", "Play");
    if (button(ui, rect_cut_left(&row, width, 6), (Button){"pause", pause, .primary = true}))
        replay_player_set_playing(player, !is_playing);
    if (button(ui, rect_cut_left(&row, width, 6), (Button){.id = "tick on", _("Tick ›")}))
        replay_player_step_tick(player, 1);
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "skip on", by_moves ? _("Move ›") : _("5 s ›")}))
        skip(player, 1);
    if (button(ui, row, (Button){.id = "to end", _("End")}))
        replay_player_seek(player, seeker_last_tick(&player->seeker));
    speed_buttons(ui, speed, player);
}

static int key_pair(Ui *ui, KeySymbol less, KeySymbol more) {
    return ui_key(ui, less) ? -1 : ui_key(ui, more);
}

static void handle_playback_keys(Ui *ui, ReplayPlayer *player) {
    /* During mouse look, Space flies the camera and does not pause. */
    if (ui_command(ui, BIND_PAUSE) || (!ui->lock.is_on && ui_command(ui, BIND_ACT)))
        replay_player_set_playing(player, !player->is_playing);
    int direction = key_pair(ui, KEY_HOME, KEY_END);
    if (direction)
        replay_player_seek(player, direction < 0 ? 0 : seeker_last_tick(&player->seeker));
    direction = key_pair(ui, KEY_LEFT, KEY_RIGHT);
    if (direction) skip(player, direction);
    direction = ui_repeated_command(ui, BIND_EARLIER) ? -1 : ui_repeated_command(ui, BIND_LATER);
    if (direction) replay_player_step_tick(player, direction);
    replay_player_step_speed(player, key_pair(ui, KEY_DOWN, KEY_UP));
}

/* Shows the controls at the bottom of the window, and returns their frame. */
static Rect playback_controls(Ui *ui, ReplayPlayer *player) {
    double width = min_real(MAX_CONTROLS_WIDTH, ui->width - 2 * MARGIN);
    Card card =
        card_begin(ui, (ui->width - width) / 2, ui->height - MARGIN - CONTROLS_HEIGHT, width, 12);
    card.rest.y -= 3;
    seek_bar(ui, rect_cut_top(&card.rest, SEEK_BAR_HEIGHT, 6), player);
    playback_buttons(ui, card_row(&card, BUTTON_ROW), player);
    handle_playback_keys(ui, player);
    const char *keys = skips_by_moves(player)
                           ? _("{act} pauses  ·  ← → by a move  ·  {earlier} {later} by a tick  ·  "
                               "↑ ↓ speed  ·  Home and End")
                           : _("{act} pauses  ·  ← → by 5 s  ·  {earlier} {later} by a tick  ·  ↑ "
                               "↓ speed  ·  Home and End");
    card_text(ui, &card, WITH_KEYS(ui, keys), (TextStyle){11, COLOUR_DIM, .centred = true});
    return card_end(ui, &card);
}

/* The other cards, and the screen. */

enum { ABOUT_WIDTH = 330, SMALL_BUTTON = 30, CAMERA_WIDTH = 190, ERROR_SHOWN_MS = 6000 };
enum { MOVE_CAPTION_TICKS = 4 * TICKS_PER_SECOND };

/* Appends the result of verifying the replay, and returns the colour to show it in. */
static uint32_t describe_verification(const Verifier *verifier, Buffer *out) {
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
    Card card = card_begin(ui, MARGIN, MARGIN, ABOUT_WIDTH, PADDING);
    card.rest.y -= 3;
    ui_text(ui, rect_cut_top(&card.rest, 15, 0), _("Replay"), bold_style(11, COLOUR_ACCENT));
    card_text(ui, &card, translate_scene_text(replay->scene->title),
              bold_style(TEXT_HEADING, COLOUR_TEXT));
    Buffer text = {0};
    if (player->seeker.verifier.status == VERIFY_INVALID) buffer_append_text(&text, _("Claimed: "));
    describe_replay_result(replay, &text);
    card_text(ui, &card, buffer_text(&text), plain_style(TEXT_BODY, 2));
    buffer_clear(&text);
    describe_replay_players(replay, &text);
    card_text(ui, &card, buffer_text(&text), dim_style(TEXT_SMALL, 3));
    buffer_clear(&text);
    uint32_t colour = describe_verification(&player->seeker.verifier, &text);
    card_text(ui, &card, buffer_text(&text), (TextStyle){TEXT_SMALL, colour, .lines = 6});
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
    if (session_has_error(session) && platform_now_ms() - session->error_ms < ERROR_SHOWN_MS) {
        buffer_append_text(&text, error_text(&session->error).text);
        colour = COLOUR_BAD;
    } else if (player->is_seeking) {
        buffer_append_text(&text, _("Seeking…"));
    } else if (game->status > STATUS_PAUSED) {
        describe_ending(&player->room, game, &text);
        colour = game->status == STATUS_WON ? COLOUR_GOOD : COLOUR_BAD;
    } else if (ctx->ui->lock.is_on) {
        buffer_append_text(&text, _("Escape frees the cursor"));
    } else {
        describe_last_move(player, &text);
    }
    if (text.size > 0)
        tooltip(ctx->ui, ctx->ui->width / 2, bottom, buffer_text(&text), colour, TEXT_BODY);
    buffer_free(&text);
}

/* Returns true if the Close button was pressed. */
static bool show_cards(ReplayPlayer *player, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Rect controls = playback_controls(ui, player), about = about_card(ui, player);
    Rect score = score_panel(ctx);
    Rect row = {0, score.y + score.height + GAP, ui->width - MARGIN, SMALL_BUTTON};
    bool closes = button(ui, rect_cut_right(&row, 70, GAP), (Button){.id = "close", _("Close")});
    /* A real-time kind's buttons choose a camera. Other kinds' buttons make moves, so hide them. */
    Rect cameras = rect_cut_right(&row, CAMERA_WIDTH, 0);
    double left = cameras.x;
    if (ctx->host->scene->kind->realtime && ctx->host->view->buttons)
        ctx->host->view->buttons(ctx->host->self, &ctx->host->frame, ui, &cameras, &(Message){0});
    double top = row.y + row.height;
    Rect panel = view_panel(
        ctx, (Rect){MARGIN, top + GAP, ctx->ui->width - 2 * MARGIN, controls.y - GAP - (top + GAP)},
        false);
    ctx->host->open = (OpenSpace){
        open_space_between(ui, 0, fmax(top, about.y + about.height), panel.x, controls.y),
        open_space_between(ui, about.x + about.width, 0, fmin(panel.x, left), controls.y)};
    ui->section = SECTION_NEWS;
    show_caption(player, ctx, controls.y - GAP);
    ui->section = SECTION_SCENE;
    return closes;
}

bool replay_screen_show(ReplayPlayer *player, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    ViewHost *host = ctx->host;
    ui->keys_are_commands = true;
    bool closes = show_cards(player, ctx);
    if (host->view->handle) host->view->handle(host->self, &host->frame, ui, &(Message){0});
    if (host->view->uses_mouse_look && !ui->pointer_is_taken &&
        ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        ui_lock_pointer(ui, true);
    bool escapes = ui_key(ui, KEY_ESCAPE);
    closes |= escapes && !ui->lock.is_on;
    if (escapes || ui->is_in_background) ui_lock_pointer(ui, false);
    return closes;
}
