#include "client/window/views/range/view.h"

#include "client/window/views/range/view_state.h"
#include "common/kinds/range/commands.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDEST_ROW = 8 }; /* metres */

static void *create(const Scene *scene) {
    Gallery *gallery = calloc(1, sizeof *gallery);
    if (!gallery) return NULL;
    gallery->range = scene->spec;
    gallery->aim = usual_launch(&gallery->range->parameters);
    /* From the side where everything is in a row, and otherwise more from behind the launcher. */
    const Extent *level = &gallery->range->level.extent;
    bool is_wide = level->high.z - level->low.z > WIDEST_ROW;
    gallery->orbit = orbit_camera_make(is_wide ? 33 : 10, is_wide ? 22 : 17, 30);
    gallery->orbit.field_of_view = 42;
    gallery_build(gallery);
    return gallery;
}

static void destroy(void *self) {
    gallery_free(self);
    free(self);
}

static bool buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    bool is_ready = moment->may_play && moment->game->status == STATUS_PLAYING;
    *action = launch_to_action(((Gallery *)self)->aim);
    return button(ui, *bar,
                  (Button){"launch", _("Launch"), is_ready, .dimmed = !is_ready, .key = BIND_ACT});
}

static bool panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    (void)action;
    Gallery *gallery = self;
    if (moment->may_play) aim_sliders(gallery, moment->picture.after, ui, card);
    if (range_is_sandbox(gallery->range)) methods_table(gallery, moment->picture.after, ui, card);
    return false;
}

static bool handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)action;
    Gallery *gallery = self;
    Tags tags = {.camera = gallery->orbit.camera};
    if (range_is_sandbox(gallery->range)) methods_label(gallery, moment, &tags, ui);
    flights_label(gallery, moment, &tags, ui);
    aim_handle(gallery, moment, ui);
    orbit_camera_handle(&gallery->orbit, ui);
    if (!moment->may_play) orbit_camera_steer(&gallery->orbit, ui);
    orbit_camera_swing(&gallery->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewMoment *moment, Counter *shown) {
    const Range *range = ((Gallery *)self)->range;
    const Round *round = moment->picture.after;
    bool is_limited = range->shot_limit > 0;
    shown[0].name = is_limited ? _("Shots left") : _("Shots");
    snprintf(shown[0].text, sizeof shown[0].text, "%u",
             is_limited ? round_shots_left(range, round) : round->shots_fired);
    if (range_is_sandbox(range)) return 1;
    uint32_t targets = (uint32_t)range_targets(range)->count;
    shown[1].name = _("Targets");
    snprintf(shown[1].text, sizeof shown[1].text, "%u/%u",
             (targets - round_targets_left(range, round)), targets);
    return 2;
}

const View range_window_view = {
    .kind = "range",
    .heading = N_("Aim and launch"),
    .keys = N_("Drag the gold grips, or aim with the arrows and set the speed with {less} and "
               "{more}. {act} launches."),
    .lessons = (const Lesson[]){{"launch",
                                 {N_("Drag a gold grip to aim, and press {act} to launch"),
                                  N_("Aim with the left stick, {less} and {more}; {act} launches")},
                                 .action = MSG_LAUNCH},
                                {0}},
    .camera_offset = offsetof(Gallery, orbit),
    .create = create,
    .destroy = destroy,
    .compose = gallery_compose,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};
