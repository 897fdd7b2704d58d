/* Gaps and sweeps against slow references that share no code with them. */
#include "common/math/random.h"
#include "common/motion/bvh.h"
#include "tests/unit/support/check.h"

static Vec3 any_vector(Dice *dice, double least, double most) {
    double x = dice_between(dice, least, most), y = dice_between(dice, least, most);
    return vec(x, y, dice_between(dice, least, most));
}

static Capsule any_capsule(Dice *dice) {
    Capsule capsule = sphere_on(any_vector(dice, -3, 3), 0);
    capsule.radius = dice_between(dice, 0.05, 1);
    capsule.height = 2 * capsule.radius + (dice_roll(dice, 2) ? dice_between(dice, 0, 3) : 0);
    return capsule;
}

static Box any_box(Dice *dice, double spread) {
    Box box = {.centre = any_vector(dice, -spread, spread), .axes = BASIS_UNTURNED};
    box.half = any_vector(dice, 0.1, 2);
    if (dice_roll(dice, 3) == 0) box.half.x = 0.005;
    Vec3 axis = dice_roll(dice, 3) ? any_vector(dice, -1, 1) : VEC_UP;
    if (dice_roll(dice, 5)) box.axes = basis_rotate(box.axes, axis, dice_between(dice, 0, 360));
    return box;
}

static Obstacle any_obstacle(Dice *dice) {
    if (dice_roll(dice, 4) == 0) return capsule_obstacle(any_capsule(dice), 0);
    Box box = any_box(dice, 1);
    return box_obstacle(&box, 0);
}

/* From a point to a box, or to the line down the middle of a capsule. */
static double distance_to_core(const Obstacle *obstacle, Vec3 point) {
    if (!obstacle->is_box) {
        Capsule post = obstacle->capsule;
        double y = clamped(point.y - post.foot.y, post.radius, post.height - post.radius);
        return vec_distance(point, vec_along(post.foot, VEC_UP, y));
    }
    const Box *box = &obstacle->box;
    Vec3 apart = vec_sub(point, box->centre);
    return vec_length(vec(greater(0, fabs(vec_dot(apart, box->axes.right)) - box->half.x),
                          greater(0, fabs(vec_dot(apart, box->axes.up)) - box->half.y),
                          greater(0, fabs(vec_dot(apart, box->axes.forward)) - box->half.z)));
}

/* A search by thirds along the mover's own line. It cannot tell how deep in a box that line is. */
static double slow_gap(const Obstacle *obstacle, Capsule mover) {
    double low = mover.radius, high = mover.height - mover.radius;
    while (high - low > 1e-10) {
        double first = lerp(low, high, 1.0 / 3), second = lerp(low, high, 2.0 / 3);
        if (distance_to_core(obstacle, vec_along(mover.foot, VEC_UP, first)) <
            distance_to_core(obstacle, vec_along(mover.foot, VEC_UP, second)))
            high = second;
        else
            low = first;
    }
    return distance_to_core(obstacle, vec_along(mover.foot, VEC_UP, low)) - mover.radius -
           (obstacle->is_box ? 0 : obstacle->capsule.radius);
}

static Capsule moved(Capsule capsule, Vec3 move, double share) {
    capsule.foot = vec_along(capsule.foot, move, share);
    return capsule;
}

TEST(gaps_agree_with_a_search_and_normals_point_straight_away) {
    Dice dice = {1};
    for (int round = 0; round < 20000; round++) {
        Obstacle obstacle = any_obstacle(&dice);
        Capsule mover = any_capsule(&dice);
        Gap gap = gap_to(&obstacle, mover);
        double wanted = slow_gap(&obstacle, mover);
        assert_near(vec_length(gap.normal), 1, 1e-9);
        if (obstacle.is_box && wanted < 1e-6 - mover.radius) {
            assert_true(gap.distance <= wanted + 1e-8);
            continue;
        }
        assert_near(gap.distance, wanted, 1e-8);
        assert_near(slow_gap(&obstacle, moved(mover, gap.normal, 1)), wanted + 1, 1e-7);
    }
}

