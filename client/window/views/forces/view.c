#include "client/window/views/forces/view.h"

#include "client/window/ui/slider.h"
#include "client/window/views/forces/view_state.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <stdlib.h>

static void *create(const Scene *scene) {
    ForcesView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->bench = scene->spec;
    view->amount = view->bench->opening.amount;
    view->ticks = view->bench->opening.ticks;
    view->orbit = orbit_camera_make(0, 50, 25);
    view->orbit.field_of_view = 20;
    forces_view_build(view);
    return view;
}

static void destroy(void *self) {
    forces_view_free(self);
    free(self);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    const ForcesView *view = self;
    *action = (Message){MSG_PUSH, .push = {view->amount, (uint32_t)view->ticks}};
    return button(ui, *bar,
                  (Button){"push", _("Push"), true, .dimmed = !frame->may_play, .key = BIND_ACT});
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    ForcesView *view = self;
    if (!frame->may_play) return false;
    Push usual = view->bench->opening;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"amount", _("Amount, F"), NULL, fmin(usual.amount, 0), fmax(usual.amount, 20),
                    usual.amount, .step = 0.5},
           &view->amount);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"ticks", _("Held for"), view->ticks == 1 ? _(" tick") : _(" ticks"), 1,
                    fmax(usual.ticks, 2 * TICKS_PER_SECOND), usual.ticks, .step = 1},
           &view->ticks);
    card_text(ui, card,
              _("A tick, dt, is 0.02 s. Held for 50 of them, a force does what an impulse does at "
                "once. Try 1 tick."),
              (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 4});
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ForcesView *view = self;
    forces_view_label(view, frame, ui);
    orbit_camera_handle(&view->orbit, ui);
    orbit_camera_move_keys(&view->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    (void)self;
    const ForcesState *trial = frame->render.after;
    shown[0].name = "F";
    snprintf(shown[0].text, sizeof shown[0].text, "%.4g", trial->push.amount);
    shown[1].name = _("Ticks");
    snprintf(shown[1].text, sizeof shown[1].text, "%u", trial->ticks_pushed);
    return 2;
}

const View forces_window_view = {
    .kind = "forces",
    .heading = N_("Forces"),
    .keys = N_("Set the amount, and press {act} to push. Drag to look around."),
    .tips = (const Tip[]){{"push",
                           {N_("Set the amount at the right, and press {act} to push")},
                           .action = MSG_PUSH},
                          {0}},
    .camera_offset = offsetof(ForcesView, orbit),
    .create = create,
    .destroy = destroy,
    .draw = forces_view_draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};
