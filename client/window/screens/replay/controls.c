#include "client/window/screens/replay/controls.h"

#include "client/core/state/race.h"
#include "client/window/ui/drag.h"
#include "client/window/ui/widgets.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { WIDEST = 700, HEIGHT = 110, LANE = 24, BUTTON_ROW = 32, TRACK = 6, KNOB = 16 };
enum { TIME_WIDTH = 62, SKIP = 5 * TICKS_PER_SECOND, MAX_NOTCHES = 150 };

static bool goes_by_moves(const ReplayPlayer *player) {
    return seeker_move_count(&player->seeker) > 0 && scene_has_goal(player->replay.scene);
}

/* Times are those of the game's clock, so that the last one is its result. */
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

static double x_of(const ReplayPlayer *player, Rect track, double tick) {
    double length = max_real((double)seeker_last_tick(&player->seeker) - player->start, 1);
    return track.x + track.width * clamp((tick - player->start) / length, 0, 1);
}

static void draw_track(Ui *ui, Rect track, const ReplayPlayer *player) {
    const ReplaySeeker *seeker = &player->seeker;
    double x = x_of(player, track, player->position);
    ui_box(ui, track, COLOUR_BORDER, TRACK / 2.0);
    ui_box(ui, (Rect){track.x, track.y, x - track.x, TRACK}, COLOUR_ACCENT, TRACK / 2.0);
    size_t notches = seeker_move_count(seeker) <= MAX_NOTCHES ? seeker_move_count(seeker) : 0;
    for (size_t i = 0; i < notches; i++)
        ui_box(ui, (Rect){x_of(player, track, seeker_move(seeker, i).tick) - 1, track.y, 2, TRACK},
               WHITE, 0);
    Rect knob = {x - KNOB / 2.0, track.y + (TRACK - KNOB) / 2.0, KNOB, KNOB};
    ui_box(ui, knob, COLOUR_ACCENT, KNOB / 2.0);
    ui_box(ui, rect_grown(knob, -4), WHITE, KNOB / 2.0 - 4);
}

static void seek_bar(Ui *ui, Rect lane, ReplayPlayer *player) {
    Rect now = rect_cut_left(&lane, TIME_WIDTH, 4), whole = rect_cut_right(&lane, TIME_WIDTH, 4);
    Rect track = {lane.x + KNOB / 2.0, lane.y + (LANE - TRACK) / 2.0, lane.width - KNOB, TRACK};
    uint32_t end = seeker_last_tick(&player->seeker);
    ui_report_target(ui, "seek", track.x + track.width / 2, track.y + TRACK / 2.0);
    if (ui_is_hovered(ui, lane)) ui->pointer_is_on_target = true;
    player->is_scrubbing = ui_drag(ui, "seek", lane).is_held;
    if (player->is_scrubbing)
        replay_player_seek(
            player, round(lerp(player->start, end, (ui->pointer_x - track.x) / track.width)));
    draw_track(ui, track, player);
    time_label(ui, now, player, player->seeker.target_tick,
               (TextStyle){TEXT_SMALL, COLOUR_TEXT, true, true, 1});
    time_label(ui, whole, player, end, (TextStyle){TEXT_SMALL, COLOUR_DIM, false, true, 1});
}

static void skip(ReplayPlayer *player, int direction) {
    if (goes_by_moves(player))
        replay_player_step_move(player, direction);
    else
        replay_player_seek(player, player->position + direction * SKIP);
}

static void speed_buttons(Ui *ui, Rect row, ReplayPlayer *player) {
    if (button(ui, rect_cut_left(&row, BUTTON_ROW, 0), (Button){.id = "slower", "−"}))
        replay_player_step_speed(player, -1);
    if (button(ui, rect_cut_right(&row, BUTTON_ROW, 0), (Button){.id = "faster", "+"}))
        replay_player_step_speed(player, 1);
    char text[16];
    snprintf(text, sizeof text, "%g×", player->speed);
    ui_label(ui, row, text, (TextStyle){TEXT_BODY, COLOUR_TEXT, true, true, 1});
}

static void buttons(Ui *ui, Rect row, ReplayPlayer *player) {
    Rect speed = rect_cut_right(&row, 124, 2 * GAP);
    double width = (row.width - 6 * 6) / 7;
    bool by_moves = goes_by_moves(player), is_playing = player->is_playing;
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "to start", C_("of a replay", "Start")}))
        replay_player_seek(player, 0);
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "skip back", by_moves ? _("‹ Move") : _("‹ 5 s")}))
        skip(player, -1);
    if (button(ui, rect_cut_left(&row, width, 6), (Button){.id = "tick back", _("‹ Tick")}))
        replay_player_step_tick(player, -1);
    if (button(
            ui, rect_cut_left(&row, width, 6),
            (Button){"pause", is_playing ? _("Pause") : C_("a replay", "Play"), .primary = true}))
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

static int key_pair(Ui *ui, SDL_Keycode less, SDL_Keycode more) {
    return ui_key(ui, less) ? -1 : ui_key(ui, more);
}

static void take_keys(Ui *ui, ReplayPlayer *player) {
    /* While the mouse looks about, Space is for flying. */
    if (ui_command(ui, BIND_PAUSE) || (!ui->lock.is_on && ui_command(ui, BIND_ACT)))
        replay_player_set_playing(player, !player->is_playing);
    int direction = key_pair(ui, SDLK_HOME, SDLK_END);
    if (direction)
        replay_player_seek(player, direction < 0 ? 0 : seeker_last_tick(&player->seeker));
    direction = key_pair(ui, SDLK_LEFT, SDLK_RIGHT);
    if (direction) skip(player, direction);
    direction = ui_repeated_command(ui, BIND_EARLIER) ? -1 : ui_repeated_command(ui, BIND_LATER);
    if (direction) replay_player_step_tick(player, direction);
    replay_player_step_speed(player, key_pair(ui, SDLK_DOWN, SDLK_UP));
}

Rect playback_controls(Ui *ui, ReplayPlayer *player) {
    double width = min_real(WIDEST, ui->width - 2 * MARGIN);
    Card card = card_begin(ui, (ui->width - width) / 2, ui->height - MARGIN - HEIGHT, width, 12);
    card.rest.y -= 3;
    seek_bar(ui, rect_cut_top(&card.rest, LANE, 6), player);
    buttons(ui, card_row(&card, BUTTON_ROW), player);
    take_keys(ui, player);
    const char *keys = goes_by_moves(player)
                           ? _("{act} pauses  ·  ← → by a move  ·  {earlier} {later} by a tick  ·  "
                               "↑ ↓ speed  ·  Home and End")
                           : _("{act} pauses  ·  ← → by 5 s  ·  {earlier} {later} by a tick  ·  ↑ "
                               "↓ speed  ·  Home and End");
    card_text(ui, &card, ui_expand_keys(ui, ui->device, keys).text,
              (TextStyle){11, COLOUR_DIM, .centred = true});
    return card_end(ui, &card);
}
