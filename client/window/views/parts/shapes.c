#include "client/window/views/parts/shapes.h"

Shapes shapes_build(void) {
    Shapes shapes;
    Model model = {0};
    mat4s whole = glms_mat4_identity();
    vec3s white = cube_of(1);
    model_sphere(&model, whole, white);
    shapes.sphere = mesh_from(&model);
    model_box(&model, whole, white);
    shapes.box = mesh_from(&model);
    model_rounded_box(&model, whole, 0.16, white);
    shapes.rounded_box = mesh_from(&model);
    model_cone(&model, whole, 1, white);
    shapes.cylinder = mesh_from(&model);
    model_cone(&model, whole, 0, white);
    shapes.cone = mesh_from(&model);
    model_ring(&model, placed(cube_of(0), cube_of(1 / 1.08)), 0.08, 1, white);
    shapes.ring = mesh_from(&model);
    return shapes;
}

void shapes_free(Shapes *shapes) {
    mesh_free(&shapes->sphere);
    mesh_free(&shapes->box);
    mesh_free(&shapes->rounded_box);
    mesh_free(&shapes->cylinder);
    mesh_free(&shapes->cone);
    mesh_free(&shapes->ring);
}
