#include "common/codec/snapshot.h"
#include "common/math/random.h"
#include "common/motion/input.h"
#include "common/motion/units.h"
#include "tests/unit/support/check.h"

enum { LARGEST_VALUE = 1 << 22, MOST_FLAGS = 15 };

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

/* Gives its size. `expected` may be NULL. */
static size_t round_trip(const Frame *frame, const Frame *baseline, size_t count,
                         const char *expected) {
    Buffer out = {0};
    frame_write(&out, frame, baseline, count);
    if (expected) assert_bytes_equal(buffer_bytes(&out), hex(expected));
    Frame read = {.tick = frame->tick};
    assert_true(frame_read(buffer_bytes(&out), &read, baseline, count));
    assert_true(frames_look_alike(frame, &read));
    assert_false(frame_read((Bytes){out.data, out.size - 1}, &read, baseline, count));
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
        assert_true(read.warps == pose->warps && read.yaw == pose->yaw);
        assert_true(read.pitch == pose->pitch && vec_distance(read.position, pose->position) == 0);
        assert_true(vec_distance(read.velocity, pose->velocity) == 0);
    }
    assert_true(stream_ok(&reader) && reader.input.size == 0);
    assert_bytes_equal(buffer_bytes(&out), expected);
    buffer_free(&out);
}

TEST(rows_and_exact_poses_match_their_vectors_both_ways) {
    static FrameHistory history;
    size_t count = uint_at(item_at(vectors, "poses"), "count");
    const cJSON *vector, *given;
    cJSON_ArrayForEach(vector, item_at(item_at(vectors, "poses"), "ticks")) {
        Pose poses[POSES_PER_PART] = {0};
        Frame frame = {.tick = uint_at(vector, "tick")};
        cJSON_ArrayForEach(given, item_at(vector, "present")) {
            size_t index = uint_at(given, "index");
            poses[index] = pose_from(given);
            frame.rows[index] = row_of_pose(&poses[index], index);
            for (size_t i = 0; i < ROW_COLUMNS; i++)
                assert_near(frame.rows[index].columns[i], number_at(item_at(given, "row"), i), 0);
        }
        uint32_t age = uint_at(vector, "age");
        round_trip(&frame, age ? history_as_of(&history, frame.tick - age) : NULL, count,
                   text_at(vector, "rows"));
        history_add(&history, &frame);
        check_exact(poses, count, hex(text_at(vector, "exact")));
    }
    assert_int_equal(history.added, 4);
}

TEST(inputs_match_their_vector_both_ways) {
    const cJSON *vector = item_at(vectors, "inputs"), *given;
    Buffer out = {0};
    Stream writer = stream_writer(&out), reader = stream_reader(hex(text_at(vector, "bytes")));
    Steering before = {0}, read;
    cJSON_ArrayForEach(given, item_at(vector, "fields")) {
        Steering input = steering_of_action(&(Message){
            MSG_INPUT, .input = {uint_at(given, "x"), uint_at(given, "z"), uint_at(given, "yaw"),
                                 uint_at(given, "pitch"), cJSON_IsTrue(item_at(given, "run")),
                                 cJSON_IsTrue(item_at(given, "jump"))}});
        steering_stream(&writer, &input, before);
        steering_stream(&reader, &read, before);
        assert_true(stream_ok(&reader) && steering_equal(read, input));
        before = input;
    }
    assert_bytes_equal(buffer_bytes(&out), hex(text_at(vector, "bytes")));
    buffer_free(&out);
}

/* A third of the numbers are at each end, where the misses are widest. */
static double random_number(Dice *dice, double most) {
    return clamped(dice_between(dice, -3 * most, 3 * most), -most, most);
}

static Vec3 random_vector(Dice *dice, double most) {
    double x = random_number(dice, most), y = random_number(dice, most);
    return vec(x, y, random_number(dice, most));
}

static Pose random_pose(Dice *dice, double most) {
    Pose pose = {.is_present = true, .is_grounded = dice_roll(dice, 2)};
    pose.warps = (uint8_t)dice_roll(dice, WARP_COUNTS);
    pose.position = random_vector(dice, most);
    pose.velocity = random_vector(dice, most);
    pose.yaw = dice_between(dice, -360, 360);
    pose.pitch = random_number(dice, 360);
    return pose;
}

TEST(random_frames_come_back_and_fit_a_snapshot) {
    Dice dice = {1};
    for (int round = 0; round < 600; round++) {
        size_t count = round % 2 ? POSES_PER_PART : 1 + dice_roll(&dice, POSES_PER_PART);
        double most = FAR_BEYOND_REACH / (round % 3 ? 1U << dice_roll(&dice, 22) : 1);
        Frame baseline = {.tick = 2}, frame = {.tick = 4 + 2 * dice_roll(&dice, 40)};
        for (size_t i = 0; i < count; i++) {
            Pose then = random_pose(&dice, most), now = random_pose(&dice, most);
            baseline.rows[i] = row_of_pose(&then, MAX_MOVERS + i);
            bool stays = round % 5 == 0 && dice_roll(&dice, 2);
            frame.rows[i] = row_of_pose(stays ? &then : &now, MAX_MOVERS + i);
        }
        assert_in_range(round_trip(&frame, NULL, count, NULL), 1, MAX_ROWS);
        assert_in_range(round_trip(&frame, &baseline, count, NULL), 1, MAX_ROWS);
    }
}

