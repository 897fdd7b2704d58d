#include "client/window/views/arena/decals.h"

static void decal_triangle(MeshBuilder *model, mat4s pose, vec3s a, vec3s b, vec3s c,
                           vec3s colour) {
    mesh_add_facet(model, glms_mat4_mulv3(pose, a, 1), glms_mat4_mulv3(pose, b, 1),
                   glms_mat4_mulv3(pose, c, 1), glms_vec3(pose.col[1]), colour);
}

/* Its corners are given in order, around it. */
static void decal_quad(MeshBuilder *model, mat4s pose, const vec3s corners[4], vec3s colour) {
    decal_triangle(model, pose, corners[0], corners[1], corners[2], colour);
    decal_triangle(model, pose, corners[0], corners[2], corners[3], colour);
}

void decal_rectangle(MeshBuilder *model, mat4s pose, vec3s low, vec3s high, vec3s colour) {
    decal_quad(model, pose,
               (vec3s[]){low, v3(low.x, low.y, high.z), high, v3(high.x, low.y, low.z)}, colour);
}

/* Clockwise from +Z. */
static vec3s spoke(double turns, double length) {
    return v3(length * sin(2 * PI * turns), 0, length * cos(2 * PI * turns));
}

void decal_ring_side(MeshBuilder *model, mat4s pose, double inner, double outer, int side,
                     int sides, vec3s colour) {
    double from = (side + 0.5) / sides, to = ((side + 1) % sides + 0.5) / sides;
    decal_quad(
        model, pose,
        (vec3s[]){spoke(from, inner), spoke(from, outer), spoke(to, outer), spoke(to, inner)},
        colour);
}

void decal_ring(MeshBuilder *model, mat4s pose, double inner, double outer, int sides,
                vec3s colour) {
    for (int side = 0; side < sides; side++)
        decal_ring_side(model, pose, inner, outer, side, sides, colour);
}

void decal_line(MeshBuilder *model, mat4s pose, vec3s from, vec3s to, double width, vec3s colour) {
    vec3s aside = glms_vec3_scale_as(v3(to.z - from.z, 0, from.x - to.x), (float)width / 2);
    decal_quad(model, pose,
               (vec3s[]){glms_vec3_add(from, aside), glms_vec3_add(to, aside),
                         glms_vec3_sub(to, aside), glms_vec3_sub(from, aside)},
               colour);
    decal_ring(model, glms_translate(pose, from), 0, width / 2, 12, colour);
    decal_ring(model, glms_translate(pose, to), 0, width / 2, 12, colour);
}

void decal_star(MeshBuilder *model, mat4s pose, vec3s colour) {
    for (int point = 0; point < 5; point++)
        decal_quad(model, pose,
                   (vec3s[]){v3_splat(0), spoke((point - 0.5) / 5, 0.45), spoke(point / 5.0, 1),
                             spoke((point + 0.5) / 5, 0.45)},
                   colour);
}

void decal_tick(MeshBuilder *model, mat4s pose, vec3s colour) {
    vec3s corner = v3(-0.18, 0, -0.45);
    decal_line(model, pose, v3(-0.6, 0, 0), corner, 0.3, colour);
    decal_line(model, pose, corner, v3(0.6, 0, 0.45), 0.3, colour);
}
