#include "client/window/views/arena/world/actor_models.h"

#include "client/window/views/arena/world/decals.h"
#include "common/math/scalar.h"

enum { PLAYER_ROWS = 12, LOOSE_ROWS = 8 };

#define CREAM rgb(0xFFFBF0)
#define DARK rgb(0x23303A)
#define AMBER rgb(0xF7B03A)

/* Adds one quad of a sphere that has `rows` rows from pole to pole, and twice as many columns. */
static void add_patch(MeshBuilder *model, int rows, int row, int column, vec3s colour) {
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        int across = (column + i % 2) % (2 * rows), below = row + i / 2;
        double around = PI * across / rows, down = PI * below / rows;
        vec3s at = v3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
        corners[i] = (Vertex){at, at, colour};
    }
    mesh_add_quad(model, corners);
}

/* The sphere is a beach ball, whose stripes show rotation about any axis. */
static void add_sphere(MeshBuilder *tinted, MeshBuilder *trim) {
    for (int row = 0; row < PLAYER_ROWS; row++) {
        for (int column = 0; column < 2 * PLAYER_ROWS; column++) {
            bool is_cap = row == 0 || row == PLAYER_ROWS - 1;
            bool is_pale = is_cap || column % 8 < 2;
            add_patch(is_pale ? trim : tinted, PLAYER_ROWS, row, column,
                      is_pale ? CREAM : v3_splat(1));
        }
    }
}

/* A loose ball is chequered, so that it is never mistaken for a player. */
static void add_loose_ball(MeshBuilder *model) {
    const int quarter = LOOSE_ROWS / 2;
    for (int row = 0; row < LOOSE_ROWS; row++)
        for (int column = 0; column < 2 * LOOSE_ROWS; column++)
            add_patch(model, LOOSE_ROWS, row, column,
                      v3_splat((row / quarter + column / quarter) % 2 ? 0.55 : 1));
}

/* The mover with momentum is a penguin, because it slides. */
static void add_penguin(MeshBuilder *tinted, MeshBuilder *trim, MeshBuilder *foot) {
    mesh_add_sphere(tinted, matrix_ts(v3(0, 0.55, 0), v3(0.45, 0.53, 0.44)), v3_splat(1));
    mesh_add_sphere(trim, matrix_ts(v3(0, 0.43, 0.15), v3(0.33, 0.35, 0.33)), CREAM);
    mesh_add_limb(trim, v3(0, 0.72, 0.34), v3(0, 0.7, 0.64), 0.11, 0.01, AMBER);
    mesh_add_limb(tinted, v3(0, 0.25, -0.28), v3(0, 0.14, -0.6), 0.17, 0.02, v3_splat(0.75));
    for (int side = -1; side <= 1; side += 2) {
        mesh_add_sphere(trim, matrix_ts(v3(side * 0.15, 0.87, 0.26), v3_splat(0.115)), CREAM);
        mesh_add_sphere(trim, matrix_ts(v3(side * 0.15, 0.9, 0.335), v3_splat(0.06)), DARK);
        mesh_add_limb(tinted, v3(side * 0.36, 0.62, 0), v3(side * 0.6, 0.33, -0.1), 0.13, 0.04,
                      v3_splat(0.75));
    }
    mesh_add_sphere(foot, matrix_ts(v3(0, 0.05, 0.22), v3(0.13, 0.05, 0.19)), AMBER);
}

/* The instant mover is a robot, because it starts and stops at once. */
static void add_robot(MeshBuilder *tinted, MeshBuilder *trim, MeshBuilder *foot) {
    mesh_add_rounded_box(tinted, matrix_ts(v3(0, 0.38, 0), v3(0.3, 0.22, 0.26)), 0.4,
                         v3_splat(0.78));
    mesh_add_rounded_box(tinted, matrix_ts(v3(0, 0.8, 0), v3(0.39, 0.26, 0.34)), 0.35, v3_splat(1));
    mesh_add_rounded_box(trim, matrix_ts(v3(0, 0.85, 0.25), v3(0.31, 0.17, 0.13)), 0.4, DARK);
    mesh_add_limb(trim, v3(0, 1.02, -0.12), v3(0, 1.26, -0.16), 0.025, 0.025, DARK);
    mesh_add_sphere(trim, matrix_ts(v3(0, 1.28, -0.16), v3_splat(0.07)), CREAM);
    for (int side = -1; side <= 1; side += 2) {
        mesh_add_sphere(trim, matrix_ts(v3(side * 0.14, 0.88, 0.36), v3(0.07, 0.09, 0.05)),
                        rgb(0xC9FBFF));
        mesh_add_limb(trim, v3(side * 0.3, 0.5, 0), v3(side * 0.46, 0.3, 0.08), 0.07, 0.09, CREAM);
    }
    mesh_add_box(foot, matrix_ts(v3(0, 0.08, 0.05), v3(0.11, 0.08, 0.18)), DARK);
}

