#include "client/window/views/range/view.h"

#include "client/window/views/range/view_state.h"
#include "common/kinds/range/commands.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDEST_ROW = 8 }; /* metres */

static void *create(const Scene *scene) {
    RangeView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->range = scene->spec;
    view->aim = default_launch(&view->range->parameters);
    /* From the side where everything is in a row, and otherwise more from behind the launcher. */
    const Aabb *level = &view->range->level.aabb;
    bool is_wide = level->max.z - level->min.z > WIDEST_ROW;
    view->orbit = orbit_camera_make(is_wide ? 33 : 10, is_wide ? 22 : 17, 30);
    view->orbit.field_of_view = 42;
    range_view_build(view);
    return view;
}

static void destroy(void *self) {
    range_view_free(self);
    free(self);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    bool is_ready = frame->may_play && frame->game->status == STATUS_PLAYING;
    *action = launch_to_action(((RangeView *)self)->aim);
    return button(ui, *bar,
                  (Button){"launch", _("Launch"), is_ready, .dimmed = !is_ready, .key = BIND_ACT});
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    RangeView *view = self;
    if (frame->may_play) aim_sliders(view, frame->render.after, ui, card);
    if (range_is_sandbox(view->range)) methods_table(view, frame->render.after, ui, card);
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    RangeView *view = self;
    WorldLabels labels = {.camera = view->orbit.camera};
    if (range_is_sandbox(view->range)) methods_label(view, frame, &labels, ui);
    flights_label(view, frame, &labels, ui);
    aim_handle(view, frame, ui);
    orbit_camera_handle(&view->orbit, ui);
    if (!frame->may_play) orbit_camera_move_keys(&view->orbit, ui);
    orbit_camera_turn_keys(&view->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    const RangeSpec *range = ((RangeView *)self)->range;
    const RangeState *round = frame->render.after;
    bool is_limited = range->shot_limit > 0;
    shown[0].name = is_limited ? _("Shots left") : _("Shots");
    snprintf(shown[0].text, sizeof shown[0].text, "%u",
             is_limited ? range_shots_left(range, round) : round->shots_fired);
    if (range_is_sandbox(range)) return 1;
    uint32_t targets = (uint32_t)range_targets(range)->count;
    shown[1].name = _("Targets");
    snprintf(shown[1].text, sizeof shown[1].text, "%u/%u",
             (targets - range_targets_left(range, round)), targets);
    return 2;
}

const View range_window_view = {
    .kind = "range",
    .heading = N_("Aim and launch"),
    .keys = N_("Drag the gold grips, or aim with the arrows and set the speed with {less} and "
               "{more}. {act} launches."),
    .tips = (const Tip[]){{"launch",
                           {N_("Drag a gold grip to aim, and press {act} to launch"),
                            N_("Aim with the left stick, {less} and {more}; {act} launches")},
                           .action = MSG_LAUNCH},
                          {0}},
    .camera_offset = offsetof(RangeView, orbit),
    .create = create,
    .destroy = destroy,
    .draw = range_view_draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};
