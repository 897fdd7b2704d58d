#include "common/codec/snapshot.h"

#include "common/codec/bits.h"
#include "common/math/angle.h"
#include "common/math/units.h"

#include <stdlib.h>
#include <string.h>

/* Velocities come before positions, because positions are predicted from them. */
enum { COLUMN_FLAGS, COLUMN_VELOCITY, COLUMN_POSITION = 4, COLUMN_YAW = 7, COLUMN_PITCH };
enum {
    IS_PRESENT = 1,
    IS_GROUNDED = 2,
    FLAGS_PER_WARP = 4,
    MAX_POSE_FLAGS = FLAGS_PER_WARP * TELEPORT_COUNT_WRAP - 1
};
enum {
    PLAYER_STEPS_PER_METRE = 128,
    BODY_STEPS_PER_METRE = 1024,
    POSITION_STEPS_PER_VELOCITY_STEP = 32,
    STEPS_PER_TURN = 1024,
    MAX_PREDICTED_TICKS = 32,
    MAX_GOLOMB_ORDER = 24,
    MAX_COLUMN_VALUE = 1 << 22,
};

size_t snapshot_part_count(size_t pose_count) {
    return (pose_count + POSES_PER_PART - 1) / POSES_PER_PART;
}

size_t snapshot_rows_in_part(size_t pose_count, size_t part) {
    size_t left = pose_count - part * POSES_PER_PART;
    return left < POSES_PER_PART ? left : POSES_PER_PART;
}

static double steps_per_metre(size_t index) {
    return index < MAX_MOVERS ? PLAYER_STEPS_PER_METRE : BODY_STEPS_PER_METRE;
}

static uint32_t flags_of(const Pose *pose) {
    return (pose->is_present ? IS_PRESENT : 0U) | (pose->is_grounded ? IS_GROUNDED : 0U) |
           pose->teleports * (unsigned)FLAGS_PER_WARP;
}

static void set_flags(Pose *pose, uint32_t flags) {
    pose->is_present = flags & IS_PRESENT;
    pose->is_grounded = flags & IS_GROUNDED;
    pose->teleports = (uint8_t)(flags / FLAGS_PER_WARP);
}

static int32_t rounded(double steps) {
    return (int32_t)round_half_up(clamp(steps, -MAX_COLUMN_VALUE, MAX_COLUMN_VALUE));
}

PackedPose snapshot_pack_pose(const Pose *pose, size_t index) {
    Vec3 at = vec_scale(pose->position, steps_per_metre(index));
    Vec3 velocity =
        vec_scale(pose->velocity, steps_per_metre(index) / POSITION_STEPS_PER_VELOCITY_STEP);
    /* Heights are rounded up, so that nothing appears to sink into the surface under it. */
    const double tolerance = 0.001;
    return (PackedPose){{(int32_t)flags_of(pose), rounded(velocity.x), rounded(velocity.y),
                         rounded(velocity.z), rounded(at.x), rounded(ceil(at.y - tolerance)),
                         rounded(at.z),
                         rounded(degrees_wrap(pose->yaw) / 360 * STEPS_PER_TURN) % STEPS_PER_TURN,
                         rounded(pose->pitch / 360 * STEPS_PER_TURN)}};
}

static Vec3 vector_at(const PackedPose *row, size_t column, double steps_per_unit) {
    const int32_t *steps = &row->columns[column];
    return vec_scale(vec(steps[0], steps[1], steps[2]), 1 / steps_per_unit);
}

Pose snapshot_unpack_pose(const PackedPose *row, size_t index) {
    Pose pose = {
        .position = vector_at(row, COLUMN_POSITION, steps_per_metre(index)),
        .velocity = vector_at(row, COLUMN_VELOCITY,
                              steps_per_metre(index) / POSITION_STEPS_PER_VELOCITY_STEP),
        .yaw = row->columns[COLUMN_YAW] * 360.0 / STEPS_PER_TURN,
        .pitch = row->columns[COLUMN_PITCH] * 360.0 / STEPS_PER_TURN,
    };
    set_flags(&pose, (uint32_t)row->columns[COLUMN_FLAGS]);
    return pose;
}

bool snapshot_is_still(const SnapshotPart *part) {
    for (size_t i = 0; i < POSES_PER_PART; i++)
        if (!vec_is_zero(vector_at(&part->rows[i], COLUMN_VELOCITY, 1))) return false;
    return true;
}

bool snapshot_rows_equal(const SnapshotPart *a, const SnapshotPart *b) {
    return memcmp(a->rows, b->rows, sizeof a->rows) == 0;
}

