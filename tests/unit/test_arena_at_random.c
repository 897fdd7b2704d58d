/* Checks that nothing ends up in or through a wall, however fast or crowded. Each round seals 16
 * players, balls and bumpers in a triangle of thin walls, and checks them with independent
 * geometry. Set FERRY_ROUNDS to run more rounds than the default. */
#include "common/math/random.h"
#include "common/math/units.h"
#include "tests/unit/support/arenas.h"

enum { DEFAULT_ROUNDS = 24, TICKS = 400, BALLS = 8, BUMPERS = 3, OBSTACLES = 5, LID_HEIGHT = 6 };

static const double TOLERANCE = 1e-6, INNER_RADIUS = 7;

static const char *const fastest[] = {
    "'sphere','max_speed':100,'max_acceleration':100,'mass':100",
    "'momentum','max_speed':100,'acceleration':200,'friction':0,'mass':100",
    "'instant','speed':100,'friction':0",
};

typedef struct {
    uint64_t seed;
    Rng rng;
    Vec3 middle, outwards[3];
} Enclosure;

static double pick(Enclosure *enclosure, double min, double max) {
    return rng_between(&enclosure->rng, min, max);
}

static void append_place(Buffer *text, const Enclosure *enclosure, const char *key, double yaw,
                         double distance, double height) {
    Vec3 at = vec_add(enclosure->middle, vec_rotate_y(vec(0, height, distance), yaw));
    buffer_printf(text, "%s[%.17g,%.17g,%.17g]", key, at.x, at.y, at.z);
}

/* The sides are long enough to cross each other. The sharpest possible corner is 8 degrees. */
static void append_sides(Buffer *text, Enclosure *enclosure) {
    double first = pick(enclosure, -180, 0), sharpest = pick(enclosure, 8, 60);
    const double yaws[] = {first, first + 180 - sharpest, first + 270 - sharpest / 2};
    for (size_t side = 0; side < 3; side++) {
        double thickness = rng_below(&enclosure->rng, 3) ? 0.01 : pick(enclosure, 0.01, 0.5);
        enclosure->outwards[side] = vec_rotate_y(vec(0, 0, 1), yaws[side]);
        append_place(text, enclosure, "{'at':", yaws[side], INNER_RADIUS + thickness / 2, 3);
        buffer_printf(text, ",'size':[300,8,%.17g],'yaw':%.17g},", thickness, yaws[side]);
    }
    append_place(text, enclosure, "{'at':", 0, 0, LID_HEIGHT + 0.005);
    buffer_append_text(text, ",'size':[300,0.01,300]},");
}

static void append_obstacles(Buffer *text, Enclosure *enclosure) {
    for (int i = 0; i < OBSTACLES; i++) {
        double yaw = pick(enclosure, -180, 180), lean = pick(enclosure, -90, 90),
               twist = pick(enclosure, 0, 180);
        append_place(text, enclosure, "{'at':", yaw, pick(enclosure, 5.5, 8), 0.5);
        buffer_printf(text, ",'size':[3,2,0.01],'yaw':%g,'turn':{'axis':[1,0,0],'degrees':%g}},",
                      twist, i % 2 ? lean : 0);
    }
}

static void append_moving_pieces(Buffer *text, Enclosure *enclosure) {
    buffer_append_text(text, ",'bodies':[");
    for (int i = 0; i < BALLS; i++) {
        append_place(text, enclosure, "{'at':", 45.0 * i, 2.2, pick(enclosure, 1, 3));
        buffer_printf(text, ",'radius':%g,'mass':%g,'bounciness':%d,'friction':%d},",
                      pick(enclosure, 0.1, 0.8), i % 3 ? 1000 : 0.01, i % 2, i % 4 / 2);
    }
    buffer_append_text(text, "],'bumpers':[");
    for (int i = 0; i < BUMPERS; i++) {
        double yaw = pick(enclosure, 0, 360), radius = pick(enclosure, 0.1, 3);
        append_place(text, enclosure, "{'at':", yaw, 12, 0);
        append_place(text, enclosure, ",'to':", yaw + pick(enclosure, 120, 240), 12, 0);
        buffer_printf(text, ",'radius':%g,'period':%g,'knock':50},", radius,
                      pick(enclosure, 0.5, 6));
    }
    buffer_append_text(text, "],'plates':[");
    append_place(text, enclosure, "{'radius':2,'at':", pick(enclosure, 0, 360), 3, 0);
    buffer_append_text(text, "}],'doors':[");
    for (int i = 0; i < 2; i++) {
        double yaw = pick(enclosure, 0, 360);
        append_place(text, enclosure, "{'at':", yaw, 4, 2);
        buffer_printf(text, ",'size':[9,4,0.01],'yaw':%g,'linger':0.2},", yaw);
    }
    buffer_append_text(text, "]");
}