static double least_gap_along(const Obstacle *obstacle, Capsule mover, Vec3 move, double share) {
    enum { SAMPLES = 150 };
    double least = INFINITY;
    for (int i = 0; i <= SAMPLES; i++)
        least = lesser(least, slow_gap(obstacle, moved(mover, move, share * i / SAMPLES)));
    return least;
}

TEST(a_sweep_stops_at_the_first_touch_and_nowhere_else) {
    Dice dice = {2};
    int hits = 0, misses = 0;
    for (int round = 0; round < 3000; round++) {
        Obstacle obstacle = any_obstacle(&dice);
        Capsule mover = any_capsule(&dice);
        Vec3 move = vec_scale(vec_sub(any_vector(&dice, -2, 2), mover.foot), 2);
        if (slow_gap(&obstacle, mover) < 0) continue;
        Hit hit = {.share = 1};
        bool is_hit = sweep(&obstacle, mover, move, &hit);
        assert_true(least_gap_along(&obstacle, mover, move, hit.share) > -1e-6);
        assert_int_equal(sweep_touches(&obstacle, mover, move), is_hit);
        *(is_hit ? &hits : &misses) += 1;
        if (!is_hit) continue;
        assert_near(slow_gap(&obstacle, moved(mover, move, hit.share)), 0, 1e-6);
        assert_true(vec_dot(hit.normal, move) < 0);
    }
    assert_true(hits > 500 && misses > 500);
}

TEST(an_overlap_can_be_left_but_not_deepened) {
    Box box = {VEC_ZERO, {1, 1, 1}, BASIS_UNTURNED};
    Obstacle obstacle = box_obstacle(&box, 0);
    Capsule mover = sphere_on(vec(1.3, -0.5, 0), 0.5);
    Hit hit;
    assert_false(sweep(&obstacle, mover, vec(0.01, 0, 0), &hit));
    assert_false(sweep(&obstacle, mover, vec(0, 0, 5), &hit));
    assert_true(sweep_touches(&obstacle, mover, VEC_ZERO));
    assert_true(sweep(&obstacle, mover, vec(-0.01, 0, 0), &hit));
    assert_near(hit.share, 0, 0);
}

TEST(an_extent_just_holds_the_corners_of_its_box) {
    Dice dice = {3};
    for (int round = 0; round < 200; round++) {
        Box box = any_box(&dice, 50);
        Vec3 low = box.centre, high = box.centre;
        for (int i = 0; i < 8; i++) {
            Vec3 local = vec(i & 1 ? box.half.x : -box.half.x, i & 2 ? box.half.y : -box.half.y,
                             i & 4 ? box.half.z : -box.half.z);
            Vec3 corner = vec_add(box.centre, basis_to_world(&box.axes, local));
            low = vec_lesser(low, corner);
            high = vec_greater(high, corner);
        }
        assert_vec_near(box_extent(&box).low, low.x, low.y, low.z, 1e-12);
        assert_vec_near(box_extent(&box).high, high.x, high.y, high.z, 1e-12);
    }
}

TEST(the_tree_finds_what_a_linear_search_finds) {
    enum { MOST = 1000 };
    static const size_t counts[] = {0, 1, 2, 3, 7, 64, MOST};
    static Extent extents[MOST];
    Dice dice = {4};
    for (const size_t *count = counts; count < counts + COUNT_OF(counts); count++) {
        for (size_t i = 0; i < *count; i++) {
            Box box = any_box(&dice, 8);
            extents[i] = i % 5 == 4 ? extents[i - 1] : box_extent(&box);
        }
        BoxTree tree;
        assert_true(box_tree_build(&tree, extents, *count));
        for (int round = 0; round < 200; round++) {
            Box probe = any_box(&dice, 8);
            Extent region = box_extent(&probe);
            int visits[MOST] = {0};
            uint32_t box;
            for (size_t cursor = 0; box_tree_next(&tree, &region, &cursor, &box);) visits[box]++;
            for (size_t i = 0; i < *count; i++)
                assert_int_equal(visits[i], extents_meet(&extents[i], &region));
        }
        box_tree_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_agree_with_a_search_and_normals_point_straight_away),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_nowhere_else),
        cmocka_unit_test(an_overlap_can_be_left_but_not_deepened),
        cmocka_unit_test(an_extent_just_holds_the_corners_of_its_box),
        cmocka_unit_test(the_tree_finds_what_a_linear_search_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
