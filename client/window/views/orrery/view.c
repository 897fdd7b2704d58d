#include "client/window/views/orrery/view.h"

#include "client/window/views/orrery/view_state.h"

#include <stdio.h>
#include <stdlib.h>

static double reach_of(const System *system) {
    double furthest = 0;
    for (uint32_t i = 0; i < system->family.count; i++) {
        double reach = orb_extent(&system->orbs[i]);
        for (uint32_t link = i; link != NO_PARENT; link = system->family.parents[link])
            reach += vec_length(system->orbs[link].orbit.arm);
        furthest = fmax(furthest, fmax(reach, 3 * system->orbs[i].radius));
    }
    return furthest;
}

static void *create(const Scene *scene) {
    Heavens *heavens = calloc(1, sizeof *heavens);
    if (!heavens) return NULL;
    const System *system = heavens->system = scene->spec;
    for (uint32_t i = 0; i < system->family.count; i++)
        globe_build(&heavens->globes[i], &system->orbs[i], system->family.names[i]);
    Model halo = {0};
    model_sphere(&halo, glms_mat4_identity(), cube_of(1));
    heavens->halo = mesh_from(&halo);
    heavens->reach = reach_of(system);
    heavens->camera = orbit_camera_make(OVERVIEW_YAW, OVERVIEW_PITCH, 3 * heavens->reach);
    heavens->camera.least_pitch = -89;
    heavens->followed = heavens->pointed_at = NO_ORB;
    heavens->shows_labels = heavens->shows_trails = true;
    heavens->trail_speed = system->parameters.time_scale;
    return heavens;
}

static void destroy(void *self) {
    Heavens *heavens = self;
    for (uint32_t i = 0; i < heavens->system->family.count; i++) globe_free(&heavens->globes[i]);
    mesh_free(&heavens->halo);
    free(heavens);
}

static size_t counters(void *self, const ViewMoment *moment, Counter *shown) {
    (void)moment;
    shown[0].name = _("Seconds");
    snprintf(shown[0].text, sizeof shown[0].text, "%.0f",
             floor(((Heavens *)self)->time / TICKS_PER_SECOND));
    return 1;
}

const View orrery_window_view = {
    .kind = "orrery",
    .heading = N_("Orbits"),
    .keys =
        N_("Click a body, or press {follow} or 0 to 9, to follow it; {overview} shows all. Drag or "
           "use the arrows to look around, and the wheel or {less} and {more} to zoom."),
    .lessons =
        (const Lesson[]){
            {"follow", {N_("Press {follow} to follow each body in turn")}, .command = BIND_FOLLOW},
            {0}},
    .camera_offset = offsetof(Heavens, camera),
    .create = create,
    .destroy = destroy,
    .compose = heavens_compose,
    .buttons = heavens_buttons,
    .panel = heavens_panel,
    .handle = heavens_handle,
    .counters = counters,
};
