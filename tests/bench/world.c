/* Times a tick of a crowded first-person world, and of one ten times as large at the same density.
 * It exits 1 on a missed target. With `--print`, it prints the larger world as a scene file. */
#include "common/game/game.h"
#include "common/kinds/arena/contacts.h"
#include "common/math/random.h"
#include "common/math/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    BODIES = 64,
    FEW_SOLIDS = 500,
    MANY_SOLIDS = 5000,
    TICKS = 1000,
    TRIALS = 5,
    TICKS_PER_INPUT = 25
};

static const double SPACING = 3, MAX_TICK_FRACTION = 0.02, MAX_GROWTH = 2;

/* Writes a grid with a wall, step or ramp in each cell. The moving bodies start above them. */
static void write_world(const char *controller, int solids, Buffer *out) {
    Rng rng = {1};
    int side = (int)ceil(sqrt(solids));
    buffer_printf(out,
                  "{\"format\":1,\"kind\":\"arena\",\"id\":\"world\",\"player\":{\"controller\":\"%"
                  "s\"},\"solids\":[",
                  controller);
    for (int i = 0; i < solids; i++) {
        int column = i % side - side / 2, row = i / side - side / 2;
        double height = i % 3 == 0 ? 2 : 0.5;
        buffer_printf(out,
                      "%s{\"size\":[2,%g,%g],\"at\":[%g,0,%g],\"yaw\":%u,\"turn\":{\"axis\":[1,0,0]"
                      ",\"degrees\":%d}}",
                      i ? "," : "", height, i % 3 == 0 ? 0.4 : 2, column * SPACING, row * SPACING,
                      rng_below(&rng, 180), i % 3 == 1 ? 20 : 0);
    }
    for (int i = 0; i < BODIES + MAX_MOVERS; i++) {
        const char *opening = i == 0            ? "],\"bodies\":["
                              : i == BODIES / 2 ? "],\"crates\":["
                              : i == BODIES     ? "],\"spawns\":["
                                                : ",";
        int cell = i * 37 % 81, column = cell % 9 - 4, row = cell / 9 - 4;
        buffer_printf(out, "%s%s[%g,1.5,%g]%s", opening, i < BODIES ? "{\"at\":" : "",
                      column * SPACING + 1.5, row * SPACING + 1.5, i < BODIES ? "}" : "");
    }
    buffer_append_text(out, "]}");
}

/* Keeps the players running near the middle, and every body awake and moving. */
static void keep_everything_moving(Game *game, Rng *rng) {
    ArenaState *arena = game->state;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if ((game->tick + seat) % TICKS_PER_INPUT != 0) continue;
        Vec3 at = arena->players[seat].mover.position;
        PlayerInput input =
            input_quantize(0, 1, atan2_deg(-at.x, -at.z) + rng_between(rng, -110, 110), 0);
        input.run = rng_below(rng, 2);
        input.jump = rng_below(rng, 4) == 0;
        game_set_input(game, seat, input);
    }
    for (uint32_t i = 0; i < BODIES; i++) {
        Body *body = &arena->bodies[i];
        Vec3 kick = vec_rotate_y(vec(0, 0, 6), rng_between(rng, 0, 360));
        if (vec_length(body->velocity) < 0.1)
            body_push(game->scene->spec, arena, i, kick, vec_add(body->position, vec(0.2, 0, 0)));
        body->is_asleep = false;
    }
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_per_tick(const char *controller, int solids) {
    Buffer file = {0};
    ErrorList errors = {0};
    write_world(controller, solids, &file);
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors);
    Game game;
    if (!scene || !game_init(&game, scene, false)) {
        fputs(buffer_text(&errors.lines), stderr);
        exit(EXIT_FAILURE);
    }
    Error err;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
        game_apply(&game, seat, &(Message){.type = MSG_SIT}, &err);
    Rng rng = {2};
    double spent = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        keep_everything_moving(&game, &rng);
        double began = seconds_now();
        game_step(&game);
        spent += seconds_now() - began;
    }
    game_free(&game);
    scene_release(scene);
    buffer_free(&file);
    return spent / TICKS;
}

static bool meets_targets(const char *controller) {
    double few = INFINITY, many = INFINITY;
    for (int trial = 0; trial < TRIALS; trial++) {
        few = min_real(few, seconds_per_tick(controller, FEW_SOLIDS));
        many = min_real(many, seconds_per_tick(controller, MANY_SOLIDS));
    }
    printf(
        "%-12s %d solids: %.2f%% of a tick, target %g%%; %d solids: %.2f times that, target %g\n",
        controller, FEW_SOLIDS, 100 * few / TICK_SECONDS, 100 * MAX_TICK_FRACTION, MANY_SOLIDS,
        many / few, MAX_GROWTH);
    return few < MAX_TICK_FRACTION * TICK_SECONDS && many <= MAX_GROWTH * few;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--print") == 0) {
        Buffer file = {0};
        write_world("walker", MANY_SOLIDS, &file);
        puts(buffer_text(&file));
        buffer_free(&file);
        return EXIT_SUCCESS;
    }
    bool kinematic_meets = meets_targets("walker");
    return meets_targets("rigid-walker") && kinematic_meets ? EXIT_SUCCESS : EXIT_FAILURE;
}
