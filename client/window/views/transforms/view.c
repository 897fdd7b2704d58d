#include "client/window/views/transforms/view.h"

#include "client/window/views/transforms/node_models.h"
#include "client/window/views/transforms/view_state.h"

#include <stdlib.h>

static void *create(const Scene *scene) {
    Workshop *workshop = calloc(1, sizeof *workshop);
    if (!workshop) return NULL;
    workshop->hierarchy = scene->spec;
    for (uint32_t node = 0; node < workshop->hierarchy->family.count; node++)
        workshop->toys[node] = toy_build(&workshop->hierarchy->nodes[node]);
    double edge = aspects[ASPECT_POSITION].most;
    workshop->lawn = lawn_build((Region){cube_of(-edge), cube_of(edge)}, true);
    workshop->camera = orbit_camera_make(-38, 21, 12);
    workshop->pointed_at = NO_NODE;
    return workshop;
}

static void destroy(void *self) {
    Workshop *workshop = self;
    for (uint32_t node = 0; node < workshop->hierarchy->family.count; node++)
        mesh_free(&workshop->toys[node]);
    lawn_free(&workshop->lawn);
    free(workshop);
}

const View transforms_window_view = {
    .kind = "transforms",
    .heading = N_("Transforms"),
    .keys =
        N_("Click a node, or press {node}, to choose it. {move}, {turn} and {scale} pick move, "
           "turn or scale; X, Y and Z add to it, and with Shift take away. Drag to look around."),
    .lessons = (const Lesson[]){{"transform",
                                 {N_("Change the parent with a slider, and watch its child"),
                                  N_("RB reaches the sliders, and the cross moves them")},
                                 .action = MSG_TRANSFORM},
                                {0}},
    .camera_offset = offsetof(Workshop, camera),
    .create = create,
    .destroy = destroy,
    .compose = workshop_compose,
    .buttons = workshop_buttons,
    .panel = workshop_panel,
    .handle = workshop_handle,
};
