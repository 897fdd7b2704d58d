#include "client/window/views/crossing/figure/features.h"

enum { NAVY = 0x24365E, RED = 0xD2463A, DENIM = 0x41699E, LEATHER = 0x5A3A26, FLEECE = 0xFBF8F0 };
enum { CROWN_POINTS = 6, BEADS = 4, MANE_TUFTS = 11, FLEECE_TUFTS = 14 };

typedef void FeatureBuilder(MeshBuilder *model, const Appearance *looks);

static double brim_height(const Appearance *looks) {
    return is_round(looks) ? 1.1 : BODY_TOP;
}

static double hat_radius(const Appearance *looks) {
    return looks->shape == SHAPE_CONE ? 0.32 : is_round(looks) ? 0.41 : 0.47;
}

/* Adds an upright, tapered cylinder. Heights are from the brim, and radii are in hat radii. */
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

static FeatureBuilder *const headgear[FEATURE_COUNT] = {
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
    /* Little of an animal shows below its head, so its forehead is striped too. */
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

static FeatureBuilder *const clothes[FEATURE_COUNT] = {
    [FEATURE_COLLAR] = add_collar,     [FEATURE_CROSS] = add_cross,
    [FEATURE_GLASSES] = add_glasses,   [FEATURE_MASK] = add_mask,
    [FEATURE_STRIPES] = add_stripes,   [FEATURE_TIE] = add_tie,
    [FEATURE_NECKLACE] = add_necklace, [FEATURE_DUNGAREES] = add_dungarees,
    [FEATURE_BELT] = add_belt,         [FEATURE_SCARF] = add_scarf,
    [FEATURE_CANE] = add_cane,
};

static void add_horns(MeshBuilder *model, const Appearance *looks) {
    double root = fmin(half_width(looks, 1.08), 0.3), tall = is_animal(looks) ? 1.4 : 1;
    for (int side = -1; side <= 1; side += 2) {
        vec3s points[] = {v3(side * root, 1.08, -0.14),
                          v3(side * (root + 0.15 / tall), 1.08 + 0.18 * tall, -0.16),
                          v3(side * (root + 0.18), 1.08 + 0.35 * tall, -0.17),
                          v3(side * (root + 0.1 + (tall - 1) * 0.7), 1.08 + 0.52 * tall, -0.17)};
        add_curve(model, points, COUNT_OF(points), 0.135, 0.005,
                  rgb(is_animal(looks) ? 0xA58458 : IVORY));
    }
}

static void add_fangs(MeshBuilder *model, const Appearance *looks) {
    for (int side = -1; side <= 1; side += 2) {
        vec3s root = v3_offset(on_mouth(looks, side * 0.5), 0, -0.01, -0.012);
        double size = is_animal(looks) ? 1.4 : 1;
        mesh_add_limb(model, root, v3_offset(root, 0, -0.13 * size, 0.005), 0.045 * size, 0.004,
                      rgb(0xFFFFFF));
    }
}

static void add_scowl(MeshBuilder *model, const Appearance *looks) {
    double eyes = eye_height(looks);
    for (int side = -1; side <= 1; side += 2)
        mesh_add_limb(model, v3_offset(on_front(looks, side * 0.06, eyes + 0.06), 0, 0, -0.05),
                      v3_offset(on_front(looks, side * 0.33, eyes + 0.19), 0, 0, -0.09), 0.04,
                      0.032, rgb(DARK));
}

static void add_beard(MeshBuilder *model, const Appearance *looks) {
    vec3s chin = v3_offset(on_mouth(looks, 0), 0, -0.07, 0.02);
    if (is_animal(looks)) {
        mesh_add_limb(model, v3_offset(chin, 0, 0, 0.08), v3_offset(chin, 0, -0.46, -0.04), 0.14,
                      0.01, hair_colour(looks));
        return;
    }
    add_ball(model, v3_offset(chin, 0, -0.09, 0), v3(0.25, 0.15, 0.11), hair_colour(looks));
    for (int side = -1; side <= 1; side += 2)
        add_ball(model, on_front(looks, side * 0.26, chin.y + 0.02), v3(0.13, 0.14, 0.08),
                 hair_colour(looks));
}

static void add_moustache(MeshBuilder *model, const Appearance *looks) {
    for (int side = -1; side <= 1; side += 2)
        mesh_add_sphere(model,
                        matrix_trs(v3_offset(on_mouth(looks, 0), side * 0.11, 0.065, -0.02),
                                   v3(0, 0, -side * 14), v3(0.135, 0.048, 0.05)),
                        hair_colour(looks));
}

/* Adds two flat ears with pink linings. `lean` is in degrees outward from upright. */
static void add_ears(MeshBuilder *model, const Appearance *looks, double x, double y, vec3s radii,
                     double lean) {
    for (int side = -1; side <= 1; side += 2) {
        mat4s ear = matrix_trs(v3(side * x, y, -0.05), v3(0, 0, -side * lean), radii);
        mesh_add_sphere(model, ear, skin_colour(looks));
        mesh_add_sphere(model, glms_mat4_mul(ear, matrix_ts(v3(0, 0, -0.55), v3(0.62, 0.7, 0.6))),
                        rgb(PINK));
    }
}

/* Only small animals get large ears and a pink tail, or a bear would look like a mouse. */
static bool is_mouse(const Appearance *looks) {
    return looks->features[FEATURE_ROUND_EARS] && looks->size_percent < 70;
}

static void add_round_ears(MeshBuilder *model, const Appearance *looks) {
    if (is_mouse(looks))
        add_ears(model, looks, 0.5, 1.24, v3(0.36, 0.36, 0.09), 0);
    else
        add_ears(model, looks, 0.44, 1.17, v3(0.19, 0.19, 0.09), 0);
}

static void add_long_ears(MeshBuilder *model, const Appearance *looks) {
    add_ears(model, looks, 0.26, 1.55, v3(0.16, 0.5, 0.09), 10);
}

static void add_floppy_ears(MeshBuilder *model, const Appearance *looks) {
    add_ears(model, looks, half_width(looks, 0.9) + 0.2, 0.86, v3(0.14, 0.3, 0.09), 112);
}

static void add_pointed_ears(MeshBuilder *model, const Appearance *looks) {
    for (int side = -1; side <= 1; side += 2) {
        mat4s ear =
            matrix_trs(v3(side * 0.38, 1.3, -0.06), v3(0, 0, -side * 18), v3(0.26, 0.32, 0.14));
        mesh_add_cone(model, ear, 0, v3_lerp(skin_colour(looks), rgb(DARK), 0.2));
        mesh_add_cone(model, glms_mat4_mul(ear, matrix_ts(v3(0, -0.1, -0.5), v3(0.58, 0.7, 0.6))),
                      0, rgb(PINK));
    }
}

static void add_snout(MeshBuilder *model, const Appearance *looks) {
    vec3s root = on_front(looks, 0, eye_height(looks) - 0.31);
    add_ball(model, root, v3(0.27, 0.2, 0.38), v3_lerp(skin_colour(looks), rgb(0xFFFFFF), 0.62));
    add_ball(model, v3_offset(root, 0, 0.07, -0.35), v3(0.105, 0.075, 0.07), rgb(DARK));
}

static void add_whiskers(MeshBuilder *model, const Appearance *looks) {
    vec3s nose = on_front(looks, 0, eye_height(looks) - 0.19);
    bool is_dark = glms_vec3_max(skin_colour(looks)) < 0.55F;
    add_ball(model, nose, v3(0.085, 0.065, 0.08), rgb(PINK));
    for (int side = -1; side <= 1; side += 2)
        for (int hair = -1; hair <= 1; hair++)
            mesh_add_limb(model, v3_offset(nose, side * 0.2, hair * 0.03 - 0.04, -0.01),
                          v3_offset(nose, side * 0.76, hair * 0.15 - 0.04, -0.02), 0.018, 0.012,
                          rgb(is_dark ? IVORY : DARK));
}

static void add_forelock(MeshBuilder *model, const Appearance *looks) {
    for (int tuft = -1; tuft <= 1; tuft++)
        add_ball(model,
                 v3(tuft * 0.27, BODY_TOP + (tuft ? -0.03 : 0.06),
                    looks->shape == SHAPE_CUBE ? -0.3 : -0.16),
                 v3_splat(0.25), rgb(FLEECE));
}

static void add_mane(MeshBuilder *model, const Appearance *looks) {
    for (int i = 0; i < MANE_TUFTS; i++) {
        double angle = 2 * PI * i / MANE_TUFTS;
        add_ball(model, v3(0.56 * sin(angle), 0.72 + 0.56 * cos(angle), 0.05), v3_splat(0.24),
                 v3_lerp(rgb(looks->colour), rgb(0x7A3A16), 0.65));
    }
}

static void add_comb(MeshBuilder *model, const Appearance *looks) {
    for (int i = -1; i <= 1; i++)
        add_ball(model, v3(i * 0.2, BODY_TOP + (i ? 0.12 : 0.22), -0.05), v3(0.14, 0.26, 0.09),
                 rgb(0xD8342A));
    add_ball(model, v3_offset(on_mouth(looks, 0), 0, -0.22, -0.06), v3(0.1, 0.18, 0.08),
             rgb(0xD8342A));
}

static void add_leaves(MeshBuilder *model, const Appearance *looks) {
    double root = BODY_TOP + (looks->shape == SHAPE_CONE ? 0.15 : 0);
    for (int i = -1; i <= 1; i++)
        mesh_add_sphere(model,
                        matrix_trs(v3(i * 0.19, root + (i ? 0.2 : 0.28), 0), v3(0, 0, -i * 35),
                                   v3(0.11, 0.32, 0.06)),
                        rgb(LEAF));
}

static void add_holes(MeshBuilder *model, const Appearance *looks) {
    static const double holes[][3] = {{-0.46, 0.2, 0.12},
                                      {0.38, 0.17, 0.1},
                                      {0.45, 0.76, 0.11},
                                      {-0.5, 0.58, 0.07},
                                      {-0.16, 0.11, 0.06}};
    double across = looks->shape == SHAPE_WEDGE ? 1 : 0.7;
    for (size_t i = 0; i < COUNT_OF(holes); i++)
        add_ball(model, on_front(looks, holes[i][0] * across, holes[i][1] + (1 - across) * 0.4),
                 v3(holes[i][2], holes[i][2], 0.02),
                 v3_lerp(rgb(looks->colour), rgb(0x8A4A12), 0.5));
}

static void add_tail(MeshBuilder *model, const Appearance *looks) {
    vec3s colour = v3_lerp(rgb(looks->colour), rgb(DARK), 0.3);
    vec3s points[] = {v3(0.2, 0.32, 0.35), v3(0.5, 0.2, 0.45), v3(0.7, 0.24, 0.36),
                      v3(0.78, 0.4, 0.28), v3(0.8, 0.54, 0.24)};
    add_curve(model, points, COUNT_OF(points), 0.06, 0.035, colour);
    mesh_add_cone(model, matrix_trs(v3(0.82, 0.65, 0.24), v3(0, 0, -14), v3(0.13, 0.15, 0.05)), 0,
                  colour);
}

static void add_bushy_tail(MeshBuilder *model, const Appearance *looks) {
    mat4s tail = matrix_trs(v3(0.68, 0.84, 0.2), v3(0, 0, -16), v3(0.17, 0.36, 0.17));
    mesh_add_sphere(model, tail, rgb(looks->colour));
    mesh_add_cone(model, glms_mat4_mul(tail, matrix_ts(v3(0, 0.95, 0), v3(0.84, 0.4, 0.84))), 0,
                  rgb(IVORY));
}

static void add_thin_tail(MeshBuilder *model, const Appearance *looks) {
    vec3s points[] = {v3(0.45, 0.5, 0.2), v3(0.76, 0.62, 0.2), v3(0.8, 0.86, 0.2),
                      v3(0.68, 1.06, 0.2), v3(0.78, 1.24, 0.2)};
    add_curve(model, points, COUNT_OF(points), 0.065, 0.04,
              is_mouse(looks) ? rgb(PINK) : rgb(looks->colour));
}

static void add_fleece(MeshBuilder *model, const Appearance *looks) {
    for (int i = 0; is_animal(looks) && i < FLEECE_TUFTS; i++) {
        double along = (i + 0.5) / FLEECE_TUFTS * 2 - 1, out = 0.22 * sqrt(1 - along * along * 0.8);
        add_ball(model, v3(0.2 + along * 0.4, 0.58 + out * cos(i * 2.4), 0.12 + out * sin(i * 2.4)),
                 v3_splat(0.199), rgb(FLEECE));
    }
}

static FeatureBuilder *const traits[FEATURE_COUNT] = {
    [FEATURE_HORNS] = add_horns,
    [FEATURE_FANGS] = add_fangs,
    [FEATURE_SCOWL] = add_scowl,
    [FEATURE_BEARD] = add_beard,
    [FEATURE_MOUSTACHE] = add_moustache,
    [FEATURE_POINTED_EARS] = add_pointed_ears,
    [FEATURE_ROUND_EARS] = add_round_ears,
    [FEATURE_LONG_EARS] = add_long_ears,
    [FEATURE_FLOPPY_EARS] = add_floppy_ears,
    [FEATURE_SNOUT] = add_snout,
    [FEATURE_WHISKERS] = add_whiskers,
    [FEATURE_WOOL] = add_forelock,
    [FEATURE_MANE] = add_mane,
    [FEATURE_COMB] = add_comb,
    [FEATURE_LEAVES] = add_leaves,
    [FEATURE_HOLES] = add_holes,
};

static FeatureBuilder *const trunk_features[FEATURE_COUNT] = {
    [FEATURE_TAIL] = add_tail,
    [FEATURE_BUSHY_TAIL] = add_bushy_tail,
    [FEATURE_THIN_TAIL] = add_thin_tail,
    [FEATURE_WOOL] = add_fleece,
};

static void add_features(MeshBuilder *model, const Appearance *looks,
                         FeatureBuilder *const *builders) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (looks->features[i] && builders[i]) builders[i](model, looks);
}

void features_add_to_body(MeshBuilder *model, const Appearance *looks) {
    add_features(model, looks, headgear);
    add_features(model, looks, clothes);
    add_features(model, looks, traits);
}

void features_add_to_trunk(MeshBuilder *model, const Appearance *looks) {
    add_features(model, looks, trunk_features);
}
