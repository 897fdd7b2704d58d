#include "client/window/views/arena/view.h"

#include "client/window/views/arena/playground.h"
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
    .heading = "Roll, steer and walk",
    .keys = "Steer with WASD or the arrows, or hold the left button to head for the pointer. The "
            "right button turns the camera, the wheel zooms, and Home undoes both.",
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
