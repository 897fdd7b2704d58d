#include "client/window/views/transforms/models.h"

#include "common/math/scalar.h"

enum { CREAM = 0xF6F0E0, BRICK = 0xC8552F, TEAL = 0x2A8D9E, GLASS = 0x35566B, TIMBER = 0x7A5C44 };

static void add_block(MeshBuilder *model, vec3s low, vec3s high, vec3s colour) {
    vec3s middle = v3_lerp(low, high, 0.5);
    mesh_add_box(model, matrix_ts(middle, glms_vec3_sub(high, middle)), colour);
}

/* Adds the solid between two convex outlines that have the same number of corners. */
static void add_prism(MeshBuilder *model, const vec3s *base, const vec3s *top, size_t count,
                      vec3s colour) {
    vec3s centre = v3_splat(0), rise = glms_vec3_sub(top[0], base[0]);
    for (size_t i = 0; i < count; i++)
        centre = glms_vec3_muladds(glms_vec3_add(base[i], top[i]), 0.5F / (float)count, centre);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        vec3s outward = glms_vec3_sub(v3_lerp(base[i], top[next], 0.5), centre);
        mesh_add_facet(model, base[i], base[next], top[i], outward, colour);
        mesh_add_facet(model, top[i], base[next], top[next], outward, colour);
        mesh_add_facet(model, top[0], top[i], top[next], rise, colour);
        mesh_add_facet(model, base[0], base[i], base[next], glms_vec3_negate(rise), colour);
    }
}

/* Adds a slice of the hull between two heights. The hull narrows towards the keel. */
static void add_hull_slice(MeshBuilder *model, double low, double high, double swell,
                           vec3s colour) {
    static const double deck[][2] = {{0, 0.97},      {0.4, 0.55}, {0.54, 0},   {0.48, -0.95},
                                     {-0.48, -0.95}, {-0.54, 0},  {-0.4, 0.55}};
    vec3s outlines[2][COUNT_OF(deck)];
    for (size_t level = 0; level < 2; level++) {
        double y = level ? high : low, size = swell * lerp(0.68, 1, (y + 1) / 0.6);
        for (size_t i = 0; i < COUNT_OF(deck); i++)
            outlines[level][i] = v3(deck[i][0] * size, y, deck[i][1] * size);
    }
    add_prism(model, outlines[0], outlines[1], COUNT_OF(deck), colour);
}

/* The bow is towards +Z, and the lifebelt towards +X. */
static void add_boat(MeshBuilder *model, vec3s colour) {
    add_hull_slice(model, -1, -0.8, 1, rgb(BRICK));
    add_hull_slice(model, -0.8, -0.45, 1, colour);
    add_hull_slice(model, -0.45, -0.38, 1.03, rgb(CREAM));
    add_hull_slice(model, -0.38, -0.36, 0.9, rgb(0xD2A86E));
    add_block(model, v3(-0.3, -0.37, -0.62), v3(0.3, 0.14, 0.2), rgb(CREAM));
    add_block(model, v3(-0.31, -0.12, -0.06), v3(0.31, 0.05, 0.21), rgb(GLASS));
    add_block(model, v3(-0.12, -0.36, -0.63), v3(0.12, 0.04, -0.6), rgb(TIMBER));
    add_block(model, v3(-0.36, 0.14, -0.68), v3(0.36, 0.2, 0.3), colour);
    mesh_add_limb(model, v3(0, 0.18, -0.3), v3(0, 0.66, -0.38), 0.15, 0.14, rgb(0xE9A823));
    mesh_add_limb(model, v3(0, 0.66, -0.38), v3(0, 0.78, -0.4), 0.145, 0.14, rgb(0x23343F));
    mesh_add_ring(model, matrix_trs(v3(0.33, -0.1, -0.35), v3(0, 0, 90), v3_splat(0.13)), 0.36, 1,
                  rgb(BRICK));
    mesh_add_limb(model, v3(0, -0.37, 0.62), v3(0, 0.98, 0.62), 0.025, 0.018, rgb(TIMBER));
    vec3s flag[2][3];
    for (int side = 0; side < 2; side++) {
        flag[side][0] = v3(0, 0.96, 0.61 + 0.02 * side);
        flag[side][1] = v3(0, 0.7, 0.61 + 0.02 * side);
        flag[side][2] = v3(0.45, 0.83, 0.61 + 0.02 * side);
    }
    add_prism(model, flag[0], flag[1], 3, rgb(BRICK));
}

static void add_gable(MeshBuilder *model, double half_width, double eaves, double ridge,
                      double half_depth, vec3s colour) {
    vec3s ends[2][3];
    for (int end = 0; end < 2; end++) {
        double z = end ? half_depth : -half_depth;
        ends[end][0] = v3(-half_width, eaves, z);
        ends[end][1] = v3(half_width, eaves, z);
        ends[end][2] = v3(0, ridge, z);
    }
    add_prism(model, ends[0], ends[1], 3, colour);
}

/* The door is towards -Z, where the camera starts, and the chimney towards +X. */
static void add_house(MeshBuilder *model, vec3s colour) {
    add_block(model, v3(-0.8, -1, -0.8), v3(0.8, 0.15, 0.8), colour);
    add_gable(model, 1, 0.1, 0.95, 0.92, rgb(BRICK));
    add_gable(model, 0.76, 0.16, 0.8, 0.93, colour);
    add_block(model, v3(0.4, 0.2, 0.15), v3(0.68, 1, 0.45), rgb(TIMBER));
    add_block(model, v3(-0.58, -0.99, -0.83), v3(-0.14, -0.15, -0.7), rgb(TEAL));
    add_block(model, v3(0.14, -0.58, -0.82), v3(0.58, -0.15, -0.7), rgb(GLASS));
    add_block(model, v3(0.7, -0.58, -0.5), v3(0.82, -0.15, -0.1), rgb(GLASS));
    add_block(model, v3(0.7, -0.58, 0.1), v3(0.82, -0.15, 0.5), rgb(GLASS));
    add_block(model, v3(-0.82, -0.58, -0.2), v3(-0.7, -0.15, 0.2), rgb(GLASS));
}

/* The letter is an F, which reads correctly from -Z. */
static void add_letter(MeshBuilder *model, vec3s colour) {
    add_block(model, v3(-0.65, -1, -0.22), v3(-0.2, 1, 0.22), colour);
    add_block(model, v3(-0.2, 0.58, -0.22), v3(0.7, 1, 0.22), colour);
    add_block(model, v3(-0.2, -0.2, -0.22), v3(0.4, 0.2, 0.22), colour);
}

Mesh node_model_build(const Node *node) {
    static void (*const makers[NODE_SHAPE_COUNT])(MeshBuilder *, vec3s) = {
        [NODE_BOAT] = add_boat, [NODE_HOUSE] = add_house, [NODE_LETTER] = add_letter};
    MeshBuilder model = {0};
    makers[node->shape](&model, rgb(node->colour));
    return mesh_build(&model);
}
