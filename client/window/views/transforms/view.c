#include "client/window/views/transforms/view.h"

#include "client/window/views/transforms/draw.h"
#include "client/window/views/transforms/input.h"
#include "client/window/views/transforms/models.h"
#include "client/window/views/transforms/panel.h"

#include <stdlib.h>

static void *create(const Scene *scene) {
    TransformsView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->spec = scene->spec;
    for (uint32_t node = 0; node < view->spec->links.count; node++)
        view->models[node] = node_model_build(&view->spec->nodes[node]);
    double edge = transform_parts[PART_POSITION].max;
    view->lawn = lawn_build((Bounds){v3_splat(-edge), v3_splat(edge)}, true);
    view->camera = orbit_camera_make(-38, 21, 12);
    view->pointed_at = NO_NODE;
    return view;
}

static void destroy(void *self) {
    TransformsView *view = self;
    for (uint32_t node = 0; node < view->spec->links.count; node++) mesh_free(&view->models[node]);
    lawn_free(&view->lawn);
    free(view);
}

const View transforms_window_view = {
    .kind = "transforms",
    .heading = N_("Move, turn and scale"),
    .controls =
        {[DEVICE_KEYBOARD] =
             N_("Click a shape, or press {node}, to choose it. Choose Move, Turn or Scale, and "
                "drag a slider. X, Y and Z change it by one step, and with Shift they go back. "
                "Drag the scene to look around."),
         [DEVICE_GAMEPAD] = N_("{node} chooses the next shape. RB goes to the buttons and the "
                               "sliders, and the cross moves a slider. The sticks look around."),
         [DEVICE_TOUCH] = N_("Tap a shape to choose it. Tap Move, Turn or Scale, and drag a "
                             "slider. Drag the scene to look around, and pinch to zoom.")},
    .tips =
        (const Tip[]){{"transform",
                       {[DEVICE_KEYBOARD] = N_("Click Move, Turn or Scale, then drag a slider"),
                        [DEVICE_GAMEPAD] = N_("{node} chooses a shape, and RB goes to its sliders"),
                        [DEVICE_TOUCH] = N_("Tap Move, Turn or Scale, then drag a slider")},
                       .action = MSG_TRANSFORM},
                      {0}},
    .camera_offset = offsetof(TransformsView, camera),
    .create = create,
    .destroy = destroy,
    .draw = transforms_draw,
    .buttons = transforms_buttons,
    .panel = transforms_panel,
    .handle = transforms_handle,
};
