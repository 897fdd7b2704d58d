#include "client/window/screens/playback_controls.h"

#include "client/core/text/race.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"

enum {
    MAX_WIDTH = 900,
    MIN_WIDTH_FOR_ENDS = 480,
    MIN_WIDTH_FOR_ONE_ROW = 600,
    MIN_WIDTH_FOR_STEPS = 740
};
enum { TRACK = 6, KNOB = 18, TIME_WIDTH = 60, SPEED_WIDTH = 2 * CONTROL_HEIGHT + 44 };
enum { SKIP_TICKS = 5 * TICKS_PER_SECOND, MAX_NOTCHES = 150 };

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
    Rect now = rect_cut_left(&row, TIME_WIDTH, 4);
    Rect track = {row.x + KNOB / 2.0, row.y + (row.height - TRACK) / 2.0, row.width - KNOB, TRACK};
    uint32_t end = seeker_last_tick(&player->seeker);
    ui_report_control(ui, "seek", row);
    if (ui_is_hovered(ui, row)) ui->pointer_is_on_target = true;
    player->is_scrubbing = ui_drag(ui, "seek", row).is_held;
    if (player->is_scrubbing)
        replay_player_seek(
            player, round(lerp(player->start, end, (ui->pointer_x - track.x) / track.width)));
    draw_track(ui, track, player);
    time_label(ui, now, player, player->seeker.target_tick, bold_centred(TEXT_SMALL, COLOUR_TEXT));
}

static void skip(ReplayPlayer *player, int direction) {
    if (skips_by_moves(player))
        replay_player_step_move(player, direction);
    else
        replay_player_seek(player, player->position + direction * SKIP_TICKS);
}

/* Cuts the button off the left of the row. */
static bool icon_button(Ui *ui, Rect *row, const char *id, const char *label, Icon icon) {
    return button(ui, rect_cut_left(row, CONTROL_HEIGHT, 0),
                  (Button){id, label, .icon = icon, .look = LOOK_BARE_ICON});
}

static void speed_buttons(Ui *ui, Rect row, ReplayPlayer *player) {
    if (icon_button(ui, &row, "slower", _("Slower"), ICON_MINUS))
        replay_player_step_speed(player, -1);
    ui_label(ui, rect_cut_left(&row, row.width - CONTROL_HEIGHT, 0), FORMAT("%g×", player->speed),
             bold_centred(TEXT_SMALL, COLOUR_TEXT));
    if (icon_button(ui, &row, "faster", _("Faster"), ICON_PLUS))
        replay_player_step_speed(player, 1);
}

/* Cuts the buttons off the left of the row. In a narrow row, the seek bar leads to the ends. */
static void playback_buttons(Ui *ui, Rect *row, ReplayPlayer *player, double card_width) {
    bool by_moves = skips_by_moves(player), is_playing = player->is_playing;
    bool has_ends = card_width >= MIN_WIDTH_FOR_ENDS;
    if (has_ends && icon_button(ui, row, "to start", _("To the start"), ICON_STEP_BACK))
        replay_player_seek(player, 0);
    if (icon_button(ui, row, "skip back", by_moves ? _("One move back") : _("Five seconds back"),
                    ICON_BACK))
        skip(player, -1);
    Button pause = {"pause", is_playing ? _("Pause") : C_("a replay", "Play"), true,
                    .icon = is_playing ? ICON_PAUSE : ICON_PLAY, .look = LOOK_BARE_ICON};
    if (button(ui, rect_cut_left(row, CONTROL_HEIGHT, 0), pause))
        replay_player_set_playing(player, !is_playing);
    if (icon_button(ui, row, "skip on", by_moves ? _("One move on") : _("Five seconds on"),
                    ICON_FORWARD))
        skip(player, 1);
    if (has_ends && icon_button(ui, row, "to end", _("To the end"), ICON_STEP))
        replay_player_seek(player, seeker_last_tick(&player->seeker));
}

/* Cuts the buttons off the right of the row. */
static void step_buttons(Ui *ui, Rect *row, ReplayPlayer *player) {
    Rect steps = rect_cut_right(row, 2 * CONTROL_HEIGHT, GAP);
    if (icon_button(ui, &steps, "tick back", _("A tiny step back"), ICON_UNDO))
        replay_player_step_tick(player, -1);
    if (icon_button(ui, &steps, "tick on", _("A tiny step on"), ICON_REDO))
        replay_player_step_tick(player, 1);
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

Rect playback_controls(Ui *ui, ReplayPlayer *player, Rect bounds) {
    bounds = rect_centred(bounds, fmin(MAX_WIDTH, bounds.width), bounds.height);
    Card card = panel_begin(ui, "playback", bounds, ANCHOR_BOTTOM, GAP);
    bool has_one_row = bounds.width >= MIN_WIDTH_FOR_ONE_ROW;
    if (!has_one_row) seek_bar(ui, rect_cut_top(&card.rest, CONTROL_HEIGHT, 0), player);
    Rect row = card_row(&card, CONTROL_HEIGHT), speed = rect_cut_right(&row, SPEED_WIDTH, 0);
    playback_buttons(ui, &row, player, bounds.width);
    if (bounds.width >= MIN_WIDTH_FOR_STEPS && !player->replay.scene->kind->turn_based)
        step_buttons(ui, &row, player);
    if (has_one_row) seek_bar(ui, row, player);
    speed_buttons(ui, speed, player);
    handle_playback_keys(ui, player);
    return card_end(ui, &card);
}
