/* Head bob, footsteps and field of view, with samples from real walkers; and mouse look. */
#include "common/math/units.h"
#include "common/motion/mouse_look.h"
#include "common/motion/view_bob.h"
#include "tests/unit/support/walkers.h"

static Game game;
static ViewBob bob;
static const MoverParams *params;
static Buffer footsteps; /* the tick of each footstep */

static void begin(const char *text) {
    game = arena_for(1, "%s", text);
    bob = view_bob_make(((const ArenaSpec *)game.scene->spec)->controller, 1);
    params = &arena_in(&game)->values;
}

static int end(void **unused) {
    (void)unused;
    game_free(&game);
    buffer_free(&footsteps);
    return 0;
}

/* Returns the sounds of the last tick. */
static WalkSounds walk_until(uint32_t tick, PlayerInput input) {
    WalkSounds sounds = {0};
    for (; game.tick < tick; input.jump = false) {
        hold(&game, input, 1);
        const Mover *mover = mover_in(&game, 0);
        sounds = view_bob_step(&bob, params,
                               (ViewBobSample){mover->velocity, vec_length(input_direction(input)),
                                               input.run, mover->is_airborne});
        if (sounds.footstep != NO_FOOTSTEP) buffer_printf(&footsteps, " %u", game.tick);
    }
    return sounds;
}

TEST(walking_makes_footsteps_and_bobs_the_view) {
    begin(WALKER(""));
    walk_until(6, FORWARD);
    assert_vec_near(view_bob_offset(&bob), 0.0352, 0.0896, 0, 1e-6);
    walk_until(60, FORWARD);
    assert_string_equal(buffer_text(&footsteps), " 1 27 53");
    double sway = view_bob_offset(&bob).x;
    walk_until(70, STANDING);
    assert_vec_near(view_bob_offset(&bob), sway, 0, 0, 0);
    assert_near(view_bob_field_of_view(&bob, params), 60, 0);
}

TEST(running_makes_faster_footsteps_and_widens_the_view) {
    begin(WALKER(""));
    walk_until(25, RUNNING);
    assert_near(view_bob_field_of_view(&bob, params), 60.75, 1e-6);
    walk_until(50, RUNNING);
    assert_near(view_bob_field_of_view(&bob, params), 63, 1e-6);
    assert_string_equal(buffer_text(&footsteps), " 1 16 31 46");
}

TEST(the_field_of_view_changes_smoothly_and_only_while_moving) {
    begin(WALKER(""));
    walk_until(20, (PlayerInput){.run = true});
    assert_near(view_bob_field_of_view(&bob, params), 60, 0);
    walk_until(45, RUNNING);
    assert_near(view_bob_field_of_view(&bob, params), 60.75, 1e-6);
    walk_until(46, FORWARD);
    assert_near(view_bob_field_of_view(&bob, params), 60 + 3 * 0.48 * 0.48, 1e-6);
}

TEST(a_landing_dips_the_view_whatever_the_run_key_does) {
    begin(WALKER(""));
    assert_true(walk_until(1, (PlayerInput){.jump = true}).jumped);
    assert_false(walk_until(51, STANDING).landed);
    assert_true(walk_until(52, STANDING).landed);
    walk_until(62, RUNNING);
    assert_near(view_bob_dip(&bob, params), 0.1, 1e-6);
    walk_until(71, FORWARD);
    assert_near(view_bob_dip(&bob, params), 0.01, 1e-6);
    walk_until(72, FORWARD);
    assert_near(view_bob_dip(&bob, params), 0, 1e-9);
    assert_string_equal(buffer_text(&footsteps), " 54");
}

TEST(walking_into_a_wall_makes_no_footsteps) {
    begin(WALKER(",'solids':[{'size':[9,3,1],'at':[0,1.5,1]}]"));
    walk_until(100, RUNNING);
    assert_string_equal(buffer_text(&footsteps), "");
    assert_near(view_bob_field_of_view(&bob, params), 60, 0);
}

TEST(the_rigid_walker_bobs_by_its_speed_with_no_footsteps_or_kick) {
    begin(RIGID(""));
    walk_until(300, RUNNING);
    double phase = bob.sway_phase;
    walk_until(301, RUNNING);
    assert_near(fmod(bob.sway_phase - phase + 2, 2), 14.4 * 0.722 * TICK_SECONDS / 4, 1e-9);
    assert_string_equal(buffer_text(&footsteps), "");
    assert_near(view_bob_field_of_view(&bob, params), 60, 0);
}

TEST(no_clip_plays_twice_in_a_row_unless_it_is_the_only_one) {
    begin(WALKER(""));
    for (int count = 0; count <= MAX_FOOTSTEP_CLIPS; count++) {
        tune(&game, "footstep_clips", count);
        unsigned heard = 0;
        for (int last = NO_FOOTSTEP, tick = 0; tick < 3000; tick++) {
            int clip = walk_until(game.tick + 1, heading(tick, true)).footstep;
            if (clip == NO_FOOTSTEP) continue;
            assert_true(clip != last || count == 1);
            heard |= 1U << clip;
            last = clip;
        }
        assert_int_equal(heard, (1U << count) - 1);
    }
}

TEST(the_kinematic_view_follows_the_mouse_at_once) {
    begin(WALKER(""));
    MouseLook look = {0};
    mouse_look_turn(&look, params, -100, 50);
    mouse_look_update(&look, params, 0.001);
    assert_near(look.yaw, 340, 1e-9);
    assert_near(look.pitch, -10, 1e-9);
    mouse_look_turn(&look, params, 0, 5000);
    assert_near(look.target_pitch, -90, 0);
}

TEST(the_rigid_view_is_smoothed_equally_at_any_frame_rate) {
    begin(RIGID(""));
    for (int frames = 1; frames <= 5; frames++) {
        MouseLook look = {0};
        mouse_look_turn(&look, params, -100, 5000);
        for (int i = 0; i < frames; i++) mouse_look_update(&look, params, TICK_SECONDS / frames);
        assert_near(look.yaw, 360 - 0.36 * 20, 1e-9);
        assert_near(look.pitch, -0.36 * 45, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(walking_makes_footsteps_and_bobs_the_view, end),
        cmocka_unit_test_teardown(running_makes_faster_footsteps_and_widens_the_view, end),
        cmocka_unit_test_teardown(the_field_of_view_changes_smoothly_and_only_while_moving, end),
        cmocka_unit_test_teardown(a_landing_dips_the_view_whatever_the_run_key_does, end),
        cmocka_unit_test_teardown(walking_into_a_wall_makes_no_footsteps, end),
        cmocka_unit_test_teardown(the_rigid_walker_bobs_by_its_speed_with_no_footsteps_or_kick,
                                  end),
        cmocka_unit_test_teardown(no_clip_plays_twice_in_a_row_unless_it_is_the_only_one, end),
        cmocka_unit_test_teardown(the_kinematic_view_follows_the_mouse_at_once, end),
        cmocka_unit_test_teardown(the_rigid_view_is_smoothed_equally_at_any_frame_rate, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
