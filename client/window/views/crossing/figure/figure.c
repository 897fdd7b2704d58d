#include "client/window/views/crossing/figure/figure.h"

#include "client/window/views/crossing/figure/anatomy.h"

/* Around a height of 0, so that a blink is a change of scale. */
static Mesh build_eyes(const Appearance *looks) {
    MeshBuilder model = {0};
    for (int side = -1; side <= 1; side += 2) {
        vec3s eye =
            v3_offset(on_front(looks, side * 0.185, eye_height(looks)), 0, -eye_height(looks), 0);
        mesh_add_sphere(&model, matrix_ts(eye, v3(0.115, 0.13, 0.06)), rgb(0xFFFFFF));
        mesh_add_sphere(&model,
                        matrix_ts(v3_offset(eye, -side * 0.012, 0, -0.04), v3(0.068, 0.085, 0.04)),
                        rgb(DARK));
        mesh_add_sphere(&model, matrix_ts(v3_offset(eye, -0.028, 0.035, -0.075), v3_splat(0.02)),
                        rgb(0xFFFFFF));
    }
    return mesh_build(&model);
}

static void add_features(MeshBuilder *model, const Appearance *looks,
                         FeatureBuilder *const *builders) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (looks->features[i] && builders[i]) builders[i](model, looks);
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
    add_features(&model, looks, headgear);
    add_features(&model, looks, clothes);
    add_features(&model, looks, traits);
    mat4s head = head_pose(looks);
    for (size_t i = 0; i < model.vertices.count; i++)
        model.vertices.items[i].position =
            glms_mat4_mulv3(head, model.vertices.items[i].position, 1);
    add_trunk(&model, looks);
    add_features(&model, looks, trunk_features);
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
