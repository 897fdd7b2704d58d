#include "client/window/views/forces/view.h"

#include "client/window/ui/slider.h"
#include "client/window/views/forces/view_state.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <stdlib.h>

static void *create(const Scene *scene) {
    Rink *rink = calloc(1, sizeof *rink);
    if (!rink) return NULL;
    rink->bench = scene->spec;
    rink->amount = rink->bench->opening.amount;
    rink->ticks = rink->bench->opening.ticks;
    rink->orbit = orbit_camera_make(0, 50, 25);
    rink->orbit.field_of_view = 20;
    rink_build(rink);
    return rink;
}

static void destroy(void *self) {
    rink_free(self);
    free(self);
}

static bool buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    const Rink *rink = self;
    *action = (Message){MSG_PUSH, .push = {rink->amount, (uint32_t)rink->ticks}};
    return button(ui, *bar,
                  (Button){"push", _("Push"), true, .dimmed = !moment->may_play, .key = BIND_ACT});
}

static bool panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    (void)action;
    Rink *rink = self;
    if (!moment->may_play) return false;
    Push usual = rink->bench->opening;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"amount", _("Amount, F"), NULL, fmin(usual.amount, 0), fmax(usual.amount, 20),
                    usual.amount, .step = 0.5},
           &rink->amount);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"ticks", _("Held for"), rink->ticks == 1 ? _(" tick") : _(" ticks"), 1,
                    fmax(usual.ticks, 2 * TICKS_PER_SECOND), usual.ticks, .step = 1},
           &rink->ticks);
    card_text(ui, card,
              _("A tick, dt, is 0.02 s. Held for 50 of them, a force does what an impulse does at "
                "once. Try 1 tick."),
              (Style){TEXT_SMALL, INK_SOFT, .lines = 4});
    return false;
}

static bool handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)action;
    Rink *rink = self;
    rink_label(rink, moment, ui);
    orbit_camera_handle(&rink->orbit, ui);
    orbit_camera_steer(&rink->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewMoment *moment, Counter *shown) {
    (void)self;
    const Trial *trial = moment->picture.after;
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
    .lessons = (const Lesson[]){{"push",
                                 {N_("Set the amount at the right, and press {act} to push")},
                                 .action = MSG_PUSH},
                                {0}},
    .camera_offset = offsetof(Rink, orbit),
    .create = create,
    .destroy = destroy,
    .compose = rink_compose,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};
