#include "client/window/views/crossing/figure.h"

#include "client/window/views/crossing/figure/anatomy.h"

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

static void fit(Model *model, const Looks *looks, Fitting *const *fittings) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (looks->features[i] && fittings[i]) fittings[i](model, looks);
}

static vec3s grip_of(const Looks *looks) {
    return is_animal(looks) ? v3(-0.66, 0.46, -0.3) : moved(hand_of(looks, 1), 0.06, 0, -0.08);
}

static void add_lantern(Model *model, const Looks *looks) {
    vec3s top = moved(grip_of(looks), 0, 0, -0.14);
    model_limb(model, moved(top, 0, -0.1, 0), top, 0.17, 0.03, rgb(DARK));
    model_limb(model, moved(top, 0, -0.36, 0), moved(top, 0, -0.1, 0), 0.11, 0.13, rgb(0xFFE070));
    model_limb(model, moved(top, 0, -0.4, 0), moved(top, 0, -0.36, 0), 0.14, 0.14, rgb(DARK));
}

static void add_oar(Model *model, const Looks *looks) {
    vec3s grip = grip_of(looks);
    mat4s oar = posed(grip, v3(0, 0, grip.x < 0 ? 7 : -7), cube_of(1));
    model_cone(model, glms_mat4_mul(oar, placed(v3(0, 0.12, 0), v3(0.04, 0.56, 0.04))), 1,
               rgb(0x9A6238));
    model_rounded_box(model, glms_mat4_mul(oar, placed(v3(0, 0.88, 0), v3(0.125, 0.27, 0.03))), 0.7,
                      rgb(0xE8C48A));
}

static Mesh build_body(const Looks *looks, Holding holding) {
    Model model = {0};
    add_body(&model, looks);
    fit(&model, looks, headgear);
    fit(&model, looks, clothes);
    fit(&model, looks, traits);
    mat4s head = head_pose(looks);
    for (size_t i = 0; i < model.vertices.count; i++)
        model.vertices.items[i].position =
            glms_mat4_mulv3(head, model.vertices.items[i].position, 1);
    add_trunk(&model, looks);
    fit(&model, looks, hindquarters);
    if (holding == HOLDS_OAR) add_oar(&model, looks);
    if (holding == HOLDS_LANTERN) add_lantern(&model, looks);
    return mesh_from(&model);
}

Figure figure_build(const Looks *looks, Holding holding) {
    Model smile = {0}, gasp = {0};
    for (int i = -3; i < 3; i++)
        model_limb(&smile, on_mouth(looks, i / 3.0), on_mouth(looks, (i + 1.1) / 3.0), 0.022, 0.022,
                   rgb(DARK));
    add_ball(&gasp, moved(on_mouth(looks, 0), 0, 0.015, 0), v3(0.075, 0.085, 0.03), rgb(DARK));
    return (Figure){build_body(looks, holding), build_eyes(looks), mesh_from(&smile),
                    mesh_from(&gasp),           head_pose(looks),  eye_height(looks)};
}

void figure_free(Figure *figure) {
    mesh_free(&figure->body);
    mesh_free(&figure->eyes);
    mesh_free(&figure->smile);
    mesh_free(&figure->gasp);
}

void figure_compose(const Figure *figure, Bearing bearing, Stage *stage) {
    mat4s head = glms_mat4_mul(bearing.pose, figure->head);
    mat4s eyes = placed(v3(0, figure->eye_height, 0), v3(1, bearing.eyes_open, 1));
    const Mesh *mouth = bearing.frightened ? &figure->gasp : &figure->smile;
    stage_add(stage, (Prop){&figure->body, bearing.pose, bearing.glow, .gloss = 0.8});
    stage_add(stage, (Prop){&figure->eyes, glms_mat4_mul(head, eyes), .casts_no_shadow = true});
    stage_add(stage, (Prop){mouth, head, .casts_no_shadow = true});
}
