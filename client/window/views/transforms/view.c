#include "client/window/views/transforms/view.h"

#include "client/window/views/transforms/node_models.h"
#include "client/window/views/transforms/view_state.h"

#include <stdlib.h>

static void *create(const Scene *scene) {
    TransformsView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->hierarchy = scene->spec;
    for (uint32_t node = 0; node < view->hierarchy->family.count; node++)
        view->models[node] = node_model_build(&view->hierarchy->nodes[node]);
    double edge = transform_parts[PART_POSITION].most;
    view->lawn = lawn_build((Bounds){v3_splat(-edge), v3_splat(edge)}, true);
    view->camera = orbit_camera_make(-38, 21, 12);
    view->pointed_at = NO_NODE;
    return view;
}

static void destroy(void *self) {
    TransformsView *view = self;
    for (uint32_t node = 0; node < view->hierarchy->family.count; node++)
        mesh_free(&view->models[node]);
    lawn_free(&view->lawn);
    free(view);
}

const View transforms_window_view = {
    .kind = "transforms",
    .heading = N_("Transforms"),
    .keys =
        N_("Click a node, or press {node}, to choose it. {move}, {turn} and {scale} pick move, "
           "turn or scale; X, Y and Z add to it, and with Shift take away. Drag to look around."),
    .tips = (const Tip[]){{"transform",
                           {N_("Change the parent with a slider, and watch its child"),
                            N_("RB reaches the sliders, and the cross moves them")},
                           .action = MSG_TRANSFORM},
                          {0}},
    .camera_offset = offsetof(TransformsView, camera),
    .create = create,
    .destroy = destroy,
    .draw = transforms_view_draw,
    .buttons = transforms_view_buttons,
    .panel = transforms_view_panel,
    .handle = transforms_view_handle,
};
