/* Snapshot interpolation. It keeps the recent snapshots, decodes each new one against its baseline,
 * and gives the poses between two snapshots or just after the newest. A SnapshotBuffer starts
 * zeroed and owns one history for each part of the snapshot. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/snapshot.h"

typedef struct {
    SnapshotHistory *parts;
    size_t pose_count;
} SnapshotBuffer;

typedef enum {
    SNAPSHOT_ADDED,
    SNAPSHOT_IGNORED, /* it is out of date, or its baseline is no longer kept */
    SNAPSHOT_MALFORMED,
} SnapshotResult;

/* Returns false when out of memory. */
bool snapshot_buffer_init(SnapshotBuffer *snapshots, size_t pose_count);
void snapshot_buffer_free(SnapshotBuffer *snapshots);

SnapshotResult snapshot_buffer_add(SnapshotBuffer *snapshots, const Message *snapshot);

/* Returns 0 until that part has had a snapshot. */
uint32_t snapshot_buffer_newest_tick(const SnapshotBuffer *snapshots, size_t part);

/* Appends the newest tick of each part, encoded as in a `steer` message. */
void snapshot_buffer_write_acks(const SnapshotBuffer *snapshots, Buffer *out);

/* The pose's part must have a snapshot. After the newest snapshot, the pose is extrapolated for a
 * few ticks and then stops. */
Pose snapshot_buffer_interpolate(const SnapshotBuffer *snapshots, size_t index, double tick,
                                 Vec3 *acceleration);
