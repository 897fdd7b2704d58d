/* Gaps and sweeps against slow references that share no code with them. */
#include "common/math/random.h"
#include "common/motion/bvh.h"
#include "tests/unit/support/check.h"

static Vec3 any_vector(Rng *rng, double least, double most) {
    double x = rng_between(rng, least, most), y = rng_between(rng, least, most);
    return vec(x, y, rng_between(rng, least, most));
}

static Capsule any_capsule(Rng *rng) {
    Capsule capsule = sphere_at_foot(any_vector(rng, -3, 3), 0);
    capsule.radius = rng_between(rng, 0.05, 1);
    capsule.height = 2 * capsule.radius + (rng_below(rng, 2) ? rng_between(rng, 0, 3) : 0);
    return capsule;
}

static Box any_box(Rng *rng, double spread) {
    Box box = {.centre = any_vector(rng, -spread, spread), .axes = BASIS_IDENTITY};
    box.half_size = any_vector(rng, 0.1, 2);
    if (rng_below(rng, 3) == 0) box.half_size.x = 0.005;
    Vec3 axis = rng_below(rng, 3) ? any_vector(rng, -1, 1) : VEC_UP;
    if (rng_below(rng, 5)) box.axes = basis_rotate(box.axes, axis, rng_between(rng, 0, 360));
    return box;
}

static Collider any_obstacle(Rng *rng) {
    if (rng_below(rng, 4) == 0) return capsule_collider(any_capsule(rng), 0);
    Box box = any_box(rng, 1);
    return box_collider(&box, 0);
}

/* From a point to a box, or to the line down the middle of a capsule. */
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

/* A search by thirds along the mover's own line. It cannot tell how deep in a box that line is. */
static double slow_gap(const Collider *obstacle, Capsule mover) {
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

static Capsule moved(Capsule capsule, Vec3 move, double share) {
    capsule.foot = vec_mul_add(capsule.foot, move, share);
    return capsule;
}

TEST(gaps_agree_with_a_search_and_normals_point_straight_away) {
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        Collider obstacle = any_obstacle(&rng);
        Capsule mover = any_capsule(&rng);
        Separation gap = capsule_separation(&obstacle, mover);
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

static double least_gap_along(const Collider *obstacle, Capsule mover, Vec3 move, double share) {
    enum { SAMPLES = 150 };
    double least = INFINITY;
    for (int i = 0; i <= SAMPLES; i++)
        least = min_real(least, slow_gap(obstacle, moved(mover, move, share * i / SAMPLES)));
    return least;
}

TEST(a_sweep_stops_at_the_first_touch_and_nowhere_else) {
    Rng rng = {2};
    int hits = 0, misses = 0;
    for (int round = 0; round < 3000; round++) {
        Collider obstacle = any_obstacle(&rng);
        Capsule mover = any_capsule(&rng);
        Vec3 move = vec_scale(vec_sub(any_vector(&rng, -2, 2), mover.foot), 2);
        if (slow_gap(&obstacle, mover) < 0) continue;
        Hit hit = {.fraction = 1};
        bool is_hit = sweep(&obstacle, mover, move, &hit);
        assert_true(least_gap_along(&obstacle, mover, move, hit.fraction) > -1e-6);
        assert_int_equal(sweep_overlaps(&obstacle, mover, move), is_hit);
        *(is_hit ? &hits : &misses) += 1;
        if (!is_hit) continue;
        assert_near(slow_gap(&obstacle, moved(mover, move, hit.fraction)), 0, 1e-6);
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

TEST(an_extent_just_holds_the_corners_of_its_box) {
    Rng rng = {3};
    for (int round = 0; round < 200; round++) {
        Box box = any_box(&rng, 50);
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

TEST(the_tree_finds_what_a_linear_search_finds) {
    enum { MOST = 1000 };
    static const size_t counts[] = {0, 1, 2, 3, 7, 64, MOST};
    static Aabb extents[MOST];
    Rng rng = {4};
    for (const size_t *count = counts; count < counts + COUNT_OF(counts); count++) {
        for (size_t i = 0; i < *count; i++) {
            Box box = any_box(&rng, 8);
            extents[i] = i % 5 == 4 ? extents[i - 1] : box_aabb(&box);
        }
        Bvh tree;
        assert_true(bvh_build(&tree, extents, *count));
        for (int round = 0; round < 200; round++) {
            Box probe = any_box(&rng, 8);
            Aabb region = box_aabb(&probe);
            int visits[MOST] = {0};
            uint32_t box;
            for (size_t cursor = 0; bvh_next(&tree, &region, &cursor, &box);) visits[box]++;
            for (size_t i = 0; i < *count; i++)
                assert_int_equal(visits[i], aabb_overlaps(&extents[i], &region));
        }
        bvh_free(&tree);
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
