/* Compares separations and sweeps with slow reference code that shares nothing with them. */
#include "common/math/random.h"
#include "common/motion/bvh.h"
#include "tests/unit/support/check.h"

static Vec3 random_vector(Rng *rng, double min, double max) {
    double x = rng_between(rng, min, max), y = rng_between(rng, min, max);
    return vec(x, y, rng_between(rng, min, max));
}

static Capsule random_capsule(Rng *rng) {
    Capsule capsule = sphere_at_foot(random_vector(rng, -3, 3), 0);
    capsule.radius = rng_between(rng, 0.05, 1);
    capsule.height = 2 * capsule.radius + (rng_below(rng, 2) ? rng_between(rng, 0, 3) : 0);
    return capsule;
}

static Box random_box(Rng *rng, double spread) {
    Box box = {.centre = random_vector(rng, -spread, spread), .axes = BASIS_IDENTITY};
    box.half_size = random_vector(rng, 0.1, 2);
    if (rng_below(rng, 3) == 0) box.half_size.x = 0.005;
    Vec3 axis = rng_below(rng, 3) ? random_vector(rng, -1, 1) : VEC_UP;
    if (rng_below(rng, 5)) box.axes = basis_rotate(box.axes, axis, rng_between(rng, 0, 360));
    return box;
}

static Collider random_collider(Rng *rng) {
    if (rng_below(rng, 4) == 0) return capsule_collider(random_capsule(rng), 0);
    Box box = random_box(rng, 1);
    return box_collider(&box, 0);
}

/* Returns the distance from a point to a box, or to the central segment of a capsule. */
static double distance_to_core(const Collider *obstacle, Vec3 point) {
    if (!obstacle->is_box) {
        Capsule post = obstacle->capsule;
        double y = clamp(point.y - post.foot.y, post.radius, post.height - post.radius);
        return vec_distance(point, vec_mul_add(post.foot, VEC_UP, y));
    }
    const Box *box = &obstacle->box;
    Vec3 apart = vec_sub(point, box->centre);
    return vec_length(vec(max_real(0, fabs(vec_dot(apart, box->axes.right)) - box->half_size.x),
                          max_real(0, fabs(vec_dot(apart, box->axes.up)) - box->half_size.y),
                          max_real(0, fabs(vec_dot(apart, box->axes.forward)) - box->half_size.z)));
}

/* A ternary search along the mover's segment. It cannot tell how deep that is inside a box. */
static double reference_distance(const Collider *obstacle, Capsule mover) {
    double low = mover.radius, high = mover.height - mover.radius;
    while (high - low > 1e-10) {
        double first = lerp(low, high, 1.0 / 3), second = lerp(low, high, 2.0 / 3);
        if (distance_to_core(obstacle, vec_mul_add(mover.foot, VEC_UP, first)) <
            distance_to_core(obstacle, vec_mul_add(mover.foot, VEC_UP, second)))
            high = second;
        else
            low = first;
    }
    return distance_to_core(obstacle, vec_mul_add(mover.foot, VEC_UP, low)) - mover.radius -
           (obstacle->is_box ? 0 : obstacle->capsule.radius);
}

static Capsule moved(Capsule capsule, Vec3 move, double fraction) {
    capsule.foot = vec_mul_add(capsule.foot, move, fraction);
    return capsule;
}

TEST(separations_match_a_search_and_normals_point_straight_away) {
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        Collider obstacle = random_collider(&rng);
        Capsule mover = random_capsule(&rng);
        Separation gap = capsule_separation(&obstacle, mover);
        double expected = reference_distance(&obstacle, mover);
        assert_near(vec_length(gap.normal), 1, 1e-9);
        if (obstacle.is_box && expected < 1e-6 - mover.radius) {
            assert_true(gap.distance <= expected + 1e-8);
            continue;
        }
        assert_near(gap.distance, expected, 1e-8);
        assert_near(reference_distance(&obstacle, moved(mover, gap.normal, 1)), expected + 1, 1e-7);
    }
}

static double min_distance_along(const Collider *obstacle, Capsule mover, Vec3 move,
                                 double fraction) {
    enum { SAMPLES = 150 };
    double min = INFINITY;
    for (int i = 0; i <= SAMPLES; i++)
        min =
            min_real(min, reference_distance(obstacle, moved(mover, move, fraction * i / SAMPLES)));
    return min;
}

