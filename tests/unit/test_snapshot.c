#include "common/codec/snapshot.h"
#include "common/math/random.h"
#include "common/math/units.h"
#include "common/motion/input.h"
#include "tests/unit/support/check.h"

enum { MAX_COLUMN_VALUE = 1 << 22, MAX_POSE_FLAGS = 15 };

static cJSON *vectors;

static double number_at(const cJSON *list, size_t index) {
    return cJSON_GetNumberValue(cJSON_GetArrayItem(list, (int)index));
}

static Vec3 vector_at(const cJSON *object, const char *key) {
    const cJSON *list = item_at(object, key);
    return vec(number_at(list, 0), number_at(list, 1), number_at(list, 2));
}

static Pose pose_from(const cJSON *given) {
    uint32_t flags = uint_at(given, "flags");
    return (Pose){flags & 1,
                  flags & 2,
                  (uint8_t)(flags / 4),
                  vector_at(given, "position"),
                  vector_at(given, "velocity"),
                  item_at(given, "yaw")->valuedouble,
                  .pitch = item_at(given, "pitch")->valuedouble};
}

/* Returns the encoded size. `expected` may be NULL. */
static size_t round_trip(const SnapshotPart *part, const SnapshotPart *baseline, size_t count,
                         const char *expected) {
    Buffer out = {0};
    snapshot_write(&out, part, baseline, count);
    if (expected) assert_bytes_equal(buffer_bytes(&out), hex(expected));
    SnapshotPart read = {.tick = part->tick};
    assert_true(snapshot_read(buffer_bytes(&out), &read, baseline, count));
    assert_true(snapshot_rows_equal(part, &read));
    assert_false(snapshot_read((Bytes){out.data, out.size - 1}, &read, baseline, count));
    size_t size = out.size;
    buffer_free(&out);
    return size;
}

static void check_exact(Pose *poses, size_t count, Bytes expected) {
    Buffer out = {0};
    Stream writer = stream_writer(&out), reader = stream_reader(expected);
    for (Pose *pose = poses; pose < poses + count; pose++) {
        Pose read = {0};
        pose_stream(&writer, pose);
        pose_stream(&reader, &read);
        assert_true(read.is_present == pose->is_present && read.is_grounded == pose->is_grounded);
        assert_true(read.teleports == pose->teleports && read.yaw == pose->yaw);
        assert_true(read.pitch == pose->pitch && vec_distance(read.position, pose->position) == 0);
        assert_true(vec_distance(read.velocity, pose->velocity) == 0);
    }
    assert_true(stream_ok(&reader) && reader.input.size == 0);
    assert_bytes_equal(buffer_bytes(&out), expected);
    buffer_free(&out);
}

TEST(rows_and_exact_poses_match_their_vectors_both_ways) {
    static SnapshotHistory history;
    size_t count = uint_at(item_at(vectors, "poses"), "count");
    const cJSON *vector, *given;
    cJSON_ArrayForEach(vector, item_at(item_at(vectors, "poses"), "ticks")) {
        Pose poses[POSES_PER_PART] = {0};
        SnapshotPart part = {.tick = uint_at(vector, "tick")};
        cJSON_ArrayForEach(given, item_at(vector, "present")) {
            size_t index = uint_at(given, "index");
            poses[index] = pose_from(given);
            part.rows[index] = snapshot_pack_pose(&poses[index], index);
            for (size_t i = 0; i < ROW_COLUMNS; i++)
                assert_near(part.rows[index].columns[i], number_at(item_at(given, "row"), i), 0);
        }
        uint32_t age = uint_at(vector, "age");
        round_trip(&part, age ? snapshot_history_at_tick(&history, part.tick - age) : NULL, count,
                   text_at(vector, "rows"));
        snapshot_history_add(&history, &part);
        check_exact(poses, count, hex(text_at(vector, "exact")));
    }
    assert_int_equal(history.added_count, 4);
}

