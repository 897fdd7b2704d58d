/* Hats and hair. */
#include "client/window/views/crossing/figure/anatomy.h"

enum { NAVY = 0x24365E, RED = 0xD2463A, CROWN_POINTS = 6 };

/* Where a hat's brim lies, and how wide its crown is. */
static double brim_height(const Appearance *looks) {
    return is_round(looks) ? 1.1 : BODY_TOP;
}

static double hat_radius(const Appearance *looks) {
    return looks->shape == SHAPE_CONE ? 0.32 : is_round(looks) ? 0.41 : 0.47;
}

/* An upright drum, measured from the brim and in widths of the hat. */
static void add_hat_band(MeshBuilder *model, const Appearance *looks, double low, double high,
                         double lower, double upper, uint32_t colour) {
    double base = brim_height(looks), radius = hat_radius(looks);
    mesh_add_limb(model, v3(0, base + low, 0), v3(0, base + high, 0), lower * radius,
                  upper * radius, rgb(colour));
}

static void add_peak(MeshBuilder *model, const Appearance *looks, vec3s colour) {
    double radius = hat_radius(looks);
    mesh_add_sphere(model,
                    matrix_trs(v3(0, brim_height(looks) + 0.04, -radius * 1.05), v3(10, 0, 0),
                               v3(radius * 0.9, 0.04, 0.3)),
                    colour);
}

static void add_hat(MeshBuilder *model, const Appearance *looks) {
    double width = looks->shape == SHAPE_CONE ? 0.26 : 0.36;
    mesh_add_rounded_box(model, matrix_ts(v3(0, BODY_TOP + 0.12, 0), v3(width, 0.15, width)), 0.3,
                         rgb(DARK));
    for (int turn = 45; turn < 180; turn += 90)
        mesh_add_sphere(
            model,
            matrix_trs(v3(0, BODY_TOP + 0.26, 0), v3(0, turn, 0), v3(width * 1.1, 0.14, 0.04)),
            rgb(DARK));
    add_ball(model, v3(0, BODY_TOP + 0.43, 0), v3_splat(0.085), rgb(0x7C4A86));
}

static void add_halo(MeshBuilder *model, const Appearance *looks) {
    double height = BODY_TOP + (looks->features[FEATURE_HAT] ? 0.68 : 0.32);
    mesh_add_ring(model, matrix_trs(v3(0, height, 0), v3(-12, 0, 0), v3_splat(0.33)), 0.13, 1,
                  rgb(GILT));
}

static void add_straw_hat(MeshBuilder *model, const Appearance *looks) {
    add_hat_band(model, looks, 0, 0.07, 1.5, 0.9, 0xEBCB72);
    add_hat_band(model, looks, 0.05, 0.15, 0.84, 0.8, RED);
    add_hat_band(model, looks, 0.05, 0.34, 0.8, 0.62, 0xEBCB72);
}

static void add_top_hat(MeshBuilder *model, const Appearance *looks) {
    add_hat_band(model, looks, 0, 0.05, 1.2, 1.2, DARK);
    add_hat_band(model, looks, 0.05, 0.15, 0.74, 0.75, looks->colour);
    add_hat_band(model, looks, 0, 0.48, 0.68, 0.78, DARK);
}

static void add_cap(MeshBuilder *model, const Appearance *looks) {
    vec3s cloth = v3_lerp(rgb(looks->colour), rgb(DARK), 0.25);
    double radius = hat_radius(looks) * 1.06, base = brim_height(looks) + 0.04;
    add_ball(model, v3(0, base, 0), v3(radius, 0.3, radius), cloth);
    add_ball(model, v3(0, base + 0.3, 0), v3_splat(0.06), rgb(IVORY));
    add_peak(model, looks, rgb(RED));
}

static void add_police_cap(MeshBuilder *model, const Appearance *looks) {
    add_hat_band(model, looks, 0, 0.13, 1.05, 1.05, 0xF4F4F4);
    add_hat_band(model, looks, 0.13, 0.33, 1.04, 1.3, NAVY);
    add_peak(model, looks, rgb(DARK));
    add_ball(model, v3(0, brim_height(looks) + 0.2, -hat_radius(looks) * 1.16),
             v3(0.1, 0.115, 0.05), rgb(GILT));
}

