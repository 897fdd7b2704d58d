#include "client/window/views/arena/view.h"

#include "client/window/views/arena/view_state.h"
#include "client/window/views/arena/walking/view.h"

static void compose(void *self, const ViewMoment *moment, Stage *stage) {
    Playground *ground = self;
    Frame frame = playground_begin(ground, moment, stage);
    overhead_aim(&ground->overhead, ground->scenery.region, &ground->actors, moment, stage);
    if (moment->may_play && !frame.is_over)
        helm_compose(&ground->helm, actor_in_seat(&ground->actors, moment->picture.seat), stage);
    playground_compose(ground, &frame);
}

static Wish wish(void *self, const ViewMoment *moment, Ui *ui) {
    Playground *ground = self;
    return helm_wish(&ground->helm, &ground->overhead,
                     actor_in_seat(&ground->actors, moment->picture.seat), ground->spec, moment,
                     ui);
}

static const View *variant(const Scene *scene) {
    return is_at_eye_level(scene->spec) ? &walking_window_view : &arena_window_view;
}

const View arena_window_view = {
    .kind = "arena",
    .heading = N_("Roll, steer and walk"),
    .keys = N_("Steer with {steer} or the arrows, or hold the left button to head for the pointer. "
               "The right button, {look_up} and {look_down} turn the camera; the wheel, {less} and "
               "{more} zoom; and {camera} undoes both."),
    .lessons = (const Lesson[]){{"steer",
                                 {N_("Steer with {steer}, or hold the mouse's button"),
                                  N_("Steer with the left stick")},
                                 .ends_on_steering = true},
                                {0}},
    .camera_offset = offsetof(Playground, overhead.orbit),
    .create = playground_create,
    .destroy = playground_destroy,
    .compose = compose,
    .buttons = playground_buttons,
    .panel = playground_panel,
    .handle = playground_handle,
    .wish = wish,
    .counters = playground_counters,
    .shape = playground_shape,
    .variant = variant,
};
