#include "client/window/views/crossing/figure.h"

enum { DARK = 0x2B2A35, IVORY = 0xFFF6DF, GILT = 0xEDB53A };

static const double HALF = 0.52, BOTTOM = FIGURE_MIDDLE - 0.52, TOP = FIGURE_MIDDLE + 0.52;

/* Half the body's width at a height. */
static double girth(const Looks *looks, double y) {
    double from_middle = y - FIGURE_MIDDLE;
    if (looks->shape == SHAPE_SPHERE) return sqrt(fmax(0.58 * 0.58 - from_middle * from_middle, 0));
    if (looks->shape == SHAPE_CONE) return 0.42 - from_middle * 0.42;
    return looks->shape == SHAPE_CUBE ? HALF : HALF - 0.03;
}

/* The point of the body's front that lies at an x and a height. */
static vec3s on_front(const Looks *looks, double x, double y) {
    double radius = girth(looks, y);
    return v3(x, y, looks->shape == SHAPE_CUBE ? -HALF : -sqrt(fmax(radius * radius - x * x, 0)));
}

static double eye_height(const Looks *looks) {
    return looks->features[FEATURE_COLLAR] ? 0.9 : looks->shape == SHAPE_CONE ? 0.7 : 0.82;
}

/* The body between two heights, made larger by `proud`. A sphere's slice is only roughly round. */
static void add_slice(Model *model, const Looks *looks, double low, double high, double proud,
                      vec3s colour) {
    double lower = girth(looks, low) + proud, upper = girth(looks, high) + proud;
    mat4s pose = placed(v3(0, (low + high) / 2, 0), v3(lower, (high - low) / 2, lower));
    if (looks->shape == SHAPE_CUBE)
        model_rounded_box(model, pose, 0.2, colour);
    else
        model_cone(model, pose, upper / lower, colour);
}

static void add_body(Model *model, const Looks *looks) {
    vec3s skin = rgb(looks->colour), shoes = blend(skin, rgb(DARK), 0.78);
    if (looks->shape == SHAPE_SPHERE)
        model_sphere(model, placed(v3(0, FIGURE_MIDDLE, 0), cube_of(0.58)), skin);
    else
        add_slice(model, looks, BOTTOM, TOP, 0, skin);
    if (looks->shape == SHAPE_CONE)
        model_sphere(model, placed(v3(0, TOP, 0), cube_of(girth(looks, TOP))), skin);
    for (int side = -1; side <= 1; side += 2) {
        model_sphere(model, placed(v3(side * 0.24, 0.08, -0.2), v3(0.16, 0.1, 0.199)), shoes);
        model_sphere(model,
                     placed(v3(side * (girth(looks, 0.46) + 0.05), 0.46, -0.14), cube_of(0.115)),
                     skin);
        vec3s cheek = on_front(looks, side * girth(looks, 0.8) * 0.62, eye_height(looks) - 0.17);
        if (!looks->features[FEATURE_SCOWL])
            model_sphere(model, placed(cheek, v3(0.075, 0.045, 0.025)),
                         blend(skin, rgb(0xF0806E), 0.55));
    }
}

static void add_hat(Model *model, const Looks *looks) {
    double width = looks->shape == SHAPE_CONE ? 0.26 : 0.36;
    model_rounded_box(model, placed(v3(0, TOP + 0.12, 0), v3(width, 0.15, width)), 0.3, rgb(DARK));
    for (int turn = 45; turn < 180; turn += 90)
        model_sphere(model,
                     posed(v3(0, TOP + 0.26, 0), v3(0, turn, 0), v3(width * 1.1, 0.14, 0.04)),
                     rgb(DARK));
    model_sphere(model, placed(v3(0, TOP + 0.43, 0), cube_of(0.085)), rgb(0x7C4A86));
}

static void add_halo(Model *model, const Looks *looks) {
    double height = TOP + (looks->features[FEATURE_HAT] ? 0.68 : 0.32);
    model_ring(model, posed(v3(0, height, 0), v3(-12, 0, 0), cube_of(0.33)), 0.13, 1, rgb(GILT));
}

static void add_collar(Model *model, const Looks *looks) {
    add_slice(model, looks, BOTTOM - 0.02, 0.56, 0.035, rgb(DARK));
    model_box(model, placed(on_front(looks, 0, 0.505), v3(0.085, 0.055, 0.055)), rgb(0xFFFFFF));
}

static void add_cross(Model *model, const Looks *looks) {
    vec3s middle = on_front(looks, 0, 0.31);
    model_box(model, placed(moved(middle, 0, -0.02, 0), v3(0.026, 0.115, 0.07)), rgb(GILT));
    model_box(model, placed(moved(middle, 0, 0.02, 0), v3(0.085, 0.026, 0.07)), rgb(GILT));
}

/* A tapering line through points, with its joints rounded. */
static void add_curve(Model *model, const vec3s *points, size_t count, double first, double last,
                      vec3s colour) {
    double step = (last - first) / (double)(count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        double radius = first + step * (double)i;
        model_sphere(model, placed(points[i], cube_of(radius)), colour);
        model_limb(model, points[i], points[i + 1], radius, radius + step, colour);
    }
}

