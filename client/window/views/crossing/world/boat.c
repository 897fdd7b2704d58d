#include "client/window/views/crossing/world/boat.h"

enum { RIBS = 14 };

/* The cross-section of one side of the hull: up from the keel, over the rail, down to the floor. */
static const struct {
    double out, up;
    uint32_t colour; /* the colour of the strip from this point to the next */
} profile[] = {
    {0.55, -0.5, 0x6E4529}, {0.80, 0.12, 0x9A6238}, {0.90, 0.42, 0xAB7040},
    {0.97, 0.70, 0x2E7F8C}, {1.02, 0.92, 0xF0E6CF}, {1.05, 1.00, 0xF0E6CF},
    {0.90, 1.00, 0xC79A66}, {0.80, 0.36, 0xB58655}, {0.00, 0.36, 0},
};

static vec3s hull_point(const Layout *layout, int rib, size_t step, double side) {
    double along = sin(PI * ((double)rib / RIBS - 0.5));
    double beam = 1 - pow(fabs(along), 3.4 * layout->seats.rows),
           sheer = 1 + 0.5 / layout->seats.rows * along * along * (profile[step].up > 0.5);
    return v3(along * layout->hull.x *
                  (1 - 0.38 / layout->seats.rows * (1 - fmax(profile[step].out, 0.8))),
              profile[step].up * layout->hull.y * sheer,
              side * beam * profile[step].out * layout->hull.z);
}

static void add_side(MeshBuilder *model, const Layout *layout, double side) {
    for (int rib = 0; rib < RIBS; rib++) {
        for (size_t step = 0; step + 1 < COUNT_OF(profile); step++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = hull_point(layout, rib + i % 2, step + (size_t)i / 2, side);
            vec3s outward = v3(0, profile[step].out - profile[step + 1].out,
                               side * (profile[step + 1].up - profile[step].up));
            mesh_add_facet(model, corners[0], corners[1], corners[2], outward,
                           rgb(profile[step].colour));
            mesh_add_facet(model, corners[1], corners[2], corners[3], outward,
                           rgb(profile[step].colour));
        }
    }
}

Boat boat_build(const Layout *layout) {
    MeshBuilder hull = {0}, oar = {0};
    for (int side = -1; side <= 1; side += 2) {
        add_side(&hull, layout, side);
        vec3s stem = v3((double)side * layout->hull.x,
                        layout->hull.y * (1 + 0.5 / layout->seats.rows) + 0.12, 0);
        mesh_add_limb(&hull, v3(stem.x * 0.92, 0, 0), stem, 0.08, 0.07, rgb(0x6E4529));
        mesh_add_sphere(&hull, matrix_ts(stem, v3_splat(0.11)), rgb(0xF0E6CF));
    }
    for (uint32_t seat = 0; seat < layout->seats.count; seat++)
        mesh_add_box(&hull, matrix_ts(layout_seat(layout, seat), v3(0.24, 0.03, 0.58)),
                     rgb(0x8A5A34));
    mesh_add_limb(&oar, v3(0, 0, 0.35), v3(0, 0, -1.0), 0.04, 0.04, rgb(0xDDB982));
    mesh_add_rounded_box(&oar, matrix_ts(v3(0, 0, -1.15), v3(0.13, 0.025, 0.27)), 0.7,
                         rgb(0xDDB982));
    return (Boat){mesh_build(&hull), mesh_build(&oar)};
}

void boat_free(Boat *boat) {
    mesh_free(&boat->hull);
    mesh_free(&boat->oar);
}

void boat_draw(const Boat *boat, const Layout *layout, mat4s pose, double stroke, double glow,
               DrawList *draw_list) {
    draw_list_add(draw_list, (DrawItem){&boat->hull, pose, .glow = glow});
    double sweep = 14 + 30 * sin(2 * PI * stroke), dip = -20 + 9 * (1 - cos(2 * PI * stroke));
    for (int side = -1; side <= 1; side += 2) {
        vec3s rowlock = v3(0, layout->hull.y + 0.04, (double)side * layout->hull.z);
        mat4s oar = matrix_trs(rowlock, v3(dip, side < 0 ? sweep : 180 - sweep, 0), v3_splat(1));
        draw_list_add(draw_list, (DrawItem){&boat->oar, glms_mat4_mul(pose, oar), .glow = glow});
    }
}