TEST(a_sweep_stops_at_the_first_touch_and_nowhere_else) {
    Rng rng = {2};
    int hits = 0, misses = 0;
    for (int round = 0; round < 3000; round++) {
        Collider obstacle = random_collider(&rng);
        Capsule mover = random_capsule(&rng);
        Vec3 move = vec_scale(vec_sub(random_vector(&rng, -2, 2), mover.foot), 2);
        if (reference_distance(&obstacle, mover) < 0) continue;
        Hit hit = {.fraction = 1};
        bool is_hit = sweep(&obstacle, mover, move, &hit);
        assert_true(min_distance_along(&obstacle, mover, move, hit.fraction) > -1e-6);
        assert_int_equal(sweep_overlaps(&obstacle, mover, move), is_hit);
        *(is_hit ? &hits : &misses) += 1;
        if (!is_hit) continue;
        assert_near(reference_distance(&obstacle, moved(mover, move, hit.fraction)), 0, 1e-6);
        assert_true(vec_dot(hit.normal, move) < 0);
    }
    assert_true(hits > 500 && misses > 500);
}

TEST(an_overlap_can_be_left_but_not_deepened) {
    Box box = {VEC_ZERO, {1, 1, 1}, BASIS_IDENTITY};
    Collider obstacle = box_collider(&box, 0);
    Capsule mover = sphere_at_foot(vec(1.3, -0.5, 0), 0.5);
    Hit hit;
    assert_false(sweep(&obstacle, mover, vec(0.01, 0, 0), &hit));
    assert_false(sweep(&obstacle, mover, vec(0, 0, 5), &hit));
    assert_true(sweep_overlaps(&obstacle, mover, VEC_ZERO));
    assert_true(sweep(&obstacle, mover, vec(-0.01, 0, 0), &hit));
    assert_near(hit.fraction, 0, 0);
}

TEST(an_aabb_exactly_encloses_the_corners_of_its_box) {
    Rng rng = {3};
    for (int round = 0; round < 200; round++) {
        Box box = random_box(&rng, 50);
        Vec3 low = box.centre, high = box.centre;
        for (int i = 0; i < 8; i++) {
            Vec3 local = vec(i & 1 ? box.half_size.x : -box.half_size.x,
                             i & 2 ? box.half_size.y : -box.half_size.y,
                             i & 4 ? box.half_size.z : -box.half_size.z);
            Vec3 corner = vec_add(box.centre, basis_to_world(&box.axes, local));
            low = vec_min(low, corner);
            high = vec_max(high, corner);
        }
        assert_vec_near(box_aabb(&box).min, low.x, low.y, low.z, 1e-12);
        assert_vec_near(box_aabb(&box).max, high.x, high.y, high.z, 1e-12);
    }
}

TEST(the_bvh_finds_what_a_linear_search_finds) {
    enum { MAX_BOXES = 1000 };
    static const size_t counts[] = {0, 1, 2, 3, 7, 64, MAX_BOXES};
    static Aabb aabbs[MAX_BOXES];
    Rng rng = {4};
    for (const size_t *count = counts; count < counts + COUNT_OF(counts); count++) {
        for (size_t i = 0; i < *count; i++) {
            Box box = random_box(&rng, 8);
            aabbs[i] = i % 5 == 4 ? aabbs[i - 1] : box_aabb(&box);
        }
        Bvh tree;
        assert_true(bvh_build(&tree, aabbs, *count));
        for (int round = 0; round < 200; round++) {
            Box probe = random_box(&rng, 8);
            Aabb region = box_aabb(&probe);
            int visits[MAX_BOXES] = {0};
            uint32_t box;
            for (size_t cursor = 0; bvh_next(&tree, &region, &cursor, &box);) visits[box]++;
            for (size_t i = 0; i < *count; i++)
                assert_int_equal(visits[i], aabb_overlaps(&aabbs[i], &region));
        }
        bvh_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separations_match_a_search_and_normals_point_straight_away),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_nowhere_else),
        cmocka_unit_test(an_overlap_can_be_left_but_not_deepened),
        cmocka_unit_test(an_aabb_exactly_encloses_the_corners_of_its_box),
        cmocka_unit_test(the_bvh_finds_what_a_linear_search_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
