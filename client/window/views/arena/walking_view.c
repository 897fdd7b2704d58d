#include "client/window/views/arena/walking_view.h"

#include "client/window/views/arena/walking_labels.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { CHOICE_HEIGHT = 28, FAST_FLIGHT_FACTOR = 3 };

static void draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    ArenaView *view = self;
    DrawContext context = arena_view_begin(view, frame, draw_list);
    walk_effects_update(&view->effects, &context);
    walking_camera_update(&view->walking, &view->actors, &view->effects, frame, &context);
    walk_effects_play_sounds(&view->effects, &context);
    arena_view_draw(view, &context);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    ArenaView *view = self;
    WalkingCamera *walking = &view->walking;
    bool is_behind = walking->mode == WALKING_THIRD_PERSON,
         is_flying = walking->mode == WALKING_FLYING;
    if (frame->may_play) {
        Button other = {"vantage", is_behind ? _("First person") : _("From behind"),
                        .key = BIND_VANTAGE};
        if (button(ui, *bar, other))
            walking_camera_set_mode(
                walking, is_behind ? WALKING_FIRST_PERSON : WALKING_THIRD_PERSON, walking->seat);
        return false;
    }
    uint32_t next = actors_next_player(&view->actors, walking->seat);
    Button follow = {"follow", is_flying ? _("Follow") : _("Next player"), true, next == NO_SEAT,
                     BIND_NEXT_WALKER};
    if (button(ui, *bar, follow))
        walking_camera_set_mode(walking, is_flying ? WALKING_THIRD_PERSON : walking->mode,
                                is_flying ? walking->seat : next);
    return false;
}

static const char *name_in_seat(const ClientRoom *room, uint32_t seat) {
    const char *name = client_room_name_in_seat(room, seat);
    return name ? name : _("a player");
}

static void camera_mode_rows(ArenaView *view, const ClientRoom *room, Ui *ui, Card *card) {
    static const Button choices[] = {
        [WALKING_FIRST_PERSON] = {"eyes", N_("Eyes"), .key = BIND_VANTAGE},
        [WALKING_THIRD_PERSON] = {"behind", N_("Behind"), .key = BIND_BEHIND},
        [WALKING_FLYING] = {"fly", N_("Fly"), .key = BIND_OVERVIEW}};
    WalkingCamera *walking = &view->walking;
    bool is_flying = walking->mode == WALKING_FLYING;
    char heading[MAX_NAME + 32];
    snprintf(heading, sizeof heading, _("Following %s"), name_in_seat(room, walking->seat));
    card_text(ui, card, is_flying ? _("Flying") : heading,
              (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    if (is_flying)
        card_text(
            ui, card,
            ui_expand_keys(ui, ui->device, _("{steer} flies, {act} rises and {sink} sinks.")).text,
            (TextStyle){11, COLOUR_DIM, .lines = 2});
    Rect row = card_row(card, CHOICE_HEIGHT);
    double width = (row.width - GAP) / 3;
    for (WalkingMode mode = 0; mode <= WALKING_FLYING; mode++) {
        Button choice = choices[mode];
        choice.label = _(choice.label);
        choice.primary = mode == walking->mode;
        choice.dimmed = mode != WALKING_FLYING && walking->seat == NO_SEAT;
        if (button(ui, rect_cut_left(&row, width, GAP / 2.0), choice))
            walking_camera_set_mode(walking, mode, walking->seat);
    }
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    if (frame->may_play) return arena_view_panel(self, frame, ui, card, action);
    camera_mode_rows(self, frame->room, ui, card);
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ArenaView *view = self;
    walking_labels_show(view, frame, ui);
    Sticks sticks = ui_sticks(ui);
    /* Squared, for fine aim near the middle. */
    view->walking.turning =
        sticks.look_right * fabs(sticks.look_right) + ui_held_axis(ui, BIND_LESS, BIND_MORE);
    view->walking.tilting =
        sticks.look_up * fabs(sticks.look_up) + ui_held_axis(ui, BIND_LOOK_DOWN, BIND_LOOK_UP);
    if (frame->may_play) return false;
    HeldKeys keys = ui_held_keys(ui);
    Vec3 thrust = vec_normalize(vec(keys.x, keys.jump - ui_held(ui, BIND_SINK), keys.z));
    view->walking.thrust = vec_scale(thrust, keys.run ? FAST_FLIGHT_FACTOR : 1);
    return false;
}

static RawInput read_input(void *self, const ViewFrame *frame, Ui *ui) {
    ArenaView *view = self;
    Vec3 keys = input_move_keys(&view->input, frame->seconds, ui);
    view->effects.own = (RawInput){
        .x = keys.x,
        .z = keys.z,
        .from_keys = true,
        .yaw = view->walking.look.yaw,
        .pitch = view->walking.look.pitch,
        .run = ui_held_keys(ui).run,
        /* One that came after the end would be kept for the next game. */
        .jump = ui_pressed(ui, BIND_ACT) && frame->game->status <= STATUS_PAUSED,
    };
    return view->effects.own;
}

const View walking_window_view = {
    .kind = "arena",
    .keys =
        N_("Look with the mouse, or with {less}, {more}, {look_up} and {look_down}. Walk with "
           "{steer} or the arrows. {run} runs, {act} jumps, and {vantage} shows you from behind."),
    .tips = (const Tip[]){{"walk",
                           {N_("Walk with {steer}, and look with the mouse"),
                            N_("Walk with the left stick, and look with the right")},
                           .ends_on_movement = true},
                          {"jump", {N_("{act} jumps, and {run} runs")}, .command = BIND_ACT},
                          {0}},
    .create = arena_view_create,
    .destroy = arena_view_destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .panel_width = 280,
    .read_input = read_input,
    .counters = arena_view_counters,
    .shape = arena_view_shape,
    .uses_mouse_look = true,
};
