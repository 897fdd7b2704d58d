#include "client/window/views/arena/walking/view.h"

#include "client/window/views/arena/walking/labels.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { CHOICE_HEIGHT = 28, HURRY = 3 };

static void compose(void *self, const ViewMoment *moment, Stage *stage) {
    Playground *ground = self;
    Frame frame = playground_begin(ground, moment, stage);
    strides_follow(&ground->strides, &frame);
    eyes_aim(&ground->eyes, &ground->actors, &ground->strides, moment, &frame);
    strides_sound(&ground->strides, &frame);
    playground_compose(ground, &frame);
}

static bool buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    Playground *ground = self;
    Eyes *eyes = &ground->eyes;
    bool is_behind = eyes->vantage == VANTAGE_BEHIND, is_flying = eyes->vantage == VANTAGE_FLYING;
    if (moment->may_play) {
        Button other = {"vantage", is_behind ? _("First person") : _("From behind"),
                        .key = BIND_VANTAGE};
        if (button(ui, *bar, other))
            eyes_choose(eyes, is_behind ? VANTAGE_EYES : VANTAGE_BEHIND, eyes->seat);
        return false;
    }
    uint32_t next = actors_next_player(&ground->actors, eyes->seat);
    Button follow = {"follow", is_flying ? _("Follow") : _("Next player"), true, next == NO_SEAT,
                     BIND_NEXT_WALKER};
    if (button(ui, *bar, follow))
        eyes_choose(eyes, is_flying ? VANTAGE_BEHIND : eyes->vantage,
                    is_flying ? eyes->seat : next);
    return false;
}

static const char *name_in_seat(const RoomView *room, uint32_t seat) {
    const char *name = room_view_name_in_seat(room, seat);
    return name ? name : _("a player");
}

static void vantage_rows(Playground *ground, const RoomView *room, Ui *ui, Card *card) {
    static const Button choices[] = {
        [VANTAGE_EYES] = {"eyes", N_("Eyes"), .key = BIND_VANTAGE},
        [VANTAGE_BEHIND] = {"behind", N_("Behind"), .key = BIND_BEHIND},
        [VANTAGE_FLYING] = {"fly", N_("Fly"), .key = BIND_OVERVIEW}};
    Eyes *eyes = &ground->eyes;
    bool is_flying = eyes->vantage == VANTAGE_FLYING;
    char heading[MAX_NAME + 32];
    snprintf(heading, sizeof heading, _("Following %s"), name_in_seat(room, eyes->seat));
    card_text(ui, card, is_flying ? _("Flying") : heading, (Style){TEXT_BODY, INK, .bold = true});
    if (is_flying)
        card_text(ui, card,
                  ui_keyed(ui, ui->device, _("{steer} flies, {act} rises and {sink} sinks.")).text,
                  (Style){11, INK_SOFT, .lines = 2});
    Rect row = card_row(card, CHOICE_HEIGHT);
    double width = (row.width - GAP) / 3;
    for (Vantage vantage = 0; vantage <= VANTAGE_FLYING; vantage++) {
        Button choice = choices[vantage];
        choice.label = _(choice.label);
        choice.primary = vantage == eyes->vantage;
        choice.dimmed = vantage != VANTAGE_FLYING && eyes->seat == NO_SEAT;
        if (button(ui, rect_cut_left(&row, width, GAP / 2.0), choice))
            eyes_choose(eyes, vantage, eyes->seat);
    }
}

static bool panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    if (moment->may_play) return playground_panel(self, moment, ui, card, action);
    vantage_rows(self, moment->room, ui, card);
    return false;
}

static bool handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)action;
    Playground *ground = self;
    labels_show(ground, moment, ui);
    Sticks sticks = ui_sticks(ui);
    /* Squared, for fine aim near the middle. */
    ground->eyes.turning =
        sticks.look_right * fabs(sticks.look_right) + ui_held_pair(ui, BIND_LESS, BIND_MORE);
    ground->eyes.tilting =
        sticks.look_up * fabs(sticks.look_up) + ui_held_pair(ui, BIND_LOOK_DOWN, BIND_LOOK_UP);
    if (moment->may_play) return false;
    HeldKeys keys = ui_held_keys(ui);
    Vec3 thrust = vec_unit(vec(keys.x, keys.jump - ui_held(ui, BIND_SINK), keys.z));
    ground->eyes.thrust = vec_scale(thrust, keys.run ? HURRY : 1);
    return false;
}

static Wish wish(void *self, const ViewMoment *moment, Ui *ui) {
    Playground *ground = self;
    Vec3 keys = helm_keys(&ground->helm, moment->seconds, ui);
    ground->strides.own = (Wish){
        .x = keys.x,
        .z = keys.z,
        .from_keys = true,
        .yaw = ground->eyes.look.yaw,
        .pitch = ground->eyes.look.pitch,
        .run = ui_held_keys(ui).run,
        /* One that came after the end would be kept for the next game. */
        .jump = ui_struck(ui, BIND_ACT) && moment->game->status <= STATUS_PAUSED,
    };
    return ground->strides.own;
}

const View walking_window_view = {
    .kind = "arena",
    .keys =
        N_("Look with the mouse, or with {less}, {more}, {look_up} and {look_down}. Walk with "
           "{steer} or the arrows. {run} runs, {act} jumps, and {vantage} shows you from behind."),
    .lessons = (const Lesson[]){{"walk",
                                 {N_("Walk with {steer}, and look with the mouse"),
                                  N_("Walk with the left stick, and look with the right")},
                                 .ends_on_steering = true},
                                {"jump", {N_("{act} jumps, and {run} runs")}, .command = BIND_ACT},
                                {0}},
    .create = playground_create,
    .destroy = playground_destroy,
    .compose = compose,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .panel_width = 280,
    .wish = wish,
    .counters = playground_counters,
    .shape = playground_shape,
    .looks_with_mouse = true,
};
