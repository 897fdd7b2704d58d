/* Quantises and delta-encodes poses for snapshots. A game's poses are split into parts, and each
 * part is sent in its own packet, as a delta from a baseline that the client has acknowledged.
 * All the types are plain values. PROTOCOL.md gives the bit layout. */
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

/* The latest snapshots of one part. It starts as all zeroes. */
typedef struct {
    SnapshotPart parts[KEPT_SNAPSHOTS];
    size_t added_count;
} SnapshotHistory;

size_t snapshot_part_count(size_t pose_count);
size_t snapshot_rows_in_part(size_t pose_count, size_t part);

/* `index` is the pose's index in the whole game. Loose bodies get more precision than players,
 * because a client predicts how they are pushed. */
PackedPose snapshot_pack_pose(const Pose *pose, size_t index);
Pose snapshot_unpack_pose(const PackedPose *row, size_t index);

bool snapshot_is_still(const SnapshotPart *part);
bool snapshot_rows_equal(const SnapshotPart *a, const SnapshotPart *b);

/* The baseline is an earlier snapshot of the part, or NULL. Set the part's tick before reading. */
void snapshot_write(Buffer *out, const SnapshotPart *part, const SnapshotPart *baseline,
                    size_t row_count);
bool snapshot_read(Bytes rows, SnapshotPart *part, const SnapshotPart *baseline, size_t row_count);

/* Ticks must increase. */
void snapshot_history_add(SnapshotHistory *history, const SnapshotPart *part);

/* An age of 0 is the newest snapshot. Returns NULL for an age beyond the oldest. */
const SnapshotPart *snapshot_history_get(const SnapshotHistory *history, size_t age);

/* Returns the newest snapshot that is no later than the tick, or NULL. */
const SnapshotPart *snapshot_history_at_tick(const SnapshotHistory *history, uint32_t tick);

/* Writes or reads a pose without rounding it. */
void pose_stream(Stream *stream, Pose *pose);
