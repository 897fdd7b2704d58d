#include "client/window/views/orrery/view.h"

#include "client/window/views/orrery/draw.h"
#include "client/window/views/orrery/input.h"
#include "client/window/views/orrery/panel.h"

#include <stdio.h>
#include <stdlib.h>

static double reach_of(const OrrerySpec *spec) {
    double furthest = 0;
    for (uint32_t i = 0; i < spec->links.count; i++) {
        double reach = fmax(spec->bodies[i].radius, spec->bodies[i].rings.outer);
        for (uint32_t link = i; link != NO_PARENT; link = spec->links.parents[link])
            reach += vec_length(spec->bodies[link].orbit.arm);
        furthest = fmax(furthest, fmax(reach, 3 * spec->bodies[i].radius));
    }
    return furthest;
}

static void *create(const Scene *scene) {
    OrreryView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const OrrerySpec *spec = view->spec = scene->spec;
    for (uint32_t i = 0; i < spec->links.count; i++)
        globe_build(&view->globes[i], &spec->bodies[i], spec->links.names[i]);
    MeshBuilder halo = {0};
    mesh_add_sphere(&halo, glms_mat4_identity(), v3_splat(1));
    view->halo = mesh_build(&halo);
    view->reach = reach_of(spec);
    view->camera = orbit_camera_make(OVERVIEW_YAW, OVERVIEW_PITCH, 3 * view->reach);
    view->camera.min_pitch = -89;
    view->followed = view->pointed_at = NO_BODY;
    view->shows_labels = view->shows_trails = true;
    view->trail_speed = spec->parameters.time_scale;
    return view;
}

static void destroy(void *self) {
    OrreryView *view = self;
    for (uint32_t i = 0; i < view->spec->links.count; i++) globe_free(&view->globes[i]);
    mesh_free(&view->halo);
    free(view);
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    (void)frame;
    shown[0].name = _("Seconds");
    snprintf(shown[0].text, sizeof shown[0].text, "%.0f",
             floor(((OrreryView *)self)->time / TICKS_PER_SECOND));
    return 1;
}

const View orrery_window_view = {
    .kind = "orrery",
    .heading = N_("Orbits"),
    .controls =
        {[DEVICE_KEYBOARD] =
             N_("Click a planet, or press {follow} or 0 to 9, to fly to it. {overview} shows them "
                "all. Drag or use the arrow keys to look around, and the wheel or {less} and "
                "{more} to zoom. More changes the speed of time."),
         [DEVICE_GAMEPAD] = N_("{follow} flies to the next planet. The sticks look around, and "
                               "{less} and {more} zoom."),
         [DEVICE_TOUCH] = N_("Tap a planet to fly to it. Drag to look around, and pinch to zoom. "
                             "More changes the speed of time.")},
    .tips = (const Tip[]){{"follow",
                           {[DEVICE_KEYBOARD] = N_("Click a planet to fly to it"),
                            [DEVICE_GAMEPAD] = N_("Press {follow} to fly to each planet in turn"),
                            [DEVICE_TOUCH] = N_("Tap a planet to fly to it")},
                           .command = BIND_FOLLOW},
                          {0}},
    .camera_offset = offsetof(OrreryView, camera),
    .create = create,
    .destroy = destroy,
    .draw = orrery_draw,
    .buttons = orrery_buttons,
    .panel = orrery_panel,
    .handle = orrery_handle,
    .counters = counters,
};
