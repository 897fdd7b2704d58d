#include "client/window/views/crossing/figure/anatomy.h"

enum { ROUND_SLICES = 4 };

bool is_animal(const Appearance *looks) {
    return looks->shape == SHAPE_BEAST || looks->shape == SHAPE_BIRD;
}

bool is_round(const Appearance *looks) {
    return looks->shape != SHAPE_CUBE && looks->shape != SHAPE_CONE &&
           looks->shape != SHAPE_CYLINDER && looks->shape != SHAPE_WEDGE;
}

static bool is_square(const Appearance *looks) {
    return looks->shape == SHAPE_CUBE || looks->shape == SHAPE_WEDGE;
}

bool is_person(const Appearance *looks) {
    static const Feature signs[] = {
        FEATURE_STRAW_HAT, FEATURE_TOP_HAT,   FEATURE_CAP,      FEATURE_POLICE_CAP, FEATURE_HELMET,
        FEATURE_HAIR,      FEATURE_LONG_HAIR, FEATURE_PIGTAILS, FEATURE_BUN,        FEATURE_MASK};
    for (size_t i = 0; looks->shape <= SHAPE_CYLINDER && i < COUNT_OF(signs); i++)
        if (looks->features[signs[i]]) return true;
    return false;
}

/* Picks a number from the label, so that Anna looks the same in every puzzle. */
static uint32_t pick_for(const Appearance *looks, uint32_t salt, size_t count) {
    uint32_t seed = 0;
    for (const char *at = looks->label; *at; at++) seed = seed * 31 + (unsigned char)*at;
    return (uint32_t)(hash_random(seed, salt) * (double)count);
}

vec3s skin_colour(const Appearance *looks) {
    static const uint32_t tones[] = {0xF8DCC0, 0xF3CDA8, 0xE6B78E, 0xD9A67C};
    return rgb(is_person(looks) ? tones[pick_for(looks, 1, COUNT_OF(tones))] : looks->colour);
}

vec3s hair_colour(const Appearance *looks) {
    static const uint32_t tones[] = {0x5A3A26, 0x3A2E2C, 0xA8562C, 0xC9973F};
    const bool *has = looks->features;
    if (is_animal(looks)) return v3_lerp(rgb(looks->colour), rgb(0x6E4A30), 0.4);
    if (has[FEATURE_CANE] || (has[FEATURE_BUN] && has[FEATURE_GLASSES])) return rgb(0xE8E8EC);
    return rgb(tones[pick_for(looks, 2, COUNT_OF(tones))]);
}

mat4s head_pose(const Appearance *looks) {
    if (looks->shape == SHAPE_BEAST) return matrix_ts(v3(-0.24, 0.36, -0.22), v3_splat(0.76));
    if (looks->shape == SHAPE_BIRD) return matrix_ts(v3(-0.24, 0.84, -0.2), v3_splat(0.54));
    return glms_mat4_identity();
}

double half_width(const Appearance *looks, double y) {
    double from_middle = y - FIGURE_MIDDLE;
    if (is_round(looks)) return sqrt(fmax(0.58 * 0.58 - from_middle * from_middle, 0));
    if (looks->shape == SHAPE_CONE) return 0.45 - from_middle * 0.34;
    return is_square(looks) ? BODY_HALF : BODY_HALF - 0.03;
}

vec3s on_front(const Appearance *looks, double x, double y) {
    double radius = half_width(looks, y);
    return v3(x, y, is_square(looks) ? -BODY_HALF : -sqrt(fmax(radius * radius - x * x, 0)));
}

static bool is_dressed(const Appearance *looks) {
    return looks->features[FEATURE_COLLAR] || is_person(looks);
}

double eye_height(const Appearance *looks) {
    if (looks->shape == SHAPE_WEDGE) return 0.6;
    if (is_dressed(looks)) return is_person(looks) ? 0.87 : 0.9;
    return looks->shape == SHAPE_CONE ? 0.7 : 0.82;
}

vec3s on_mouth(const Appearance *looks, double across) {
    bool has_snout = looks->features[FEATURE_SNOUT];
    double width = looks->features[FEATURE_FANGS] ? (has_snout ? 0.19 : 0.23) : 0.11;
    double height = eye_height(looks) - (has_snout ? 0.42 : is_dressed(looks) ? 0.235 : 0.31);
    vec3s at = on_front(looks, across * width, height + across * across * width * 0.45);
    return v3_offset(at, 0, 0, has_snout ? -0.31 + 0.1 * across * across : 0);
}

vec3s hand_of(const Appearance *looks, int side) {
    return v3(side * (half_width(looks, 0.46) + 0.05), 0.46, -0.14);
}

void add_ball(MeshBuilder *model, vec3s at, vec3s radii, vec3s colour) {
    mesh_add_sphere(model, matrix_ts(at, radii), colour);
}

void add_slice(MeshBuilder *model, const Appearance *looks, double low, double high, double outset,
               vec3s colour) {
    int slices = is_round(looks) && high - low > 0.15 ? ROUND_SLICES : 1;
    double height = (high - low) / slices;
    for (int i = 0; i < slices; i++) {
        double from = low + i * height;
        double lower = half_width(looks, from) + outset,
               upper = half_width(looks, from + height) + outset;
        mat4s pose = matrix_ts(v3(0, from + height / 2, 0), v3(lower, height / 2, lower));
        if (is_square(looks))
            mesh_add_rounded_box(model, pose, 0.2, colour);
        else
            mesh_add_cone(model, pose, upper / lower, colour);
    }
}

void add_curve(MeshBuilder *model, const vec3s *points, size_t count, double first, double last,
               vec3s colour) {
    double step = (last - first) / (double)(count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        double radius = first + step * (double)i;
        add_ball(model, points[i], v3_splat(radius), colour);
        mesh_add_limb(model, points[i], points[i + 1], radius, radius + step, colour);
    }
}