TEST(inputs_match_their_vector_both_ways) {
    const cJSON *vector = item_at(vectors, "inputs"), *given;
    Buffer out = {0};
    Stream writer = stream_writer(&out), reader = stream_reader(hex(text_at(vector, "bytes")));
    PlayerInput before = {0}, read;
    cJSON_ArrayForEach(given, item_at(vector, "fields")) {
        PlayerInput input = input_from_action(&(Message){
            MSG_INPUT, .input = {uint_at(given, "x"), uint_at(given, "z"), uint_at(given, "yaw"),
                                 uint_at(given, "pitch"), cJSON_IsTrue(item_at(given, "run")),
                                 cJSON_IsTrue(item_at(given, "jump"))}});
        input_stream(&writer, &input, before);
        input_stream(&reader, &read, before);
        assert_true(stream_ok(&reader) && input_equal(read, input));
        before = input;
    }
    assert_bytes_equal(buffer_bytes(&out), hex(text_at(vector, "bytes")));
    buffer_free(&out);
}

/* A third of the numbers are at each end of the range, where the residuals are largest. */
static double random_number(Rng *rng, double max) {
    return clamp(rng_between(rng, -3 * max, 3 * max), -max, max);
}

static Vec3 random_vector(Rng *rng, double max) {
    double x = random_number(rng, max), y = random_number(rng, max);
    return vec(x, y, random_number(rng, max));
}

static Pose random_pose(Rng *rng, double max) {
    Pose pose = {.is_present = true, .is_grounded = rng_below(rng, 2)};
    pose.teleports = (uint8_t)rng_below(rng, TELEPORT_COUNT_WRAP);
    pose.position = random_vector(rng, max);
    pose.velocity = random_vector(rng, max);
    pose.yaw = rng_between(rng, -360, 360);
    pose.pitch = random_number(rng, 360);
    return pose;
}

TEST(random_parts_round_trip_and_fit_a_snapshot) {
    Rng rng = {1};
    for (int round = 0; round < 600; round++) {
        size_t count = round % 2 ? POSES_PER_PART : 1 + rng_below(&rng, POSES_PER_PART);
        double max = MAX_COORDINATE / (round % 3 ? 1U << rng_below(&rng, 22) : 1);
        SnapshotPart baseline = {.tick = 2}, part = {.tick = 4 + 2 * rng_below(&rng, 40)};
        for (size_t i = 0; i < count; i++) {
            Pose then = random_pose(&rng, max), now = random_pose(&rng, max);
            baseline.rows[i] = snapshot_pack_pose(&then, MAX_MOVERS + i);
            bool stays = round % 5 == 0 && rng_below(&rng, 2);
            part.rows[i] = snapshot_pack_pose(stays ? &then : &now, MAX_MOVERS + i);
        }
        assert_in_range(round_trip(&part, NULL, count, NULL), 1, MAX_ROWS);
        assert_in_range(round_trip(&part, &baseline, count, NULL), 1, MAX_ROWS);
    }
}

TEST(the_largest_residuals_fit_a_snapshot_and_a_snapshot_fits_a_packet) {
    Vec3 far = vec(MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE), near = vec_scale(far, -1);
    for (int reverses = 0; reverses < 2; reverses++) {
        Pose then = {false, false, 0, far, far, 0, {-360}};
        Pose now = {true, true, 3, near, reverses ? near : far, 359.5, {360}};
        SnapshotPart baseline = {.tick = 2}, part = {.tick = UINT32_MAX - 1};
        for (size_t i = 0; i < POSES_PER_PART; i++) {
            baseline.rows[i] = snapshot_pack_pose(&then, MAX_MOVERS);
            part.rows[i] = snapshot_pack_pose(&now, MAX_MOVERS);
        }
        assert_in_range(round_trip(&part, &baseline, POSES_PER_PART, NULL), 400, MAX_ROWS);
    }
    static const uint8_t filler[MAX_ROWS];
    Message largest = {MSG_SNAPSHOT, .snapshot = {MAX_GAMES - 1,
                                                  UINT32_MAX,
                                                  UINT32_MAX,
                                                  0,
                                                  UINT32_MAX,
                                                  MAX_SERIAL,
                                                  63,
                                                  true,
                                                  {filler, MAX_ROWS},
                                                  {filler, MAX_OWN_STATE}}};
    Buffer out = {0};
    assert_true(message_write(&out, &largest));
    assert_true(out.size <= MAX_PLAINTEXT);
    buffer_free(&out);
}

