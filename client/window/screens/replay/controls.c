#include "client/window/screens/replay/controls.h"

#include "client/core/state/race.h"
#include "client/window/ui/drag.h"
#include "client/window/ui/widgets.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { WIDEST = 700, HEIGHT = 110, LANE = 24, BUTTON_ROW = 32, TRACK = 6, KNOB = 16 };
enum { TIME_WIDTH = 62, SKIP = 5 * TICKS_PER_SECOND, MOST_NOTCHES = 150 };

static bool goes_by_moves(const Screening *screening) {
    return reel_move_count(&screening->reel) > 0 && scene_has_goal(screening->replay.scene);
}

/* Times are those of the game's clock, so that the last one is its result. */
static void time_label(Ui *ui, Rect box, const Screening *screening, uint32_t tick, Style style) {
    const ReplayResult *result = &screening->replay.result;
    uint32_t last =
        scene_has_goal(screening->replay.scene) ? result->ticks_played : result->last_tick;
    uint32_t to_go = result->last_tick - tick;
    Buffer text = {0};
    describe_race_time(last > to_go ? last - to_go : 0, &text);
    ui_label(ui, box, buffer_text(&text), style);
    buffer_free(&text);
}

static double x_of(const Screening *screening, Rect track, double tick) {
    double length = greater((double)reel_end(&screening->reel) - screening->start, 1);
    return track.x + track.width * clamped((tick - screening->start) / length, 0, 1);
}

static void draw_track(Ui *ui, Rect track, const Screening *screening) {
    const Reel *reel = &screening->reel;
    double x = x_of(screening, track, screening->position);
    ui_box(ui, track, RULE, TRACK / 2.0);
    ui_box(ui, (Rect){track.x, track.y, x - track.x, TRACK}, ACCENT, TRACK / 2.0);
    size_t notches = reel_move_count(reel) <= MOST_NOTCHES ? reel_move_count(reel) : 0;
    for (size_t i = 0; i < notches; i++)
        ui_box(ui, (Rect){x_of(screening, track, reel_move(reel, i).tick) - 1, track.y, 2, TRACK},
               WHITE, 0);
    Rect knob = {x - KNOB / 2.0, track.y + (TRACK - KNOB) / 2.0, KNOB, KNOB};
    ui_box(ui, knob, ACCENT, KNOB / 2.0);
    ui_box(ui, rect_grown(knob, -4), WHITE, KNOB / 2.0 - 4);
}

static void seek_bar(Ui *ui, Rect lane, Screening *screening) {
    Rect now = rect_cut_left(&lane, TIME_WIDTH, 4), whole = rect_cut_right(&lane, TIME_WIDTH, 4);
    Rect track = {lane.x + KNOB / 2.0, lane.y + (LANE - TRACK) / 2.0, lane.width - KNOB, TRACK};
    uint32_t end = reel_end(&screening->reel);
    ui_report_target(ui, "seek", track.x + track.width / 2, track.y + TRACK / 2.0);
    if (ui_points_at(ui, lane)) ui->pointer_is_on_target = true;
    screening->is_held = ui_drag(ui, "seek", lane).is_held;
    if (screening->is_held)
        screening_seek(screening,
                       round(lerp(screening->start, end, (ui->pointer_x - track.x) / track.width)));
    draw_track(ui, track, screening);
    time_label(ui, now, screening, screening->reel.wanted, (Style){TEXT_SMALL, INK, true, true, 1});
    time_label(ui, whole, screening, end, (Style){TEXT_SMALL, INK_SOFT, false, true, 1});
}

static void skip(Screening *screening, int direction) {
    if (goes_by_moves(screening))
        screening_step_move(screening, direction);
    else
        screening_seek(screening, screening->position + direction * SKIP);
}