static void add_helmet(MeshBuilder *model, const Appearance *looks) {
    double radius = hat_radius(looks) * 1.14;
    add_ball(model, v3(0, brim_height(looks) + 0.03, 0.02), v3(radius, 0.36, radius),
             rgb(0x5C6B3F));
    add_hat_band(model, looks, -0.07, 0.04, 1.36, 1.12, 0x4D5A35);
}

static void add_crown(MeshBuilder *model, const Appearance *looks) {
    add_hat_band(model, looks, 0, 0.2, 0.8, 0.86, GILT);
    for (int i = 0; i < CROWN_POINTS; i++) {
        double angle = 2 * PI * i / CROWN_POINTS, radius = hat_radius(looks) * 0.7;
        vec3s root = v3(radius * sin(angle), brim_height(looks) + 0.18, radius * cos(angle));
        vec3s tip = v3(root.x * 1.3, root.y + 0.24, root.z * 1.3);
        mesh_add_limb(model, root, tip, 0.11, 0.01, rgb(GILT));
        add_ball(model, tip, v3_splat(0.045), rgb(RED));
    }
}

static void add_hair(MeshBuilder *model, const Appearance *looks) {
    vec3s colour = hair_colour(looks);
    if (is_round(looks)) {
        add_ball(model, v3(0, FIGURE_MIDDLE + 0.17, 0.1), v3(0.6, 0.52, 0.57), colour);
        return;
    }
    double radius = half_width(looks, BODY_TOP) + 0.04;
    add_slice(model, looks, 1.06, BODY_TOP + 0.02, 0.035, colour);
    add_ball(model, v3(0, BODY_TOP, 0),
             v3(radius, looks->shape == SHAPE_CONE ? 0.27 : 0.14, radius), colour);
    add_ball(model, on_front(looks, -radius * 0.3, 1.13), v3(radius * 0.6, 0.1, 0.1), colour);
}

static void add_long_hair(MeshBuilder *model, const Appearance *looks) {
    add_hair(model, looks);
    for (int side = -1; side <= 1; side += 2)
        mesh_add_sphere(model,
                        matrix_trs(v3(side * (half_width(looks, 0.9) + 0.04), 0.87, 0.04),
                                   v3(0, 0, side * 14), v3(0.15, 0.42, 0.3)),
                        hair_colour(looks));
}

static void add_pigtails(MeshBuilder *model, const Appearance *looks) {
    add_hair(model, looks);
    for (int side = -1; side <= 1; side += 2) {
        vec3s root = v3(side * (half_width(looks, 1.1) + 0.07), 1.14, 0);
        add_ball(model, root, v3_splat(0.085), rgb(RED));
        mesh_add_sphere(model,
                        matrix_trs(v3_offset(root, side * 0.18, -0.16, 0), v3(0, 0, side * 35),
                                   v3(0.13, 0.26, 0.13)),
                        hair_colour(looks));
    }
}

static void add_bun(MeshBuilder *model, const Appearance *looks) {
    add_hair(model, looks);
    add_ball(model, v3(0, BODY_TOP + 0.34, 0.06), v3_splat(0.21), hair_colour(looks));
}

static void add_bow(MeshBuilder *model, const Appearance *looks) {
    vec3s knot = v3(0.08, BODY_TOP + (looks->shape == SHAPE_CONE ? 0.28 : 0.17), -0.14);
    add_ball(model, knot, v3_splat(0.075), rgb(RED));
    for (int side = -1; side <= 1; side += 2)
        mesh_add_limb(model, v3_offset(knot, side * 0.26, 0.05 - side * 0.05, 0), knot, 0.15, 0.02,
                      rgb(RED));
}

FeatureBuilder *const headgear[FEATURE_COUNT] = {
    [FEATURE_HAT] = add_hat,
    [FEATURE_HALO] = add_halo,
    [FEATURE_STRAW_HAT] = add_straw_hat,
    [FEATURE_TOP_HAT] = add_top_hat,
    [FEATURE_CAP] = add_cap,
    [FEATURE_POLICE_CAP] = add_police_cap,
    [FEATURE_HELMET] = add_helmet,
    [FEATURE_CROWN] = add_crown,
    [FEATURE_HAIR] = add_hair,
    [FEATURE_LONG_HAIR] = add_long_hair,
    [FEATURE_PIGTAILS] = add_pigtails,
    [FEATURE_BUN] = add_bun,
    [FEATURE_BOW] = add_bow,
};
