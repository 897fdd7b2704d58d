#include "client/window/views/arena/walker_models.h"

#include "common/math/scalar.h"

/* In metres, as they are built. Each part's origin is the joint that it turns on. */
static const double HEIGHT = 1.8, HIP = 0.72, SHOULDER = 1.22, NECK = 1.52;

#define CREAM rgb(0xFFFBF0)
#define DARK rgb(0x2B3944)

static BodyPart part_from(Model *coat, Model *trim) {
    return (BodyPart){mesh_from(coat), mesh_from(trim)};
}

People people_build(void) {
    People people;
    Model coat = {0}, trim = {0};
    model_rounded_box(&coat, placed(v3(0, 0.3, 0), v3(0.28, 0.33, 0.2)), 0.55, cube_of(1));
    model_rounded_box(&trim, placed(v3(0, 0.04, 0), v3(0.275, 0.09, 0.2)), 0.55, DARK);
    model_rounded_box(&trim, placed(v3(0, 0.34, -0.24), v3(0.19, 0.21, 0.1)), 0.45, CREAM);
    people.trunk = part_from(&coat, &trim);

    model_sphere(&coat, placed(v3(0, 0.03, 0), v3(0.26, 0.25, 0.26)), cube_of(1));
    model_rounded_box(&trim, placed(v3(0, 0.03, 0.15), v3(0.19, 0.12, 0.13)), 0.6, DARK);
    for (int side = -1; side <= 1; side += 2) {
        model_sphere(&trim, placed(v3(side * 0.075, 0.04, 0.27), v3(0.035, 0.05, 0.025)),
                     rgb(0xC9FBFF));
        model_sphere(&trim, placed(v3(side * 0.25, 0.02, 0), v3(0.045, 0.09, 0.09)), CREAM);
    }
    people.head = part_from(&coat, &trim);

    model_sphere(&coat, placed(cube_of(0), cube_of(0.1)), cube_of(0.85));
    model_limb(&coat, cube_of(0), v3(0, -0.44, 0), 0.09, 0.07, cube_of(0.85));
    model_sphere(&trim, placed(v3(0, -0.48, 0), cube_of(0.09)), CREAM);
    people.arm = part_from(&coat, &trim);

    model_limb(&coat, cube_of(0), v3(0, 0.12 - HIP, 0), 0.125, 0.09, cube_of(0.68));
    model_rounded_box(&trim, placed(v3(0, 0.08 - HIP, 0.05), v3(0.11, 0.08, 0.18)), 0.6, DARK);
    people.leg = part_from(&coat, &trim);
    return people;
}

void people_free(People *people) {
    BodyPart *parts[] = {&people->trunk, &people->head, &people->arm, &people->leg};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        mesh_free(&parts[i]->coat);
        mesh_free(&parts[i]->trim);
    }
}

static void add_part(const BodyPart *part, const Posture *posture, vec3s joint, vec3s turn,
                     Stage *stage) {
    double tall = posture->height / HEIGHT, wide = fmin(tall, 1.1);
    mat4s pose = glms_mat4_mul(posed(posture->foot, v3(0, posture->yaw, 0), v3(wide, tall, wide)),
                               posed(joint, turn, cube_of(1)));
    Prop prop = {&part->trim, pose, .gloss = 0.5, .self_lit = 0.12,
                 .is_unseen = posture->is_unseen};
    stage_add(stage, prop);
    prop.mesh = &part->coat;
    prop.tint = posture->colour;
    stage_add(stage, prop);
}

void person_compose(const People *people, Posture posture, Stage *stage) {
    double leap = posture.leap, swing = posture.swing * (1 - leap);
    double ahead = swing * sqrt(1 - posture.sideways * posture.sideways);
    add_part(&people->trunk, &posture, v3(0, HIP, 0), v3(0, -7 * ahead, 0), stage);
    add_part(&people->head, &posture, v3(0, NECK, 0), v3(0.6 * posture.pitch, 0, 0), stage);
    for (int side = -1; side <= 1; side += 2) {
        add_part(&people->leg, &posture, v3(side * 0.14, HIP, 0),
                 v3(side * 42 * ahead + leap * (side * 32 - 12), 0,
                    side * (20 * swing * posture.sideways + 6 * leap)),
                 stage);
        add_part(&people->arm, &posture, v3(side * 0.34, SHOULDER, 0),
                 v3(-side * 38 * ahead, 0, side * lerp(7, 115, leap)), stage);
    }
}
