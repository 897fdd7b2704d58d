/* A chain of snapshot deltas, each against an earlier frame or none. Whatever is read can be
 * written against any baseline, within the limit of a packet, and reads back as the same. */
#include "common/codec/snapshot.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/target.h"

static void assert_survives(const Frame *frame, const Frame *baseline, size_t row_count) {
    Buffer rows = {0};
    frame_write(&rows, frame, baseline, row_count);
    assert_in_range(rows.size, 1, MAX_ROWS);
    Frame copy = {.tick = frame->tick};
    assert_true(frame_read(buffer_bytes(&rows), &copy, baseline, row_count));
    assert_true(frames_look_alike(&copy, frame));
    buffer_free(&rows);
}

static void read_delta(Bytes *input, FrameHistory *history, Frame *frame, size_t row_count) {
    const Frame *baseline = history_frame(history, choose(input, 4));
    if (!frame_read(choose_bytes(input, MAX_ROWS), frame, baseline, row_count)) return;
    for (size_t i = 0; i < row_count; i++) {
        Pose pose = pose_of_row(&frame->rows[i], i);
        assert_in_range(pose.warps, 0, WARP_COUNTS - 1);
    }
    history_add(history, frame);
    assert_ptr_equal(history_as_of(history, frame->tick), history_frame(history, 0));
}

static Vec3 choose_vector(Bytes *input, double most) {
    double x = choose_real(input, -most, most);
    double y = choose_real(input, -most, most);
    return vec(x, y, choose_real(input, -most, most));
}

/* As a server would make one, from poses as far and as fast as a save allows. */
static void round_poses(Bytes *input, Frame *frame, size_t row_count) {
    for (size_t i = 0; i < row_count; i++) {
        Pose pose = {.is_present = true, .warps = (uint8_t)choose(input, WARP_COUNTS)};
        pose.position = choose_vector(input, 4096);
        pose.velocity = choose_vector(input, 1000);
        pose.yaw = choose_real(input, -360, 360);
        pose.pitch = choose_real(input, -360, 360);
        frame->rows[i] = row_of_pose(&pose, i);
    }
}

static void run(Bytes input) {
    static FrameHistory history;
    history.added = 0;
    size_t row_count = 1 + choose(&input, POSES_PER_PART);
    for (uint32_t tick = 0; input.size > 0;) {
        tick += 1 + choose(&input, 64);
        Frame frame = {.tick = tick};
        const Frame *baseline = history_frame(&history, choose(&input, KEPT_SNAPSHOTS - 1) % 4);
        size_t before = history.added;
        if (choose(&input, 2)) {
            read_delta(&input, &history, &frame, (uint8_t)row_count);
        } else {
            round_poses(&input, &frame, (uint8_t)row_count);
            history_add(&history, &frame);
        }
        if (history.added > before) assert_survives(&frame, baseline, row_count);
    }
}

static void sow_delta(Bytes rows, uint8_t row_count) {
    Buffer seed = {0};
    buffer_append_byte(&seed, row_count - 1);
    for (int i = 0; i < 3; i++) {
        uint8_t heading[] = {1, 0, 1, 0, (uint8_t)(rows.size >> 8), (uint8_t)rows.size};
        buffer_append(&seed, (Bytes){heading, sizeof heading});
        buffer_append(&seed, rows);
    }
    sow(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void seeds(void) {
    for (uint32_t row_count = 1; row_count <= POSES_PER_PART; row_count *= 2) {
        Frame frame = {.tick = 2};
        Buffer rows = {0};
        Bytes noise = bytes_of_text("Any text will do as the choices of a few poses.");
        round_poses(&noise, &frame, row_count);
        frame_write(&rows, &frame, NULL, row_count);
        sow_delta(buffer_bytes(&rows), (uint8_t)row_count);
        buffer_free(&rows);
        sow_noise((Bytes){&(uint8_t){(uint8_t)(row_count - 1)}, 1}, (size_t)50 * row_count,
                  row_count);
    }
}

FUZZ_TARGET(snapshot, .run = run, .seeds = seeds, .longest = 2048, .brief_runs = 5000)
