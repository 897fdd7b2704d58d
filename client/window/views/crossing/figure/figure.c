#include "client/window/views/crossing/figure/figure.h"

#include "client/window/views/crossing/figure/anatomy.h"
#include "client/window/views/crossing/figure/features.h"

enum { ORANGE = 0xF08A2C, CABBAGE_LEAVES = 7, SPILT_BEANS = 9 };

static void add_cabbage_leaves(MeshBuilder *model, const Appearance *looks) {
    vec3s pale = rgb(looks->colour), deep = v3_lerp(pale, rgb(0x1F5A30), 0.5);
    for (int i = 0; i < CABBAGE_LEAVES; i++) {
        double degrees = 360.0 * (i + 0.5) / CABBAGE_LEAVES, angle = degrees * PI / 180;
        bool is_in_front = cos(angle) > 0.8;
        double height = is_in_front ? 0.2 : 0.56, out = is_in_front ? 0.42 : 0.54;
        mat4s leaf = matrix_trs(v3(-out * sin(angle), height, -out * cos(angle)),
                                v3(is_in_front ? -55 : -20, degrees, 0),
                                v3(0.4, is_in_front ? 0.3 : 0.52, 0.13));
        mesh_add_sphere(model, leaf, v3_lerp(deep, pale, i % 2 * 0.3));
        mesh_add_sphere(model, glms_mat4_mul(leaf, matrix_ts(v3(0, 0, 0), v3(0.07, 0.98, 1.15))),
                        v3_lerp(pale, rgb(IVORY), 0.4));
    }
    for (int side = -1; side <= 1; side += 2)
        mesh_add_sphere(
            model,
            matrix_trs(v3(side * 0.17, 1.05, 0.03), v3(0, 0, -side * 28), v3(0.42, 0.22, 0.47)),
            v3_lerp(pale, deep, side < 0 ? 0.25 : 0.5));
}

static void add_sack_neck(MeshBuilder *model, const Appearance *looks) {
    vec3s cloth = rgb(looks->colour), bean = rgb(0x8E3B2E);
    add_ball(model, v3(0, 0.3, 0.05), v3(0.64, 0.32, 0.54), cloth);
    mesh_add_limb(model, v3(0, 1.1, 0), v3(0, 1.32, 0), 0.33, 0.17, cloth);
    mesh_add_limb(model, v3(0, 1.3, 0), v3(0, 1.56, 0), 0.16, 0.38,
                  v3_lerp(cloth, rgb(IVORY), 0.2));
    mesh_add_ring(model, matrix_ts(v3(0, 1.31, 0), v3_splat(0.19)), 0.28, 1, rgb(0x6E4529));
    for (uint32_t i = 0; i < SPILT_BEANS; i++) {
        double across = hash_random(i, 7) - 0.5, deep = hash_random(i, 8) - 0.5;
        vec3s at = i % 3 ? v3(across * 0.5, 1.59, deep * 0.5) : v3(i * 0.15 - 0.45, 0.05, -0.62);
        mesh_add_sphere(model, matrix_trs(at, v3(0, across * 180, 0), v3(0.11, 0.065, 0.07)), bean);
    }
}

static void add_wedge(MeshBuilder *model, const Appearance *looks) {
    vec3s colour = rgb(looks->colour), rind = v3_lerp(colour, rgb(0xD9661F), 0.55);
    const vec3s low[] = {v3(-0.7, 0, -BODY_HALF), v3(0.62, 0, -BODY_HALF), v3(0.5, 0, 0.6)};
    const double heights[] = {0.74, 1.0, 1.3};
    vec3s high[COUNT_OF(low)];
    for (size_t i = 0; i < COUNT_OF(low); i++) high[i] = v3_offset(low[i], 0, heights[i], 0);
    mesh_add_facet(model, high[0], high[1], high[2], v3(0, 1, 0),
                   v3_lerp(colour, rgb(IVORY), 0.25));
    for (size_t i = 0; i < COUNT_OF(low); i++) {
        size_t next = (i + 1) % COUNT_OF(low);
        vec3s outward = v3(low[next].z - low[i].z, 0, low[i].x - low[next].x);
        mesh_add_facet(model, low[i], low[next], high[i], outward, i == 1 ? rind : colour);
        mesh_add_facet(model, low[next], high[next], high[i], outward, i == 1 ? rind : colour);
    }
}