TEST(the_widest_misses_fit_a_snapshot_and_a_snapshot_fits_a_packet) {
    Vec3 far = vec(FAR_BEYOND_REACH, FAR_BEYOND_REACH, FAR_BEYOND_REACH), near = vec_scale(far, -1);
    for (int reverses = 0; reverses < 2; reverses++) {
        Pose then = {false, false, 0, far, far, 0, {-360}};
        Pose now = {true, true, 3, near, reverses ? near : far, 359.5, {360}};
        Frame baseline = {.tick = 2}, frame = {.tick = UINT32_MAX - 1};
        for (size_t i = 0; i < POSES_PER_PART; i++) {
            baseline.rows[i] = row_of_pose(&then, MAX_MOVERS);
            frame.rows[i] = row_of_pose(&now, MAX_MOVERS);
        }
        assert_in_range(round_trip(&frame, &baseline, POSES_PER_PART, NULL), 400, MAX_ROWS);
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
                                                  {filler, MAX_OWN}}};
    Buffer out = {0};
    assert_true(message_write(&out, &largest));
    assert_true(out.size <= MAX_PLAINTEXT);
    buffer_free(&out);
}

TEST(a_row_that_was_guessed_right_takes_one_bit) {
    Frame baseline = {.tick = 100}, frame = {.tick = 110};
    for (size_t i = 0; i < POSES_PER_PART; i++) {
        Pose pose = {true, .position = vec((double)i, 0, 0), .velocity = vec(5, 0, -2.5)};
        baseline.rows[i] = row_of_pose(&pose, i);
        pose.position = vec_along(pose.position, pose.velocity, 10 * TICK_SECONDS);
        frame.rows[i] = row_of_pose(&pose, i);
    }
    round_trip(&frame, &baseline, POSES_PER_PART, "ff8000000000");
}

TEST(rounding_stays_within_a_step_and_never_sinks) {
    Dice dice = {2};
    for (size_t round = 0; round < 5000; round++) {
        size_t index = round % POSES_PER_PART;
        double step = index < MAX_MOVERS ? 1.0 / 128 : 1.0 / 1024;
        Pose pose = random_pose(&dice, dice_between(&dice, 0, WORLD_REACH));
        Row row = row_of_pose(&pose, index);
        Pose read = pose_of_row(&row, index);
        assert_vec_near(vec_flat(read.position), pose.position.x, 0, pose.position.z, step / 2);
        assert_near(read.position.y, pose.position.y + step / 2, step * 0.502);
        assert_vec_near(vec_sub(read.velocity, pose.velocity), 0, 0, 0, 16 * step);
        assert_near(remainder(read.yaw - pose.yaw, 360), 0, 180.0 / 1024);
        assert_near(read.pitch, pose.pitch, 180.0 / 1024);
        assert_true(read.is_grounded == pose.is_grounded && read.warps == pose.warps);
    }
}

TEST(random_bytes_give_only_rows_in_range) {
    Dice dice = {3};
    Frame baseline = {0};
    size_t accepted = 0;
    for (int round = 0; round < 40000; round++) {
        /* Of the exact size, so that a sanitizer sees any read past the end. */
        size_t size = 1 + dice_roll(&dice, 60), count = 1 + dice_roll(&dice, 3);
        uint8_t *data = malloc(size);
        for (size_t i = 0; i < size; i++)
            data[i] = dice_roll(&dice, 4) ? (uint8_t)dice_roll(&dice, 256) : 0;
        Frame frame = {.tick = baseline.tick + dice_roll(&dice, 64)};
        if (frame_read((Bytes){data, size}, &frame, round % 8 ? &baseline : NULL, count)) {
            for (const Row *row = frame.rows; row < frame.rows + POSES_PER_PART; row++) {
                assert_in_range(row->columns[0], 0, MOST_FLAGS);
                for (size_t i = 1; i < ROW_COLUMNS; i++)
                    assert_true(abs(row->columns[i]) <= LARGEST_VALUE);
            }
            baseline = frame;
            accepted++;
        }
        free(data);
    }
    assert_in_range(accepted, 2000, 38000);
}

TEST(a_history_keeps_its_latest_frames) {
    static FrameHistory history;
    assert_null(history_as_of(&history, UINT32_MAX));
    for (uint32_t i = 1; i <= KEPT_SNAPSHOTS + 5; i++)
        history_add(&history, &(Frame){.tick = 10 * i});
    assert_int_equal(history_frame(&history, 0)->tick, 10 * (KEPT_SNAPSHOTS + 5));
    assert_null(history_frame(&history, KEPT_SNAPSHOTS));
    assert_int_equal(history_as_of(&history, 69)->tick, 60);
    assert_int_equal(history_as_of(&history, 70)->tick, 70);
    assert_null(history_as_of(&history, 59));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_and_exact_poses_match_their_vectors_both_ways),
        cmocka_unit_test(inputs_match_their_vector_both_ways),
        cmocka_unit_test(random_frames_come_back_and_fit_a_snapshot),
        cmocka_unit_test(the_widest_misses_fit_a_snapshot_and_a_snapshot_fits_a_packet),
        cmocka_unit_test(a_row_that_was_guessed_right_takes_one_bit),
        cmocka_unit_test(rounding_stays_within_a_step_and_never_sinks),
        cmocka_unit_test(random_bytes_give_only_rows_in_range),
        cmocka_unit_test(a_history_keeps_its_latest_frames),
    };
    vectors = source_json("protocol/vectors.json");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    cJSON_Delete(vectors);
    return failed;
}