/* Walkers. */

/* These heights are in metres. Each body part's origin is the joint that it rotates about. */
static const double HEIGHT = 1.8, HIP = 0.72, SHOULDER = 1.22, NECK = 1.52;

#define SLATE rgb(0x2B3944)

static BodyPart part_from(MeshBuilder *tinted, MeshBuilder *trim) {
    return (BodyPart){mesh_build(tinted), mesh_build(trim)};
}

static void build_walker(ActorModels *models) {
    MeshBuilder tinted = {0}, trim = {0};
    mesh_add_rounded_box(&tinted, matrix_ts(v3(0, 0.3, 0), v3(0.28, 0.33, 0.2)), 0.55, v3_splat(1));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.04, 0), v3(0.275, 0.09, 0.2)), 0.55, SLATE);
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.34, -0.24), v3(0.19, 0.21, 0.1)), 0.45, CREAM);
    models->trunk = part_from(&tinted, &trim);

    mesh_add_sphere(&tinted, matrix_ts(v3(0, 0.03, 0), v3(0.26, 0.25, 0.26)), v3_splat(1));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.03, 0.15), v3(0.19, 0.12, 0.13)), 0.6, SLATE);
    for (int side = -1; side <= 1; side += 2) {
        mesh_add_sphere(&trim, matrix_ts(v3(side * 0.075, 0.04, 0.27), v3(0.035, 0.05, 0.025)),
                        rgb(0xC9FBFF));
        mesh_add_sphere(&trim, matrix_ts(v3(side * 0.25, 0.02, 0), v3(0.045, 0.09, 0.09)), CREAM);
    }
    models->head = part_from(&tinted, &trim);

    mesh_add_sphere(&tinted, matrix_ts(v3_splat(0), v3_splat(0.1)), v3_splat(0.85));
    mesh_add_limb(&tinted, v3_splat(0), v3(0, -0.44, 0), 0.09, 0.07, v3_splat(0.85));
    mesh_add_sphere(&trim, matrix_ts(v3(0, -0.48, 0), v3_splat(0.09)), CREAM);
    models->arm = part_from(&tinted, &trim);

    mesh_add_limb(&tinted, v3_splat(0), v3(0, 0.12 - HIP, 0), 0.125, 0.09, v3_splat(0.68));
    mesh_add_rounded_box(&trim, matrix_ts(v3(0, 0.08 - HIP, 0.05), v3(0.11, 0.08, 0.18)), 0.6,
                         SLATE);
    models->leg = part_from(&tinted, &trim);
}

static void add_part(const BodyPart *part, const WalkerPose *walker, vec3s joint, vec3s turn,
                     DrawList *list) {
    double tall = walker->height / HEIGHT, wide = fmin(tall, 1.1);
    mat4s pose =
        glms_mat4_mul(matrix_trs(walker->foot, v3(0, walker->yaw, 0), v3(wide, tall, wide)),
                      matrix_trs(joint, turn, v3_splat(1)));
    DrawItem item = {&part->trim, pose, .gloss = 0.5, .emission = 0.12,
                     .is_shadow_only = walker->is_shadow_only};
    draw_list_add(list, item);
    item.mesh = &part->tinted;
    item.tint = walker->colour;
    draw_list_add(list, item);
}

void walker_draw(const ActorModels *models, WalkerPose walker, DrawList *list) {
    double airborne = walker.airborne, swing = walker.swing * (1 - airborne);
    double ahead = swing * sqrt(1 - walker.sideways * walker.sideways);
    add_part(&models->trunk, &walker, v3(0, HIP, 0), v3(0, -7 * ahead, 0), list);
    add_part(&models->head, &walker, v3(0, NECK, 0), v3(0.6 * walker.pitch, 0, 0), list);
    for (int side = -1; side <= 1; side += 2) {
        add_part(&models->leg, &walker, v3(side * 0.14, HIP, 0),
                 v3(side * 42 * ahead + airborne * (side * 32 - 12), 0,
                    side * (20 * swing * walker.sideways + 6 * airborne)),
                 list);
        add_part(&models->arm, &walker, v3(side * 0.34, SHOULDER, 0),
                 v3(-side * 38 * ahead, 0, side * lerp(7, 115, airborne)), list);
    }
}

/* Crates. */

enum { MAX_BOARDS = 16 };

/* Heavier crates get braces, and the heaviest an iron frame. These are in kilograms. */
static const double MIN_BRACED_MASS = 2, MIN_IRON_MASS = 6;

static const double BOARD_WIDTH = 0.2, SEAM = 0.012; /* in metres */

typedef struct {
    vec3s wood, frame;
    int braces;  /* on each face */
    double beam; /* half the thickness of the frame, in metres */
} CrateStyle;