static void add_hands_and_feet(MeshBuilder *model, const Appearance *looks) {
    vec3s shoes = v3_lerp(rgb(looks->colour), rgb(DARK), 0.78);
    for (int side = -1; side <= 1; side += 2) {
        add_ball(model, v3(side * 0.24, 0.08, -0.2), v3(0.16, 0.1, 0.199), shoes);
        add_ball(model, hand_of(looks, side), v3_splat(0.115), skin_colour(looks));
    }
}

/* Adds the shape that carries the face. For an animal, this is only the head. */
static void add_body(MeshBuilder *model, const Appearance *looks) {
    vec3s skin = skin_colour(looks);
    if (looks->shape == SHAPE_WEDGE)
        add_wedge(model, looks);
    else if (is_round(looks))
        add_ball(model, v3(0, FIGURE_MIDDLE, 0), v3_splat(0.58), skin);
    else
        add_slice(model, looks, BODY_BOTTOM, BODY_TOP, 0, skin);
    if (looks->shape == SHAPE_CONE)
        add_ball(model, v3(0, BODY_TOP - 0.04, 0), v3_splat(half_width(looks, BODY_TOP)), skin);
    if (looks->shape == SHAPE_CABBAGE) add_cabbage_leaves(model, looks);
    if (looks->shape == SHAPE_SACK) add_sack_neck(model, looks);
    if (looks->shape == SHAPE_BIRD)
        mesh_add_sphere(model,
                        matrix_trs(v3(-0.12, 0.52, -0.62), v3(-12, 28, 0), v3(0.27, 0.14, 0.46)),
                        rgb(ORANGE));
    if (looks->shape <= SHAPE_CYLINDER) add_hands_and_feet(model, looks);
    if (is_person(looks))
        add_slice(model, looks, BODY_BOTTOM - 0.02, NECKLINE, 0.025, rgb(looks->colour));
    for (int side = -1; side <= 1 && !looks->features[FEATURE_SCOWL]; side += 2)
        add_ball(model,
                 on_front(looks, side * half_width(looks, 0.8) * 0.62, eye_height(looks) - 0.17),
                 v3(0.075, 0.045, 0.025), v3_lerp(skin, rgb(0xF0806E), 0.55));
}

static void add_beast(MeshBuilder *model, const Appearance *looks) {
    vec3s coat = rgb(looks->colour), paws = v3_lerp(coat, rgb(DARK), 0.6);
    add_ball(model, v3(0.14, 0.52, 0.12), v3(0.54, 0.31, 0.34), coat);
    for (int leg = 0; leg < 4; leg++) {
        vec3s foot = v3((leg < 2 ? -0.2 : 0.42) + leg % 2 * 0.08, 0.05, leg % 2 ? 0.28 : -0.06);
        mesh_add_limb(model, foot, v3_offset(foot, 0, 0.42, 0), 0.075, 0.11, coat);
        add_ball(model, v3_offset(foot, -0.02, 0.01, -0.02), v3(0.115, 0.075, 0.11), paws);
    }
}

static void add_bird(MeshBuilder *model, const Appearance *looks) {
    vec3s down = rgb(looks->colour), wing = v3_lerp(down, rgb(0x6B7785), 0.25);
    vec3s neck[] = {v3(-0.18, 0.52, -0.08), v3(-0.3, 0.8, -0.16), v3(-0.24, 1.1, -0.2)};
    add_ball(model, v3(0.1, 0.5, 0.05), v3(0.5, 0.32, 0.36), down);
    add_curve(model, neck, COUNT_OF(neck), 0.2, 0.11, down);
    mesh_add_limb(model, v3(0.42, 0.54, 0.05), v3(0.78, 0.82, 0.05), 0.2, 0.01, down);
    for (int side = -1; side <= 1; side += 2) {
        vec3s foot = v3(0.08 + side * 0.14, 0.03, side * 0.06);
        mesh_add_sphere(
            model,
            matrix_trs(v3(0.2, 0.55, 0.05 + side * 0.31), v3(0, 0, 16), v3(0.34, 0.18, 0.08)),
            wing);
        mesh_add_limb(model, foot, v3_offset(foot, 0, 0.25, 0), 0.035, 0.035, rgb(ORANGE));
        add_ball(model, v3_offset(foot, -0.06, 0, -0.08), v3(0.14, 0.035, 0.16), rgb(ORANGE));
    }
}