static void add_horns(Model *model, const Looks *looks) {
    double root = fmin(girth(looks, 1.08), 0.3);
    for (int side = -1; side <= 1; side += 2) {
        vec3s points[] = {v3(side * root, 1.08, -0.14), v3(side * (root + 0.15), 1.26, -0.16),
                          v3(side * (root + 0.18), 1.43, -0.17),
                          v3(side * (root + 0.1), 1.6, -0.17)};
        add_curve(model, points, COUNT_OF(points), 0.135, 0.005, rgb(IVORY));
    }
}

static void add_tail(Model *model, const Looks *looks) {
    vec3s colour = blend(rgb(looks->colour), rgb(DARK), 0.3);
    vec3s points[] = {v3(0.2, 0.32, 0.35), v3(0.5, 0.2, 0.45), v3(0.7, 0.24, 0.36),
                      v3(0.78, 0.4, 0.28), v3(0.8, 0.54, 0.24)};
    add_curve(model, points, COUNT_OF(points), 0.06, 0.035, colour);
    model_cone(model, posed(v3(0.82, 0.65, 0.24), v3(0, 0, -14), v3(0.13, 0.15, 0.05)), 0, colour);
}

static double mouth_height(const Looks *looks) {
    return eye_height(looks) - (looks->features[FEATURE_COLLAR] ? 0.235 : 0.31);
}

static vec3s on_mouth(const Looks *looks, double across) {
    double width = looks->features[FEATURE_FANGS] ? 0.23 : 0.11;
    return on_front(looks, across * width, mouth_height(looks) + across * across * width * 0.45);
}

static void add_fangs(Model *model, const Looks *looks) {
    for (int side = -1; side <= 1; side += 2) {
        vec3s root = moved(on_mouth(looks, side * 0.5), 0, -0.01, -0.012);
        model_limb(model, root, moved(root, 0, -0.13, 0.005), 0.045, 0.004, rgb(0xFFFFFF));
    }
}

static void add_scowl(Model *model, const Looks *looks) {
    double eyes = eye_height(looks);
    for (int side = -1; side <= 1; side += 2)
        model_limb(model, moved(on_front(looks, side * 0.06, eyes + 0.06), 0, 0, -0.05),
                   moved(on_front(looks, side * 0.33, eyes + 0.19), 0, 0, -0.09), 0.04, 0.032,
                   rgb(DARK));
}

/* Around a height of 0, so that a blink is a change of scale. */
static Mesh build_eyes(const Looks *looks) {
    Model model = {0};
    for (int side = -1; side <= 1; side += 2) {
        vec3s eye =
            moved(on_front(looks, side * 0.185, eye_height(looks)), 0, -eye_height(looks), 0);
        model_sphere(&model, placed(eye, v3(0.115, 0.13, 0.06)), rgb(0xFFFFFF));
        model_sphere(&model, placed(moved(eye, -side * 0.012, 0, -0.04), v3(0.068, 0.085, 0.04)),
                     rgb(DARK));
        model_sphere(&model, placed(moved(eye, -0.028, 0.035, -0.075), cube_of(0.02)),
                     rgb(0xFFFFFF));
    }
    return mesh_from(&model);
}

Figure figure_build(const Looks *looks) {
    static void (*const add_feature[FEATURE_COUNT])(Model *, const Looks *) = {
        [FEATURE_HAT] = add_hat,     [FEATURE_HALO] = add_halo,   [FEATURE_COLLAR] = add_collar,
        [FEATURE_CROSS] = add_cross, [FEATURE_HORNS] = add_horns, [FEATURE_TAIL] = add_tail,
        [FEATURE_FANGS] = add_fangs, [FEATURE_SCOWL] = add_scowl,
    };
    Model body = {0}, smile = {0}, gasp = {0};
    add_body(&body, looks);
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (looks->features[i] && add_feature[i]) add_feature[i](&body, looks);
    for (int i = -3; i < 3; i++)
        model_limb(&smile, on_mouth(looks, i / 3.0), on_mouth(looks, (i + 1.1) / 3.0), 0.022, 0.022,
                   rgb(DARK));
    model_sphere(&gasp, placed(moved(on_mouth(looks, 0), 0, 0.015, 0), v3(0.075, 0.085, 0.03)),
                 rgb(DARK));
    return (Figure){mesh_from(&body), build_eyes(looks), mesh_from(&smile), mesh_from(&gasp),
                    eye_height(looks)};
}

void figure_free(Figure *figure) {
    mesh_free(&figure->body);
    mesh_free(&figure->eyes);
    mesh_free(&figure->smile);
    mesh_free(&figure->gasp);
}

void figure_compose(const Figure *figure, Bearing bearing, Stage *stage) {
    mat4s eyes = placed(v3(0, figure->eye_height, 0), v3(1, bearing.eyes_open, 1));
    const Mesh *mouth = bearing.frightened ? &figure->gasp : &figure->smile;
    stage_add(stage, (Prop){&figure->body, bearing.pose, bearing.glow, .gloss = 0.8});
    stage_add(stage,
              (Prop){&figure->eyes, glms_mat4_mul(bearing.pose, eyes), .casts_no_shadow = true});
    stage_add(stage, (Prop){mouth, bearing.pose, .casts_no_shadow = true});
}
