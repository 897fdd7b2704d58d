/* What is worn below the hat. */
#include "client/window/views/crossing/figure/anatomy.h"

enum { DENIM = 0x41699E, RED = 0xD2463A, LEATHER = 0x5A3A26, BEADS = 4 };

static void add_patch(MeshBuilder *model, const Appearance *looks, double x, double y, vec3s radii,
                      uint32_t colour) {
    mesh_add_box(model, matrix_ts(on_front(looks, x, y), radii), rgb(colour));
}

static void add_collar(MeshBuilder *model, const Appearance *looks) {
    add_slice(model, looks, BODY_BOTTOM - 0.02, 0.56, 0.035, rgb(DARK));
    add_patch(model, looks, 0, 0.505, v3(0.085, 0.055, 0.055), 0xFFFFFF);
}

static void add_cross(MeshBuilder *model, const Appearance *looks) {
    add_patch(model, looks, 0, 0.29, v3(0.026, 0.115, 0.07), GILT);
    add_patch(model, looks, 0, 0.33, v3(0.085, 0.026, 0.07), GILT);
}

static void add_glasses(MeshBuilder *model, const Appearance *looks) {
    for (int side = -1; side <= 1; side += 2) {
        vec3s lens = v3_offset(on_front(looks, side * 0.185, eye_height(looks)), 0, 0, -0.08);
        mesh_add_ring(model, matrix_trs(lens, v3(90, 0, 0), v3_splat(0.165)), 0.14, 1,
                      rgb(LEATHER));
    }
}

static void add_mask(MeshBuilder *model, const Appearance *looks) {
    double eyes = eye_height(looks), radius = half_width(looks, BODY_TOP) + 0.02;
    add_slice(model, looks, eyes - 0.13, eyes + 0.15, 0.012, rgb(DARK));
    if (is_person(looks))
        add_ball(model, v3(0, BODY_TOP, 0), v3(radius, 0.25, radius), rgb(0x45434F));
}

static void add_stripes(MeshBuilder *model, const Appearance *looks) {
    /* Little of an animal shows below its head, so its brow is striped too. */
    for (int stripe = -1; looks->shape == SHAPE_BEAST && stripe <= 1; stripe++)
        add_ball(model, on_front(looks, stripe * 0.17, 1.06), v3(0.045, 0.15, 0.07), rgb(DARK));
    for (int stripe = 0; stripe < 3; stripe++)
        add_slice(model, looks, 0.14 + stripe * 0.16, 0.22 + stripe * 0.16, 0.04, rgb(DARK));
}

static void add_tie(MeshBuilder *model, const Appearance *looks) {
    vec3s knot = v3_offset(on_front(looks, 0, 0.5), 0, 0, -0.05);
    add_ball(model, knot, v3_splat(0.06), rgb(RED));
    add_ball(model, v3_offset(on_front(looks, 0, 0.33), 0, 0, -0.04), v3(0.08, 0.17, 0.04),
             rgb(RED));
    for (int side = -1; side <= 1; side += 2)
        mesh_add_limb(model, knot, v3_offset(on_front(looks, side * 0.2, 0.53), 0, 0, -0.03), 0.03,
                      0.06, rgb(0xFFFFFF));
}

static void add_necklace(MeshBuilder *model, const Appearance *looks) {
    for (int bead = -BEADS; bead <= BEADS; bead++) {
        double across = (double)bead / BEADS;
        add_ball(
            model,
            v3_offset(on_front(looks, across * 0.34, 0.4 + 0.13 * across * across), 0, 0, -0.035),
            v3_splat(0.046), rgb(IVORY));
    }
}

static void add_dungarees(MeshBuilder *model, const Appearance *looks) {
    add_slice(model, looks, BODY_BOTTOM - 0.03, 0.36, 0.045, rgb(DENIM));
    for (int side = -1; side <= 1; side += 2) {
        add_patch(model, looks, side * 0.22, 0.45, v3(0.055, 0.11, 0.06), DENIM);
        add_ball(model, v3_offset(on_front(looks, side * 0.22, 0.35), 0, 0, -0.06), v3_splat(0.045),
                 rgb(GILT));
    }
}

static void add_belt(MeshBuilder *model, const Appearance *looks) {
    add_slice(model, looks, 0.24, 0.34, 0.045, rgb(LEATHER));
    add_patch(model, looks, 0, 0.29, v3(0.085, 0.07, 0.065), GILT);
}

static void add_scarf(MeshBuilder *model, const Appearance *looks) {
    double top =
        fmin(on_mouth(looks, 0).y - (looks->features[FEATURE_FANGS] ? 0.14 : 0.07), NECKLINE);
    add_slice(model, looks, top - 0.12, top, 0.07, rgb(IVORY));
    add_patch(model, looks, 0.22, top - 0.17, v3(0.075, 0.14, 0.1), IVORY);
}

static void add_cane(MeshBuilder *model, const Appearance *looks) {
    vec3s hand = v3_offset(hand_of(looks, -1), -0.07, 0, -0.08);
    vec3s points[] = {v3_offset(hand, 0, -0.46, 0), v3_offset(hand, 0, 0.2, 0),
                      v3_offset(hand, -0.06, 0.3, 0), v3_offset(hand, -0.16, 0.3, 0),
                      v3_offset(hand, -0.21, 0.18, 0)};
    add_curve(model, points, COUNT_OF(points), 0.04, 0.04, rgb(0xA8703C));
}

FeatureBuilder *const clothes[FEATURE_COUNT] = {
    [FEATURE_COLLAR] = add_collar,     [FEATURE_CROSS] = add_cross,
    [FEATURE_GLASSES] = add_glasses,   [FEATURE_MASK] = add_mask,
    [FEATURE_STRIPES] = add_stripes,   [FEATURE_TIE] = add_tie,
    [FEATURE_NECKLACE] = add_necklace, [FEATURE_DUNGAREES] = add_dungarees,
    [FEATURE_BELT] = add_belt,         [FEATURE_SCARF] = add_scarf,
    [FEATURE_CANE] = add_cane,
};