static void speed_buttons(Ui *ui, Rect row, Screening *screening) {
    if (button(ui, rect_cut_left(&row, BUTTON_ROW, 0), (Button){.id = "slower", "−"}))
        screening_step_speed(screening, -1);
    if (button(ui, rect_cut_right(&row, BUTTON_ROW, 0), (Button){.id = "faster", "+"}))
        screening_step_speed(screening, 1);
    char text[16];
    snprintf(text, sizeof text, "%g×", screening->speed);
    ui_label(ui, row, text, (Style){TEXT_BODY, INK, true, true, 1});
}

static void buttons(Ui *ui, Rect row, Screening *screening) {
    Rect speed = rect_cut_right(&row, 124, 2 * GAP);
    double width = (row.width - 6 * 6) / 7;
    bool by_moves = goes_by_moves(screening), is_playing = screening->is_playing;
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "to start", C_("of a replay", "Start")}))
        screening_seek(screening, 0);
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "skip back", by_moves ? _("‹ Move") : _("‹ 5 s")}))
        skip(screening, -1);
    if (button(ui, rect_cut_left(&row, width, 6), (Button){.id = "tick back", _("‹ Tick")}))
        screening_step_tick(screening, -1);
    if (button(
            ui, rect_cut_left(&row, width, 6),
            (Button){"pause", is_playing ? _("Pause") : C_("a replay", "Play"), .primary = true}))
        screening_set_playing(screening, !is_playing);
    if (button(ui, rect_cut_left(&row, width, 6), (Button){.id = "tick on", _("Tick ›")}))
        screening_step_tick(screening, 1);
    if (button(ui, rect_cut_left(&row, width, 6),
               (Button){.id = "skip on", by_moves ? _("Move ›") : _("5 s ›")}))
        skip(screening, 1);
    if (button(ui, row, (Button){.id = "to end", _("End")}))
        screening_seek(screening, reel_end(&screening->reel));
    speed_buttons(ui, speed, screening);
}

static int key_pair(Ui *ui, SDL_Keycode less, SDL_Keycode more) {
    return ui_key(ui, less) ? -1 : ui_key(ui, more);
}

static void take_keys(Ui *ui, Screening *screening) {
    /* While the mouse looks about, Space is for flying. */
    if (ui_command(ui, BIND_PAUSE) || (!ui->lock.is_on && ui_command(ui, BIND_ACT)))
        screening_set_playing(screening, !screening->is_playing);
    int direction = key_pair(ui, SDLK_HOME, SDLK_END);
    if (direction) screening_seek(screening, direction < 0 ? 0 : reel_end(&screening->reel));
    direction = key_pair(ui, SDLK_LEFT, SDLK_RIGHT);
    if (direction) skip(screening, direction);
    direction = ui_repeated_command(ui, BIND_EARLIER) ? -1 : ui_repeated_command(ui, BIND_LATER);
    if (direction) screening_step_tick(screening, direction);
    screening_step_speed(screening, key_pair(ui, SDLK_DOWN, SDLK_UP));
}

Rect transport_card(Ui *ui, Screening *screening) {
    double width = lesser(WIDEST, ui->width - 2 * MARGIN);
    Card card = card_begin(ui, (ui->width - width) / 2, ui->height - MARGIN - HEIGHT, width, 12);
    card.rest.y -= 3;
    seek_bar(ui, rect_cut_top(&card.rest, LANE, 6), screening);
    buttons(ui, card_row(&card, BUTTON_ROW), screening);
    take_keys(ui, screening);
    const char *keys = goes_by_moves(screening)
                           ? _("{act} pauses  ·  ← → by a move  ·  {earlier} {later} by a tick  ·  "
                               "↑ ↓ speed  ·  Home and End")
                           : _("{act} pauses  ·  ← → by 5 s  ·  {earlier} {later} by a tick  ·  ↑ "
                               "↓ speed  ·  Home and End");
    card_text(ui, &card, ui_keyed(ui, ui->device, keys).text,
              (Style){11, INK_SOFT, .centred = true});
    return card_end(ui, &card);
}
