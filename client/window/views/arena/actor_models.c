#include "client/window/views/arena/actor_models.h"

enum { PLAYER_ROWS = 12, LOOSE_ROWS = 8 };

#define CREAM rgb(0xFFFBF0)
#define DARK rgb(0x23303A)
#define AMBER rgb(0xF7B03A)

/* One patch of a ball that has rows from pole to pole, and twice as many columns. */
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

/* A beach ball, whose stripes show a turn about any axis. */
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

/* Chequered, so that it is never taken for a player. */
static void add_loose_ball(MeshBuilder *model) {
    const int quarter = LOOSE_ROWS / 2;
    for (int row = 0; row < LOOSE_ROWS; row++)
        for (int column = 0; column < 2 * LOOSE_ROWS; column++)
            add_patch(model, LOOSE_ROWS, row, column,
                      v3_splat((row / quarter + column / quarter) % 2 ? 0.55 : 1));
}

/* It slides about, as a mover with momentum does. */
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

/* It starts and stops dead, as an instant mover does. */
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

MoverModels mover_models_build(Controller controller) {
    MeshBuilder tinted = {0}, trim = {0}, foot = {0}, loose_ball = {0};
    if (controller == CONTROLLER_SPHERE) add_sphere(&tinted, &trim);
    if (controller == CONTROLLER_MOMENTUM) add_penguin(&tinted, &trim, &foot);
    if (controller == CONTROLLER_INSTANT) add_robot(&tinted, &trim, &foot);
    add_loose_ball(&loose_ball);
    return (MoverModels){mesh_build(&tinted), mesh_build(&trim), mesh_build(&foot),
                         mesh_build(&loose_ball)};
}

void mover_models_free(MoverModels *movers) {
    mesh_free(&movers->tinted);
    mesh_free(&movers->trim);
    mesh_free(&movers->foot);
    mesh_free(&movers->loose_ball);
}
