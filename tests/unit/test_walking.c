/* Tests what must hold for both the kinematic and the rigid walker. */
#include "common/kinds/arena/broadphase.h"
#include "common/math/hash.h"
#include "common/math/random.h"
#include "tests/hashes/random_players.h"
#include "tests/unit/support/walkers.h"

static const char *const walkers[] = {"walker", "rigid-walker"};

#define EITHER(keys) ARENA_OF("'%s'") "}" keys "}"

/* Compares a walk on a floor and a wall of one box each with the same walk on rows of boxes. */
static void compare_with_seams(const char *walker, PlayerInput input, double tilt) {
    Game games[2];
    for (int pieces = 1, i = 0; i < 2; i++, pieces = 40) {
        Buffer solids = {0};
        for (int n = 0; n < 2 * pieces; n++) {
            double length = 40.0 / pieces, along = (n % pieces + 0.5) * length - 4;
            bool is_wall = n >= pieces;
            Vec3 at =
                vec_rotate(vec(is_wall ? 1.5 : 0, is_wall ? 2 : -0.5, along), vec(1, 0, 0), -tilt);
            buffer_printf(&solids,
                          "%s{'size':[%d,%d,%g],'at':[%.17g,%.17g,%.17g],'turn':{'axis':[1,0,0],'"
                          "degrees':%g}}",
                          n ? "," : "", is_wall ? 1 : 9, is_wall ? 4 : 1, length, at.x, at.y, at.z,
                          -tilt);
        }
        games[i] = arena_for(1, EITHER(",'floor':false,'spawns':[[0,0.1,0]],'solids':[%s]"), walker,
                             buffer_text(&solids));
        buffer_free(&solids);
    }
    for (int tick = 0; tick < 110; tick++) {
        for (int i = 0; i < 2; i++) hold(&games[i], input, 1);
        Vec3 expected = mover_in(&games[0], 0)->position;
        assert_vec_near(mover_in(&games[1], 0)->position, expected.x, expected.y, expected.z, 1e-5);
    }
    assert_true(mover_in(&games[1], 0)->position.z > 5);
    for (int i = 0; i < 2; i++) game_free(&games[i]);
}

TEST(neither_walker_catches_on_a_seam) {
    for (size_t i = 0; i < 16; i++)
        compare_with_seams(walkers[i % 2], heading(i & 2 ? 25 : 0, i & 4), i & 8 ? 17 : 0);
}

TEST(neither_walker_jitters_in_a_corner) {
    for (int i = 0; i < 2 * 8 * 3; i++) {
        int side = i / 16 - 1;
        double opening = 20 + 20 * (i / 2 % 8), yaw = side * (90 - opening / 2) / 4;
        Vec3 out = vec_rotate_y(vec(0.5, 0, -6), -opening / 2);
        Game game = arena_for(
            1,
            EITHER(
                ",'spawns':[[0,0,-5]],'solids':[{'size':[1,3,14],'at':[%.17g,1.5,%.17g],'yaw':%g},"
                "{'size':[1,3,14],'at':[%.17g,1.5,%.17g],'yaw':%g}]"),
            walkers[i % 2], out.x, out.z, -opening / 2, -out.x, out.z, opening / 2);
        hold(&game, heading(yaw, true), 200);
        Vec3 settled = mover_in(&game, 0)->position;
        assert_vec_near(settled, 0, 0, -0.5 / sin_deg(opening / 2), 1e-6);
        for (int tick = 0; tick < 100; tick++) {
            run(&game, 1);
            assert_vec_near(mover_in(&game, 0)->position, settled.x, settled.y, settled.z, 1e-9);
        }
        hold(&game, heading(180, false), 20);
        assert_true(mover_in(&game, 0)->position.z < settled.z - 1);
        game_free(&game);
    }
}

static Game in_a_thin_box(const char *walker, Rng *rng) {
    Buffer solids = {0};
    Vec3 axis = vec(rng_between(rng, -1, 1), 1, rng_between(rng, -1, 1));
    double degrees = rng_between(rng, -60, 60);
    for (int face = 0; face < 6; face++) {
        Vec3 out = vec_scale(vec(face / 2 == 0, face / 2 == 1, face / 2 == 2), face % 2 ? 8 : -8),
             at = vec_rotate(out, axis, degrees);
        buffer_printf(&solids,
                      "{'size':[%g,%g,%g],'at':[%.17g,%.17g,%.17g],'turn':{'axis':[%.17g,1,%.17g],'"
                      "degrees':%.17g}},",
                      out.x != 0 ? 0.05 : 16, out.y != 0 ? 0.05 : 16, out.z != 0 ? 0.05 : 16, at.x,
                      at.y, at.z, axis.x, axis.z, degrees);
    }
    Game game = arena_for(
        8,
        EITHER(",'floor':false,'solids':[%s],'bodies':[{'at':[3,0,0],'mass':1000,'bounciness':1}],"
               "'crates':[{'at':[-3,0,0],'mass':0.01},{'at':[0,0,3],'size':[3,0.2,0.2],'mass':0.1},"
               "{'at':[0,-3,0],'mass':1000,'friction':0}],"
               "'bumpers':[{'at':[-9,-6,0],'to':[9,-6,0],'radius':2,'period':1,'knock':50}]"),
        walker, buffer_text(&solids));
    buffer_free(&solids);
    return game;
}

