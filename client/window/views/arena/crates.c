#include "client/window/views/arena/crates.h"

#include "client/window/views/arena/markings.h"

enum { FACES = 6, BOARDS = 5 };

/* In kilograms. */
static const double LIGHTEST_BRACED = 2, LIGHTEST_IRONCLAD = 6;

/* How far the boards lie beneath the frame, on a cube from -1 to 1. */
static const double RECESS = 0.06;

/* Turns the top of that cube into each of its faces. */
static mat4s face_pose(int face) {
    vec3s turn = face < 4 ? v3(90, 90 * face, 0) : v3(face == 4 ? 0 : 180, 0, 0);
    return posed(cube_of(0), turn, cube_of(1));
}

static Mesh build_boards(void) {
    Model model = {0};
    double reach = 1 - RECESS, width = 2 * reach / BOARDS, seam = 0.025;
    for (int face = 0; face < FACES; face++) {
        mat4s pose = raised(face_pose(face), reach);
        for (int board = 0; board < BOARDS; board++) {
            double z = board * width - reach;
            mark_rectangle(&model, pose, v3(-reach, 0, z), v3(reach, 0, z + seam), cube_of(0.62));
            mark_rectangle(&model, pose, v3(-reach, 0, z + seam), v3(reach, 0, z + width),
                           cube_of(0.9 + 0.1 * scatter((uint32_t)face, (uint32_t)board)));
        }
    }
    return mesh_from(&model);
}

static Mesh build_frame(CrateBuild build) {
    Model model = {0};
    double half = 0.07 + 0.025 * build, out = 1 - half;
    for (int corner = 0; corner < 4; corner++) {
        double a = corner % 2 ? out : -out, b = corner / 2 ? out : -out, length = 1 - 2 * half;
        model_box(&model, placed(v3(a, 0, b), v3(half, 1, half)), cube_of(0.93));
        model_box(&model, placed(v3(0, a, b), v3(length, half, half)), cube_of(1));
        model_box(&model, placed(v3(a, b, 0), v3(half, half, length)), cube_of(1));
    }
    for (int face = 0; face < FACES; face++)
        for (unsigned brace = 0; brace < build; brace++)
            model_box(&model,
                      glms_mat4_mul(face_pose(face),
                                    posed(v3(0, 1 - RECESS, 0), v3(0, 45 + 90 * brace, 0),
                                          v3(0.09, RECESS * (0.75 - 0.25 * brace), 1.2))),
                      cube_of(1));
    return mesh_from(&model);
}

Crates crates_build(void) {
    Crates crates = {.boards = build_boards()};
    for (CrateBuild build = 0; build < BUILD_COUNT; build++)
        crates.frames[build] = build_frame(build);
    return crates;
}

void crates_free(Crates *crates) {
    mesh_free(&crates->boards);
    for (size_t i = 0; i < BUILD_COUNT; i++) mesh_free(&crates->frames[i]);
}

void crate_compose(const Crates *crates, const Piece *crate, vec3s foot, double yaw, double size,
                   Stage *stage) {
    CrateBuild build = crate->mass >= LIGHTEST_IRONCLAD ? BUILD_IRONCLAD
                       : crate->mass >= LIGHTEST_BRACED ? BUILD_BRACED
                                                        : BUILD_LIGHT;
    vec3s half = point_of(vec_scale(crate->size, size / 2)), wood = rgb(crate->colour);
    mat4s pose = posed(moved(foot, 0, half.y, 0), v3(0, yaw, 0), half);
    stage_add(stage, (Prop){&crates->frames[build], pose, .self_lit = 0.1,
                            .tint = build == BUILD_IRONCLAD ? rgb(0x56626C)
                                                            : glms_vec3_scale(wood, 0.78F)});
    stage_add(stage, (Prop){&crates->boards, pose, .tint = wood, .self_lit = 0.1});
}