/* The eyes are centred on y = 0, so that scaling them makes a blink. */
static Mesh build_eyes(const Appearance *looks) {
    MeshBuilder model = {0};
    for (int side = -1; side <= 1; side += 2) {
        vec3s eye =
            v3_offset(on_front(looks, side * 0.185, eye_height(looks)), 0, -eye_height(looks), 0);
        add_ball(&model, eye, v3(0.115, 0.13, 0.06), rgb(0xFFFFFF));
        add_ball(&model, v3_offset(eye, -side * 0.012, 0, -0.04), v3(0.068, 0.085, 0.04),
                 rgb(DARK));
        add_ball(&model, v3_offset(eye, -0.028, 0.035, -0.075), v3_splat(0.02), rgb(0xFFFFFF));
    }
    return mesh_build(&model);
}

static vec3s grip_of(const Appearance *looks) {
    return is_animal(looks) ? v3(-0.66, 0.46, -0.3) : v3_offset(hand_of(looks, 1), 0.06, 0, -0.08);
}

static void add_lantern(MeshBuilder *model, const Appearance *looks) {
    vec3s top = v3_offset(grip_of(looks), 0, 0, -0.14);
    mesh_add_limb(model, v3_offset(top, 0, -0.1, 0), top, 0.17, 0.03, rgb(DARK));
    mesh_add_limb(model, v3_offset(top, 0, -0.36, 0), v3_offset(top, 0, -0.1, 0), 0.11, 0.13,
                  rgb(0xFFE070));
    mesh_add_limb(model, v3_offset(top, 0, -0.4, 0), v3_offset(top, 0, -0.36, 0), 0.14, 0.14,
                  rgb(DARK));
}

static void add_oar(MeshBuilder *model, const Appearance *looks) {
    vec3s grip = grip_of(looks);
    mat4s oar = matrix_trs(grip, v3(0, 0, grip.x < 0 ? 7 : -7), v3_splat(1));
    mesh_add_cone(model, glms_mat4_mul(oar, matrix_ts(v3(0, 0.12, 0), v3(0.04, 0.56, 0.04))), 1,
                  rgb(0x9A6238));
    mesh_add_rounded_box(model,
                         glms_mat4_mul(oar, matrix_ts(v3(0, 0.88, 0), v3(0.125, 0.27, 0.03))), 0.7,
                         rgb(0xE8C48A));
}

static Mesh build_body(const Appearance *looks, HeldItem held) {
    MeshBuilder model = {0};
    add_body(&model, looks);
    features_add_to_body(&model, looks);
    mat4s head = head_pose(looks);
    for (size_t i = 0; i < model.vertices.count; i++)
        model.vertices.items[i].position =
            glms_mat4_mulv3(head, model.vertices.items[i].position, 1);
    if (looks->shape == SHAPE_BEAST) add_beast(&model, looks);
    if (looks->shape == SHAPE_BIRD) add_bird(&model, looks);
    features_add_to_trunk(&model, looks);
    if (held == HOLDS_OAR) add_oar(&model, looks);
    if (held == HOLDS_LANTERN) add_lantern(&model, looks);
    return mesh_build(&model);
}

Figure figure_build(const Appearance *looks, HeldItem held) {
    MeshBuilder smile = {0}, open_mouth = {0};
    for (int i = -3; i < 3; i++)
        mesh_add_limb(&smile, on_mouth(looks, i / 3.0), on_mouth(looks, (i + 1.1) / 3.0), 0.022,
                      0.022, rgb(DARK));
    add_ball(&open_mouth, v3_offset(on_mouth(looks, 0), 0, 0.015, 0), v3(0.075, 0.085, 0.03),
             rgb(DARK));
    return (Figure){build_body(looks, held), build_eyes(looks), mesh_build(&smile),
                    mesh_build(&open_mouth), head_pose(looks),  eye_height(looks)};
}

void figure_free(Figure *figure) {
    mesh_free(&figure->body);
    mesh_free(&figure->eyes);
    mesh_free(&figure->smile);
    mesh_free(&figure->open_mouth);
}

void figure_draw(const Figure *figure, FigurePose stance, DrawList *draw_list) {
    mat4s head = glms_mat4_mul(stance.pose, figure->head);
    mat4s eyes = matrix_ts(v3(0, figure->eye_height, 0), v3(1, stance.eyes_open, 1));
    const Mesh *mouth = stance.frightened ? &figure->open_mouth : &figure->smile;
    draw_list_add(draw_list, (DrawItem){&figure->body, stance.pose, stance.glow, .gloss = 0.8});
    draw_list_add(draw_list,
                  (DrawItem){&figure->eyes, glms_mat4_mul(head, eyes), .casts_no_shadow = true});
    draw_list_add(draw_list, (DrawItem){mouth, head, .casts_no_shadow = true});
}
