#include "client/window/views/base/shapes.h"

/* A corner of the three by three patches that make one of a cube's six faces. */
static Vertex bevelled_corner(int face, int column, int row) {
    const float flat = 0.88F, stops[] = {-1, -flat, flat, 1};
    vec3s on_cube;
    on_cube.raw[face % 3] = face < 3 ? 1 : -1;
    on_cube.raw[(face + 1) % 3] = stops[column];
    on_cube.raw[(face + 2) % 3] = stops[row];
    vec3s core = glms_vec3_clamp(on_cube, -flat, flat);
    vec3s normal = glms_vec3_normalize(glms_vec3_sub(on_cube, core));
    return (Vertex){glms_vec3_muladds(normal, 1 - flat, core), normal, v3_splat(1)};
}

/* Unlike mesh_add_rounded_box, which is plump, it has faces that are lit as flat. */
static void add_bevelled_box(MeshBuilder *model) {
    for (int face = 0; face < 6; face++) {
        for (int patch = 0; patch < 9; patch++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = bevelled_corner(face, patch % 3 + i % 2, patch / 3 + i / 2);
            mesh_add_triangle(model, corners[0], corners[1], corners[2]);
            mesh_add_triangle(model, corners[2], corners[1], corners[3]);
        }
    }
}

Shapes shapes_build(void) {
    Shapes shapes;
    MeshBuilder model = {0};
    mat4s whole = glms_mat4_identity();
    vec3s white = v3_splat(1);
    mesh_add_sphere(&model, whole, white);
    shapes.sphere = mesh_build(&model);
    mesh_add_box(&model, whole, white);
    shapes.box = mesh_build(&model);
    add_bevelled_box(&model);
    shapes.rounded_box = mesh_build(&model);
    mesh_add_cone(&model, whole, 1, white);
    shapes.cylinder = mesh_build(&model);
    mesh_add_cone(&model, whole, 0, white);
    shapes.cone = mesh_build(&model);
    mesh_add_ring(&model, matrix_ts(v3_splat(0), v3_splat(1 / 1.08)), 0.08, 1, white);
    shapes.ring = mesh_build(&model);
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
