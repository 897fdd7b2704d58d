#include "client/window/views/arena/walking/view.h"

#include "client/window/views/arena/walking/labels.h"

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
        Button other = {"vantage", is_behind ? "First person" : "From behind", .key = SDLK_v};
        if (button(ui, *bar, other))
            eyes_choose(eyes, is_behind ? VANTAGE_EYES : VANTAGE_BEHIND, eyes->seat);
        return false;
    }
    uint32_t next = actors_next_player(&ground->actors, eyes->seat);
    Button follow = {"follow", is_flying ? "Follow" : "Next player", true, next == NO_SEAT, SDLK_f};
    if (button(ui, *bar, follow))
        eyes_choose(eyes, is_flying ? VANTAGE_BEHIND : eyes->vantage,
                    is_flying ? eyes->seat : next);
    return false;
}

static const char *name_in_seat(const RoomView *room, uint32_t seat) {
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if (person->part == PART_PLAYER && person->seat == seat &&
            person->game == room_view_you(room)->game)
            return person->name;
    }
    return "a player";
}

static void vantage_rows(Playground *ground, const RoomView *room, Ui *ui, Card *card) {
    static const Button choices[] = {[VANTAGE_EYES] = {"eyes", "Eyes", .key = SDLK_e},
                                     [VANTAGE_BEHIND] = {"behind", "Behind", .key = SDLK_b},
                                     [VANTAGE_FLYING] = {"fly", "Fly", .key = SDLK_o}};
    Eyes *eyes = &ground->eyes;
    bool is_flying = eyes->vantage == VANTAGE_FLYING;
    char heading[MAX_NAME + 16] = "Flying";
    if (!is_flying)
        snprintf(heading, sizeof heading, "Following %s", name_in_seat(room, eyes->seat));
    card_text(ui, card, heading, (Style){TEXT_BODY, INK, .bold = true});
    if (is_flying)
        card_text(ui, card, "WASD flies, Space rises and C sinks.",
                  (Style){11, INK_SOFT, .lines = 2});
    Rect row = card_row(card, CHOICE_HEIGHT);
    double width = (row.width - GAP) / 3;
    for (Vantage vantage = 0; vantage <= VANTAGE_FLYING; vantage++) {
        Button choice = choices[vantage];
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
    if (moment->may_play) return false;
    HeldKeys keys = ui_held_keys(ui);
    Vec3 thrust = vec_unit(vec(keys.x, keys.jump - ui_held(ui, SDL_SCANCODE_C), keys.z));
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
        .jump = ui_struck(ui, SDL_SCANCODE_SPACE) && moment->game->status <= STATUS_PAUSED,
    };
    return ground->strides.own;
}

const View walking_window_view = {
    .kind = "arena",
    .keys = "Look with the mouse and walk with WASD or the arrows. Left Shift runs, Space jumps, "
            "and V shows you from behind.",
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
