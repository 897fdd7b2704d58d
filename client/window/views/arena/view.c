#include "client/window/views/arena/view.h"

#include "client/window/views/arena/view_state.h"
#include "client/window/views/arena/walking_view.h"

static void draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    ArenaView *view = self;
    DrawContext context = arena_view_begin(view, frame, draw_list);
    overhead_camera_update(&view->overhead, view->scenery.region, &view->actors, frame, draw_list);
    if (frame->may_play && !context.is_over)
        input_draw_arrow(&view->input, actor_in_seat(&view->actors, frame->render.seat), draw_list);
    arena_view_draw(view, &context);
}

static RawInput read_input(void *self, const ViewFrame *frame, Ui *ui) {
    ArenaView *view = self;
    return input_read(&view->input, &view->overhead,
                      actor_in_seat(&view->actors, frame->render.seat), view->spec, frame, ui);
}

static const View *variant(const Scene *scene) {
    return is_walking_arena(scene->spec) ? &walking_window_view : &arena_window_view;
}

const View arena_window_view = {
    .kind = "arena",
    .heading = N_("Roll, steer and walk"),
    .keys = N_("Steer with {steer} or the arrows, or hold the left button to head for the pointer. "
               "The right button, {look_up} and {look_down} turn the camera; the wheel, {less} and "
               "{more} zoom; and {camera} undoes both."),
    .tips = (const Tip[]){{"steer",
                           {N_("Steer with {steer}, or hold the mouse's button"),
                            N_("Steer with the left stick")},
                           .ends_on_movement = true},
                          {0}},
    .camera_offset = offsetof(ArenaView, overhead.orbit),
    .create = arena_view_create,
    .destroy = arena_view_destroy,
    .draw = draw,
    .buttons = arena_view_buttons,
    .panel = arena_view_panel,
    .handle = arena_view_handle,
    .read_input = read_input,
    .counters = arena_view_counters,
    .shape = arena_view_shape,
    .variant = variant,
};
