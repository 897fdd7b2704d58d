/* What grows on a figure: ears, horns, whiskers, tails and the like. */
#include "client/window/views/crossing/figure/anatomy.h"

enum { FLEECE = 0xFBF8F0, MANE_TUFTS = 11, FLEECE_TUFTS = 14 };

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

/* A flat ear with a lining. `lean` is in degrees, outward from upright. */
static void add_ears(MeshBuilder *model, const Appearance *looks, double x, double y, vec3s radii,
                     double lean) {
    for (int side = -1; side <= 1; side += 2) {
        mat4s ear = matrix_trs(v3(side * x, y, -0.05), v3(0, 0, -side * lean), radii);
        mesh_add_sphere(model, ear, skin_colour(looks));
        mesh_add_sphere(model, glms_mat4_mul(ear, matrix_ts(v3(0, 0, -0.55), v3(0.62, 0.7, 0.6))),
                        rgb(PINK));
    }
}

/* The great ears and bare tail of a mouse would make one of a bear or a tiger too. */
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

FeatureBuilder *const traits[FEATURE_COUNT] = {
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

FeatureBuilder *const trunk_features[FEATURE_COUNT] = {
    [FEATURE_TAIL] = add_tail,
    [FEATURE_BUSHY_TAIL] = add_bushy_tail,
    [FEATURE_THIN_TAIL] = add_thin_tail,
    [FEATURE_WOOL] = add_fleece,
};