static Game game_in(Enclosure *enclosure) {
    Vec3 middle = enclosure->middle = enclosure->seed % 4 == 3 ? vec(1800, 0, -1800) : VEC_ZERO;
    Buffer text = {0};
    buffer_printf(&text, ARENA_OF("%s,'bounciness':%g}"), fastest[enclosure->seed % 3],
                  min_real(1, pick(enclosure, 0, 2)));
    buffer_printf(&text, ",'spawns':[[%g,0,%g]],'solids':[", middle.x, middle.z);
    append_sides(&text, enclosure);
    append_obstacles(&text, enclosure);
    buffer_append_text(&text, "]");
    append_moving_pieces(&text, enclosure);
    if (rng_below(&enclosure->rng, 3) == 0)
        buffer_printf(&text, ",'bounds':{'min':[%g,%g],'max':[%g,%g]}", middle.x - 3, middle.z - 20,
                      middle.x + 20, middle.z + 8);
    Game game = arena_for(MAX_MOVERS, "%s}", buffer_text(&text));
    buffer_free(&text);
    return game;
}

static bool is_in_box(const Box *box, Vec3 centre, double radius) {
    Vec3 local = basis_to_local(&box->axes, vec_sub(centre, box->centre));
    Vec3 out = vec_sub(vec(fabs(local.x), fabs(local.y), fabs(local.z)), box->half_size);
    return vec_length(vec_max(out, VEC_ZERO)) < radius - TOLERANCE;
}

static const char *problem_of(const Enclosure *enclosure, const Game *game, const Pose *pose,
                              double radius) {
    const ArenaSpec *spec = game->scene->spec;
    Vec3 centre = vec_mul_add(pose->position, VEC_UP, radius);
    if (!isfinite(vec_length(centre)) || !(vec_length(pose->velocity) < 2 * SPEED_LIMIT))
        return "is not finite, or is too fast";
    for (size_t side = 0; side < 3; side++)
        if (vec_dot(vec_sub(centre, enclosure->middle), enclosure->outwards[side]) > INNER_RADIUS)
            return "is through a wall";
    if (pose->position.y < -TOLERANCE || centre.y > LID_HEIGHT)
        return "is through the floor or lid";
    for (size_t i = 0; i < arena_count(spec, PIECE_SOLID); i++)
        if (is_in_box(&piece_in(game, PIECE_SOLID, i)->box, centre, radius)) return "is in a wall";
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++)
        if (!is_open(game, i) && is_in_box(&piece_in(game, PIECE_DOOR, i)->box, centre, radius))
            return "is in a shut door";
    return NULL;
}

static bool is_out_of_bounds(const ArenaSpec *spec, Vec3 at) {
    return spec->has_bounds && (at.x < spec->bounds.min.x || at.x > spec->bounds.max.x ||
                                at.z < spec->bounds.min.z || at.z > spec->bounds.max.z);
}

/* Returns the greatest speed of any player. */
static double check(const Enclosure *enclosure, Game *game) {
    double greatest = 0;
    for (size_t i = 0; i < MAX_MOVERS + BALLS; i++) {
        bool is_player = i < MAX_MOVERS;
        Pose pose = game->scene->kind->realtime->pose(game->scene->spec, game->state, i);
        double radius =
            is_player ? MOVER_RADIUS : piece_in(game, PIECE_BODY, i - MAX_MOVERS)->radius;
        const char *problem = problem_of(enclosure, game, &pose, radius);
        if (is_player && is_out_of_bounds(game->scene->spec, pose.position))
            problem = "is out of bounds";
        if (problem)
            fail_msg("round %u, tick %u: pose %zu %s", (unsigned)enclosure->seed, game->tick, i,
                     problem);
        if (is_player) greatest = max_real(greatest, vec_length(pose.velocity));
    }
    /* Something that escaped and respawned would otherwise pass the checks above. */
    assert_int_equal(progress_in(game)->respawns, 0);
    Buffer save = {0};
    Stream stream = stream_writer(&save);
    game_stream_state(game, &stream);
    assert_true(stream_ok(&stream));
    buffer_free(&save);
    return greatest;
}

/* Alternates between all players pressing one way, and each going its own way. */
static void apply_random_input(Enclosure *enclosure, Game *game) {
    if (game->tick % 100 == 0) {
        Vec3 way = vec_rotate_y(vec(2, 0, 0), pick(enclosure, 0, 360));
        for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) steer(game, seat, way.x, way.z);
    }
    if (game->tick % 100 < 60) return;
    uint32_t seat = rng_below(&enclosure->rng, MAX_MOVERS);
    Vec3 way = vec_rotate_y(vec(1, 0, 0), pick(enclosure, 0, 360));
    if (rng_below(&enclosure->rng, 8) == 0) {
        stand(game, seat);
        sit(game, seat);
    }
    steer(game, seat, way.x, way.z);
    const ArenaSpec *spec = game->scene->spec;
    mover_knock_back(mover_in(game, seat), spec->controller, vec_scale(way, SPEED_LIMIT));
}

TEST(nothing_ends_up_in_or_through_a_wall) {
    const char *asked = getenv("FERRY_ROUNDS");
    uint64_t rounds = asked ? strtoull(asked, NULL, 10) : DEFAULT_ROUNDS;
    assert_true(rounds > 0);
    for (uint64_t seed = 0; seed < rounds; seed++) {
        Enclosure enclosure = {.seed = seed, .rng = {seed}};
        Game game = game_in(&enclosure);
        double greatest = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            apply_random_input(&enclosure, &game);
            check(&enclosure, &game);
            game_step(&game);
            greatest = max_real(greatest, check(&enclosure, &game));
        }
        assert_true(greatest > 99);
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_ends_up_in_or_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