TEST(a_correctly_predicted_row_takes_one_bit) {
    SnapshotPart baseline = {.tick = 100}, part = {.tick = 110};
    for (size_t i = 0; i < POSES_PER_PART; i++) {
        Pose pose = {true, .position = vec((double)i, 0, 0), .velocity = vec(5, 0, -2.5)};
        baseline.rows[i] = snapshot_pack_pose(&pose, i);
        pose.position = vec_mul_add(pose.position, pose.velocity, 10 * TICK_SECONDS);
        part.rows[i] = snapshot_pack_pose(&pose, i);
    }
    round_trip(&part, &baseline, POSES_PER_PART, "ff8000000000");
}

TEST(rounding_stays_within_a_step_and_rounds_heights_up) {
    Rng rng = {2};
    for (size_t round = 0; round < 5000; round++) {
        size_t index = round % POSES_PER_PART;
        double step = index < MAX_MOVERS ? 1.0 / 128 : 1.0 / 1024;
        Pose pose = random_pose(&rng, rng_between(&rng, 0, WORLD_LIMIT));
        PackedPose row = snapshot_pack_pose(&pose, index);
        Pose read = snapshot_unpack_pose(&row, index);
        assert_vec_near(vec_xz(read.position), pose.position.x, 0, pose.position.z, step / 2);
        assert_near(read.position.y, pose.position.y + step / 2, step * 0.502);
        assert_vec_near(vec_sub(read.velocity, pose.velocity), 0, 0, 0, 16 * step);
        assert_near(remainder(read.yaw - pose.yaw, 360), 0, 180.0 / 1024);
        assert_near(read.pitch, pose.pitch, 180.0 / 1024);
        assert_true(read.is_grounded == pose.is_grounded && read.teleports == pose.teleports);
    }
}

TEST(random_bytes_give_only_rows_in_range) {
    Rng rng = {3};
    SnapshotPart baseline = {0};
    size_t accepted = 0;
    for (int round = 0; round < 40000; round++) {
        /* Of the exact size, so that a sanitizer sees any read past the end. */
        size_t size = 1 + rng_below(&rng, 60), count = 1 + rng_below(&rng, 3);
        uint8_t *data = malloc(size);
        for (size_t i = 0; i < size; i++)
            data[i] = rng_below(&rng, 4) ? (uint8_t)rng_below(&rng, 256) : 0;
        SnapshotPart part = {.tick = baseline.tick + rng_below(&rng, 64)};
        if (snapshot_read((Bytes){data, size}, &part, round % 8 ? &baseline : NULL, count)) {
            for (const PackedPose *row = part.rows; row < part.rows + POSES_PER_PART; row++) {
                assert_in_range(row->columns[0], 0, MAX_POSE_FLAGS);
                for (size_t i = 1; i < ROW_COLUMNS; i++)
                    assert_true(abs(row->columns[i]) <= MAX_COLUMN_VALUE);
            }
            baseline = part;
            accepted++;
        }
        free(data);
    }
    assert_in_range(accepted, 2000, 38000);
}

TEST(a_history_keeps_its_latest_snapshots) {
    static SnapshotHistory history;
    assert_null(snapshot_history_at_tick(&history, UINT32_MAX));
    for (uint32_t i = 1; i <= KEPT_SNAPSHOTS + 5; i++)
        snapshot_history_add(&history, &(SnapshotPart){.tick = 10 * i});
    assert_int_equal(snapshot_history_get(&history, 0)->tick, 10 * (KEPT_SNAPSHOTS + 5));
    assert_null(snapshot_history_get(&history, KEPT_SNAPSHOTS));
    assert_int_equal(snapshot_history_at_tick(&history, 69)->tick, 60);
    assert_int_equal(snapshot_history_at_tick(&history, 70)->tick, 70);
    assert_null(snapshot_history_at_tick(&history, 59));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_and_exact_poses_match_their_vectors_both_ways),
        cmocka_unit_test(inputs_match_their_vector_both_ways),
        cmocka_unit_test(random_parts_round_trip_and_fit_a_snapshot),
        cmocka_unit_test(the_largest_residuals_fit_a_snapshot_and_a_snapshot_fits_a_packet),
        cmocka_unit_test(a_correctly_predicted_row_takes_one_bit),
        cmocka_unit_test(rounding_stays_within_a_step_and_rounds_heights_up),
        cmocka_unit_test(random_bytes_give_only_rows_in_range),
        cmocka_unit_test(a_history_keeps_its_latest_snapshots),
    };
    vectors = source_json("protocol/vectors.json");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    cJSON_Delete(vectors);
    return failed;
}