/* Predicts a column, assuming a constant acceleration since the baseline. */
static int32_t predict(const SnapshotPart *part, const SnapshotPart *baseline, size_t index,
                       size_t column) {
    if (!baseline) return 0;
    const int32_t *before = baseline->rows[index].columns, *after = part->rows[index].columns;
    if (column < COLUMN_POSITION || column >= COLUMN_YAW) return before[column];
    size_t velocity = column - COLUMN_POSITION + COLUMN_VELOCITY;
    int64_t ticks = part->tick - baseline->tick < MAX_PREDICTED_TICKS ? part->tick - baseline->tick
                                                                      : MAX_PREDICTED_TICKS;
    return before[column] + (int32_t)(((int64_t)before[velocity] + after[velocity]) * ticks *
                                      POSITION_STEPS_PER_VELOCITY_STEP / 2 / TICKS_PER_SECOND);
}

typedef struct {
    uint32_t values[POSES_PER_PART][ROW_COLUMNS];
    bool is_sent[POSES_PER_PART];
} Residuals;

/* Returns 0 if every residual of the column is 0, or else 1 + the best Golomb order for it. */
static unsigned choose_coding(const Residuals *residuals, size_t row_count, size_t column) {
    uint32_t largest = 0;
    for (size_t i = 0; i < row_count; i++) largest |= residuals->values[i][column];
    unsigned best = 0, min_bits = UINT32_MAX;
    for (unsigned order = 0; largest > 0 && order <= MAX_GOLOMB_ORDER && 1U << order <= 2 * largest;
         order++) {
        unsigned bits = golomb_length(order + 1, 0);
        for (size_t i = 0; i < row_count; i++)
            if (residuals->is_sent[i]) bits += golomb_length(residuals->values[i][column], order);
        if (bits >= min_bits) continue;
        min_bits = bits;
        best = order + 1;
    }
    return best;
}

void snapshot_write(Buffer *out, const SnapshotPart *part, const SnapshotPart *baseline,
                    size_t row_count) {
    Residuals residuals = {0};
    for (size_t i = 0; i < row_count; i++) {
        for (size_t column = 0; column < ROW_COLUMNS; column++) {
            residuals.values[i][column] =
                zigzag(part->rows[i].columns[column] - predict(part, baseline, i, column));
            residuals.is_sent[i] |= residuals.values[i][column] != 0;
        }
    }
    BitWriter writer = {.output = out};
    unsigned codings[ROW_COLUMNS];
    for (size_t column = 0; column < ROW_COLUMNS; column++) {
        codings[column] = choose_coding(&residuals, row_count, column);
        golomb_write(&writer, codings[column], 0);
    }
    for (size_t i = 0; i < row_count; i++) {
        bit_write(&writer, residuals.is_sent[i]);
        for (size_t column = 0; column < ROW_COLUMNS && residuals.is_sent[i]; column++)
            if (codings[column])
                golomb_write(&writer, residuals.values[i][column], codings[column] - 1);
    }
}

bool snapshot_read(Bytes rows, SnapshotPart *part, const SnapshotPart *baseline, size_t row_count) {
    BitReader reader = {.input = rows};
    unsigned codings[ROW_COLUMNS];
    for (size_t column = 0; column < ROW_COLUMNS; column++) {
        codings[column] = golomb_read(&reader, 0);
        if (codings[column] > MAX_GOLOMB_ORDER + 1) return false;
    }
    memset(part->rows, 0, sizeof part->rows);
    for (size_t i = 0; i < row_count; i++) {
        bool is_sent = bit_read(&reader);
        for (size_t column = 0; column < ROW_COLUMNS; column++) {
            int64_t value = predict(part, baseline, i, column);
            if (is_sent && codings[column])
                value += unzigzag(golomb_read(&reader, codings[column] - 1));
            if (column == COLUMN_FLAGS ? value < 0 || value > MAX_POSE_FLAGS
                                       : llabs(value) > MAX_COLUMN_VALUE)
                return false;
            part->rows[i].columns[column] = (int32_t)value;
        }
    }
    return !reader.failed;
}

void snapshot_history_add(SnapshotHistory *history, const SnapshotPart *part) {
    history->parts[history->added_count++ % KEPT_SNAPSHOTS] = *part;
}

const SnapshotPart *snapshot_history_get(const SnapshotHistory *history, size_t age) {
    if (age >= history->added_count || age >= KEPT_SNAPSHOTS) return NULL;
    return &history->parts[(history->added_count - 1 - age) % KEPT_SNAPSHOTS];
}

const SnapshotPart *snapshot_history_at_tick(const SnapshotHistory *history, uint32_t tick) {
    const SnapshotPart *part = snapshot_history_get(history, 0);
    for (size_t age = 1; part && part->tick > tick; age++)
        part = snapshot_history_get(history, age);
    return part;
}

void pose_stream(Stream *stream, Pose *pose) {
    uint32_t flags = flags_of(pose);
    stream_uint(stream, &flags, 0, MAX_POSE_FLAGS);
    set_flags(pose, flags);
    if (!pose->is_present) return;
    stream_vector_pair(stream, &pose->position, &pose->velocity, MAX_COORDINATE);
    stream_reals(stream, (double *[]){&pose->yaw, &pose->pitch}, 2, 360);
}
