#include "client/window/views/arena/walker_models.h"

#include "common/math/scalar.h"

/* In metres, as they are built. Each part's origin is the joint that it turns on. */
static const double HEIGHT = 1.8, HIP = 0.72, SHOULDER = 1.22, NECK = 1.52;

#define CREAM rgb(0xFFFBF0)
#define DARK rgb(0x2B3944)

static BodyPart part_from(MeshBuilder *tinted, MeshBuilder *trim) {
    return (BodyPart){mesh_build(tinted), mesh_build(trim)};
}

WalkerModels walker_models_build(void) {
    WalkerModels people;
    MeshBuilder tinted = {0}, trim = {0};
    mesh_add_rounded_box(&tinted, matrix_ts(v3(0, 0.3, 0), v3(0.28, 0.33, 0.2)), 0.55, v3_splat(1));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.04, 0), v3(0.275, 0.09, 0.2)), 0.55, DARK);
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.34, -0.24), v3(0.19, 0.21, 0.1)), 0.45, CREAM);
    people.trunk = part_from(&tinted, &trim);

    mesh_add_sphere(&tinted, matrix_ts(v3(0, 0.03, 0), v3(0.26, 0.25, 0.26)), v3_splat(1));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.03, 0.15), v3(0.19, 0.12, 0.13)), 0.6, DARK);
    for (int side = -1; side <= 1; side += 2) {
        mesh_add_sphere(&trim, matrix_ts(v3(side * 0.075, 0.04, 0.27), v3(0.035, 0.05, 0.025)),
                        rgb(0xC9FBFF));
        mesh_add_sphere(&trim, matrix_ts(v3(side * 0.25, 0.02, 0), v3(0.045, 0.09, 0.09)), CREAM);
    }
    people.head = part_from(&tinted, &trim);

    mesh_add_sphere(&tinted, matrix_ts(v3_splat(0), v3_splat(0.1)), v3_splat(0.85));
    mesh_add_limb(&tinted, v3_splat(0), v3(0, -0.44, 0), 0.09, 0.07, v3_splat(0.85));
    mesh_add_sphere(&trim, matrix_ts(v3(0, -0.48, 0), v3_splat(0.09)), CREAM);
    people.arm = part_from(&tinted, &trim);

    mesh_add_limb(&tinted, v3_splat(0), v3(0, 0.12 - HIP, 0), 0.125, 0.09, v3_splat(0.68));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.08 - HIP, 0.05), v3(0.11, 0.08, 0.18)), 0.6,
                         DARK);
    people.leg = part_from(&tinted, &trim);
    return people;
}

void walker_models_free(WalkerModels *people) {
    BodyPart *parts[] = {&people->trunk, &people->head, &people->arm, &people->leg};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        mesh_free(&parts[i]->tinted);
        mesh_free(&parts[i]->trim);
    }
}

static void add_part(const BodyPart *part, const WalkerPose *posture, vec3s joint, vec3s turn,
                     DrawList *draw_list) {
    double tall = posture->height / HEIGHT, wide = fmin(tall, 1.1);
    mat4s pose =
        glms_mat4_mul(matrix_trs(posture->foot, v3(0, posture->yaw, 0), v3(wide, tall, wide)),
                      matrix_trs(joint, turn, v3_splat(1)));
    DrawItem item = {&part->trim, pose, .gloss = 0.5, .emission = 0.12,
                     .is_shadow_only = posture->is_unseen};
    draw_list_add(draw_list, item);
    item.mesh = &part->tinted;
    item.tint = posture->colour;
    draw_list_add(draw_list, item);
}

void walker_draw(const WalkerModels *people, WalkerPose posture, DrawList *draw_list) {
    double leap = posture.leap, swing = posture.swing * (1 - leap);
    double ahead = swing * sqrt(1 - posture.sideways * posture.sideways);
    add_part(&people->trunk, &posture, v3(0, HIP, 0), v3(0, -7 * ahead, 0), draw_list);
    add_part(&people->head, &posture, v3(0, NECK, 0), v3(0.6 * posture.pitch, 0, 0), draw_list);
    for (int side = -1; side <= 1; side += 2) {
        add_part(&people->leg, &posture, v3(side * 0.14, HIP, 0),
                 v3(side * 42 * ahead + leap * (side * 32 - 12), 0,
                    side * (20 * swing * posture.sideways + 6 * leap)),
                 draw_list);
        add_part(&people->arm, &posture, v3(side * 0.34, SHOULDER, 0),
                 v3(-side * 38 * ahead, 0, side * lerp(7, 115, leap)), draw_list);
    }
}