/* The pose puts y = 0 on the face. `across` and `along` are half sizes. */
static void add_face(MeshBuilder *model, mat4s pose, double across, double along,
                     const CrateStyle *style) {
    double recess = 0.6 * style->beam, x = across - recess, z = along - recess;
    int boards = (int)clamp(2 * z / BOARD_WIDTH, 1, MAX_BOARDS);
    double width = 2 * z / boards, seam = fmin(SEAM, width / 4);
    pose = matrix_raise(pose, -recess);
    for (int board = 0; board < boards; board++) {
        double from = board * width - z;
        decal_rectangle(model, pose, v3(-x, 0, from), v3(x, 0, from + seam),
                        glms_vec3_scale(style->wood, 0.62F));
        decal_rectangle(
            model, pose, v3(-x, 0, from + seam), v3(x, 0, from + width),
            glms_vec3_scale(style->wood, (float)(0.9 + 0.1 * hash_random((uint32_t)board, 7))));
    }
    x = across - 1.5 * style->beam, z = along - 1.5 * style->beam;
    for (int brace = 0; brace < style->braces; brace++) {
        vec3s half = v3(0.8 * style->beam, recess * (0.75 - 0.25 * brace), hypot(x, z));
        mat4s turned = matrix_trs(v3_splat(0), v3(0, atan2_deg(brace ? -x : x, z), 0), half);
        mesh_add_box(model, glms_mat4_mul(pose, turned), style->frame);
    }
}

static void add_frame(MeshBuilder *model, Vec3 half, const CrateStyle *style) {
    double beam = style->beam;
    Vec3 out = vec_sub(half, vec(beam, beam, beam));
    for (int corner = 0; corner < 4; corner++) {
        double a = corner % 2 ? 1 : -1, b = corner < 2 ? 1 : -1;
        mesh_add_box(model, matrix_ts(v3(a * out.x, half.y, b * out.z), v3(beam, half.y, beam)),
                     glms_vec3_scale(style->frame, 0.93F));
        mesh_add_box(model,
                     matrix_ts(v3(0, half.y + a * out.y, b * out.z), v3(out.x - beam, beam, beam)),
                     style->frame);
        mesh_add_box(model,
                     matrix_ts(v3(a * out.x, half.y + b * out.y, 0), v3(beam, beam, out.z - beam)),
                     style->frame);
    }
}

static Mesh crate_build(const Piece *crate) {
    Vec3 half = vec_scale(crate->size, 0.5);
    bool has_iron = crate->mass >= MIN_IRON_MASS;
    CrateStyle style = {rgb(crate->colour),
                        has_iron ? rgb(0x5E6B76) : glms_vec3_scale(rgb(crate->colour), 0.78F),
                        .braces = (crate->mass >= MIN_BRACED_MASS) + has_iron};
    style.beam = fmin(0.04 + 0.018 * style.braces, fmin(half.y, fmin(half.x, half.z)) / 4);
    MeshBuilder model = {0};
    add_frame(&model, half, &style);
    for (int side = 0; side < 4; side++) {
        mat4s pose = matrix_trs(v3(0, half.y, 0), v3(90, 90 * side, 0), v3_splat(1));
        add_face(&model, matrix_raise(pose, side % 2 ? half.x : half.z), side % 2 ? half.z : half.x,
                 half.y, &style);
    }
    for (int end = 0; end < 2; end++)
        add_face(
            &model,
            matrix_raise(matrix_trs(v3(0, half.y, 0), v3(180 * end, 0, 0), v3_splat(1)), half.y),
            half.x, half.z, &style);
    return mesh_build(&model);
}

void actor_models_build(ActorModels *models, const ArenaSpec *spec) {
    MeshBuilder tinted = {0}, trim = {0}, model = {0};
    if (spec->controller == CONTROLLER_SPHERE) add_sphere(&tinted, &trim);
    if (spec->controller == CONTROLLER_MOMENTUM) add_penguin(&tinted, &trim, &model);
    if (spec->controller == CONTROLLER_INSTANT) add_robot(&tinted, &trim, &model);
    models->mover = part_from(&tinted, &trim);
    models->foot = mesh_build(&model);
    build_walker(models);
    add_loose_ball(&model);
    models->loose_ball = mesh_build(&model);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i];
        if (body->is_crate) models->crates[i] = crate_build(body);
    }
    decal_ring(&model, glms_mat4_identity(), 0.66, 0.77, CIRCLE_SIDES, v3_splat(1));
    decal_ring(&model, glms_mat4_identity(), 0.77, 0.81, CIRCLE_SIDES, rgb(0x3B4D57));
    models->halo = mesh_build(&model);
}

void actor_models_free(ActorModels *models) {
    BodyPart *parts[] = {&models->mover, &models->trunk, &models->head, &models->arm, &models->leg};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        mesh_free(&parts[i]->tinted);
        mesh_free(&parts[i]->trim);
    }
    for (size_t i = 0; i < COUNT_OF(models->crates); i++) mesh_free(&models->crates[i]);
    mesh_free(&models->foot);
    mesh_free(&models->loose_ball);
    mesh_free(&models->halo);
}
