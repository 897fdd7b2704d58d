/* Fuzzes a chain of snapshot deltas, each against an earlier snapshot or none. Whatever is read
 * must fit a packet when written against any baseline, and must read back the same. */
#include "common/codec/snapshot.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/target.h"

static void assert_round_trips(const SnapshotPart *part, const SnapshotPart *baseline,
                               size_t row_count) {
    Buffer rows = {0};
    snapshot_write(&rows, part, baseline, row_count);
    assert_in_range(rows.size, 1, MAX_ROWS);
    SnapshotPart copy = {.tick = part->tick};
    assert_true(snapshot_read(buffer_bytes(&rows), &copy, baseline, row_count));
    assert_true(snapshot_rows_equal(&copy, part));
    buffer_free(&rows);
}

static void read_delta(Bytes *input, SnapshotHistory *history, SnapshotPart *part,
                       size_t row_count) {
    const SnapshotPart *baseline = snapshot_history_get(history, choose(input, 4));
    if (!snapshot_read(choose_bytes(input, MAX_ROWS), part, baseline, row_count)) return;
    for (size_t i = 0; i < row_count; i++) {
        Pose pose = snapshot_unpack_pose(&part->rows[i], i);
        assert_in_range(pose.teleports, 0, TELEPORT_COUNT_WRAP - 1);
    }
    snapshot_history_add(history, part);
    assert_ptr_equal(snapshot_history_at_tick(history, part->tick),
                     snapshot_history_get(history, 0));
}

static Vec3 choose_vector(Bytes *input, double max) {
    double x = choose_real(input, -max, max);
    double y = choose_real(input, -max, max);
    return vec(x, y, choose_real(input, -max, max));
}

/* Packs poses as a server would, with the largest positions and velocities that a save allows. */
static void pack_random_poses(Bytes *input, SnapshotPart *part, size_t row_count) {
    for (size_t i = 0; i < row_count; i++) {
        Pose pose = {.is_present = true, .teleports = (uint8_t)choose(input, TELEPORT_COUNT_WRAP)};
        pose.position = choose_vector(input, 4096);
        pose.velocity = choose_vector(input, 1000);
        pose.yaw = choose_real(input, -360, 360);
        pose.pitch = choose_real(input, -360, 360);
        part->rows[i] = snapshot_pack_pose(&pose, i);
    }
}

static void run(Bytes input) {
    static SnapshotHistory history;
    history.added_count = 0;
    size_t row_count = 1 + choose(&input, POSES_PER_PART);
    for (uint32_t tick = 0; input.size > 0;) {
        tick += 1 + choose(&input, 64);
        SnapshotPart part = {.tick = tick};
        const SnapshotPart *baseline =
            snapshot_history_get(&history, choose(&input, KEPT_SNAPSHOTS - 1) % 4);
        size_t before = history.added_count;
        if (choose(&input, 2)) {
            read_delta(&input, &history, &part, (uint8_t)row_count);
        } else {
            pack_random_poses(&input, &part, (uint8_t)row_count);
            snapshot_history_add(&history, &part);
        }
        if (history.added_count > before) assert_round_trips(&part, baseline, row_count);
    }
}

static void add_delta_seed(Bytes rows, uint8_t row_count) {
    Buffer seed = {0};
    buffer_append_byte(&seed, row_count - 1);
    for (int i = 0; i < 3; i++) {
        uint8_t header[] = {1, 0, 1, 0, (uint8_t)(rows.size >> 8), (uint8_t)rows.size};
        buffer_append(&seed, (Bytes){header, sizeof header});
        buffer_append(&seed, rows);
    }
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void seeds(void) {
    for (uint32_t row_count = 1; row_count <= POSES_PER_PART; row_count *= 2) {
        SnapshotPart part = {.tick = 2};
        Buffer rows = {0};
        Bytes noise = bytes_of_text("Any text will do as the choices of a few poses.");
        pack_random_poses(&noise, &part, row_count);
        snapshot_write(&rows, &part, NULL, row_count);
        add_delta_seed(buffer_bytes(&rows), (uint8_t)row_count);
        buffer_free(&rows);
        add_random_seed((Bytes){&(uint8_t){(uint8_t)(row_count - 1)}, 1}, (size_t)50 * row_count,
                        row_count);
    }
}

FUZZ_TARGET(snapshot, .run = run, .seeds = seeds, .max_size = 2048, .quick_runs = 5000)
