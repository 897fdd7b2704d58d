#include "client/window/views/orrery/view.h"

#include "client/window/views/orrery/view_state.h"

#include <stdio.h>
#include <stdlib.h>

static double reach_of(const OrrerySpec *system) {
    double furthest = 0;
    for (uint32_t i = 0; i < system->family.count; i++) {
        double reach = orb_extent(&system->bodies[i]);
        for (uint32_t link = i; link != NO_PARENT; link = system->family.parents[link])
            reach += vec_length(system->bodies[link].orbit.arm);
        furthest = fmax(furthest, fmax(reach, 3 * system->bodies[i].radius));
    }
    return furthest;
}

static void *create(const Scene *scene) {
    OrreryView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const OrrerySpec *system = view->system = scene->spec;
    for (uint32_t i = 0; i < system->family.count; i++)
        globe_build(&view->globes[i], &system->bodies[i], system->family.names[i]);
    MeshBuilder halo = {0};
    mesh_add_sphere(&halo, glms_mat4_identity(), v3_splat(1));
    view->halo = mesh_build(&halo);
    view->reach = reach_of(system);
    view->camera = orbit_camera_make(OVERVIEW_YAW, OVERVIEW_PITCH, 3 * view->reach);
    view->camera.min_pitch = -89;
    view->followed = view->pointed_at = NO_ORB;
    view->shows_labels = view->shows_trails = true;
    view->trail_speed = system->parameters.time_scale;
    return view;
}

static void destroy(void *self) {
    OrreryView *view = self;
    for (uint32_t i = 0; i < view->system->family.count; i++) globe_free(&view->globes[i]);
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
    .keys =
        N_("Click a body, or press {follow} or 0 to 9, to follow it; {overview} shows all. Drag or "
           "use the arrows to look around, and the wheel or {less} and {more} to zoom."),
    .tips =
        (const Tip[]){
            {"follow", {N_("Press {follow} to follow each body in turn")}, .command = BIND_FOLLOW},
            {0}},
    .camera_offset = offsetof(OrreryView, camera),
    .create = create,
    .destroy = destroy,
    .draw = orrery_view_draw,
    .buttons = orrery_view_buttons,
    .panel = orrery_view_panel,
    .handle = orrery_view_handle,
    .counters = counters,
};
