/* Poses, rounded and packed for snapshots. A game's poses are split into parts, and each part
 * travels alone, as its difference from a frame that the client is known to have.
 * Frames and their histories are plain values. PROTOCOL.md has the bits. */
#pragma once

#include "common/codec/stream.h"
#include "common/math/pose.h"
#include "protocol/protocol.h"

enum { ROW_COLUMNS = 9 };

typedef struct {
    int32_t columns[ROW_COLUMNS];
} PackedPose;

/* One part at one tick. Rows beyond the part's last are zero. */
typedef struct {
    uint32_t tick;
    PackedPose rows[POSES_PER_PART];
} SnapshotPart;

/* The latest frames of one part. It starts as all zeroes. */
typedef struct {
    SnapshotPart parts[KEPT_SNAPSHOTS];
    size_t added_count;
} SnapshotHistory;

size_t snapshot_part_count(size_t pose_count);
size_t snapshot_rows_in_part(size_t pose_count, size_t part);

/* `index` is the pose's among all of the game's. Bodies are kept more finely than players, because
 * a client predicts how they are pushed. */
PackedPose snapshot_pack_pose(const Pose *pose, size_t index);
Pose snapshot_unpack_pose(const PackedPose *row, size_t index);

bool snapshot_is_still(const SnapshotPart *part);
bool snapshot_rows_equal(const SnapshotPart *a, const SnapshotPart *b);

/* The baseline is an earlier frame, or NULL. A frame that is to be read already has its tick. */
void snapshot_write(Buffer *out, const SnapshotPart *part, const SnapshotPart *baseline,
                    size_t row_count);
bool snapshot_read(Bytes rows, SnapshotPart *part, const SnapshotPart *baseline, size_t row_count);

/* Ticks must rise. */
void snapshot_history_add(SnapshotHistory *history, const SnapshotPart *part);

/* 0 is the newest; NULL beyond the oldest that is kept. */
const SnapshotPart *snapshot_history_get(const SnapshotHistory *history, size_t age);

/* The newest that is no later than the tick, or NULL. */
const SnapshotPart *snapshot_history_at_tick(const SnapshotHistory *history, uint32_t tick);

/* Writes or reads a pose without rounding it. */
void pose_stream(Stream *stream, Pose *pose);