static void tune_to_an_extreme(Game *game, Rng *rng, bool greatest) {
    Tuning tuning = scene_tuning(game->scene, game->state);
    for (const Parameter *row = tuning.table->rows; row < tuning.table->rows + tuning.table->count;
         row++) {
        double choices[] = {row->max, row->min, row->default_value};
        Error refused;
        game_apply(
            game, 0,
            &(Message){MSG_TUNE, .tune = {row->name, choices[greatest ? 0 : rng_below(rng, 3)]}},
            &refused);
    }
}

static void assert_all_inside(Game *game) {
    const ArenaSpec *spec = game->scene->spec;
    for (uint32_t i = 0; i < 8 + arena_count(spec, PIECE_BODY); i++) {
        Collider shape =
            entity_collider(spec, arena_in(game),
                            i < 8 ? (Entity){ENTITY_PLAYER, i} : (Entity){ENTITY_BODY, i - 8});
        for (size_t face = 0; face < 6; face++) {
            const Box *wall = &piece_in(game, PIECE_SOLID, face)->box;
            Collider obstacle = box_collider(wall, 0);
            assert_true(collider_separation(&obstacle, &shape).distance > -1e-5);
            assert_true(vec_dot(*collider_position(&shape), vec_normalize(wall->centre)) < 8.5);
        }
    }
    Buffer save = {0};
    Stream stream = stream_writer(&save);
    game_stream_state(game, &stream);
    assert_true(stream_ok(&stream));
    buffer_free(&save);
}

TEST(nothing_passes_a_5_centimetre_wall_whatever_the_parameters) {
    const char *asked = getenv("FERRY_ROUNDS");
    uint64_t rounds = asked ? strtoull(asked, NULL, 10) : 24;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        Rng rng = {seed};
        Game game = in_a_thin_box(walkers[seed % 2], &rng);
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 150 == 0) tune_to_an_extreme(&game, &rng, tick == 150);
            PlayerInput input = heading(rng_between(&rng, 0, 360), rng_below(&rng, 4));
            input.jump = rng_below(&rng, 3) == 0;
            game_set_input(&game, rng_below(&rng, 8), input);
            run(&game, 1);
            assert_all_inside(&game);
        }
        assert_int_equal(progress_in(&game)->respawns, 0);
        game_free(&game);
    }
}

TEST(whoever_falls_out_of_the_world_respawns) {
    for (size_t i = 0; i < COUNT_OF(walkers); i++) {
        Game game = arena_for(
            1, EITHER(",'floor':false,'solids':[{'size':[4,1,4],'at':[0,-0.5,0]}]"), walkers[i]);
        hold(&game, FORWARD, 50);
        hold(&game, STANDING, 200);
        assert_int_equal(progress_in(&game)->respawns, 1);
        assert_vec_near(mover_in(&game, 0)->position, 0, 0, 0, 1e-9);
        assert_false(game_busy(&game));
        game_free(&game);
    }
}

TEST(a_crowd_is_never_placed_over_the_void) {
    for (size_t i = 0; i < COUNT_OF(walkers); i++) {
        Game game = arena_for(MAX_MOVERS,
                              EITHER(",'floor':false,'solids':[{'size':[3,1,12],'at':[0,-0.5,0]}]"),
                              walkers[i]);
        run(&game, 300);
        assert_int_equal(progress_in(&game)->respawns, 0);
        game_free(&game);
    }
}

TEST(the_random_players_of_the_pinned_hashes_use_the_whole_level) {
    for (size_t i = 0; i < COUNT_OF(walkers); i++) {
        Game game = shipped_arena_for(0, walkers[i]);
        Rng rng = {hash_bytes(bytes_of_text(walkers[i]))};
        int on_ramps = 0, on_stairs = 0, aloft = 0, running = 0, turning_crates = 0;
        for (int tick = 0; tick < 10000; tick++) {
            random_players_act(&game, &rng);
            game_step(&game);
            for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
                const Mover *mover = mover_in(&game, seat);
                Vec3 at = mover->position;
                bool is_up = !mover->is_airborne && at.y > 0.5 && at.z > 11 && at.z < 17;
                on_ramps += is_up && at.x < -3 && mover->ground_normal.y < 0.99;
                on_stairs += is_up && at.x > 3 && at.x < 6;
                aloft += mover->is_airborne && mover->velocity.y > 0;
                running += mover->input.run;
            }
            for (size_t body = 0; body < MAX_LOOSE_BODIES; body++)
                turning_crates += body_in(&game, body)->spin != 0;
        }
        const int counts[] = {on_ramps, on_stairs, aloft, running, turning_crates};
        for (size_t j = 0; j < COUNT_OF(counts); j++) assert_in_range(counts[j], 200, INT32_MAX);
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_random_players_of_the_pinned_hashes_use_the_whole_level),
        cmocka_unit_test(neither_walker_catches_on_a_seam),
        cmocka_unit_test(neither_walker_jitters_in_a_corner),
        cmocka_unit_test(nothing_passes_a_5_centimetre_wall_whatever_the_parameters),
        cmocka_unit_test(whoever_falls_out_of_the_world_respawns),
        cmocka_unit_test(a_crowd_is_never_placed_over_the_void),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
