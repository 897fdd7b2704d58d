/* The snapshots that have arrived, and the poses between and just beyond them.
 * Tracks start as all zeroes, and own their histories. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/snapshot.h"

typedef struct {
    SnapshotHistory *parts;
    size_t pose_count;
} SnapshotBuffer;

typedef enum {
    SNAPSHOT_ADDED,
    SNAPSHOT_IGNORED, /* old, or built on a frame that is no longer kept */
    SNAPSHOT_MALFORMED,
} SnapshotResult;

/* Gives false when memory has run out. */
bool snapshot_buffer_init(SnapshotBuffer *snapshots, size_t pose_count);
void snapshot_buffer_free(SnapshotBuffer *snapshots);

SnapshotResult snapshot_buffer_add(SnapshotBuffer *snapshots, const Message *snapshot);

/* 0 before the first. */
uint32_t snapshot_buffer_newest_tick(const SnapshotBuffer *snapshots, size_t part);

/* Appends the newest tick of each part, as a `steer` message has them. */
void snapshot_buffer_write_acks(const SnapshotBuffer *snapshots, Buffer *out);

/* Its part must have a frame. Beyond the newest, a pose coasts for a while and then waits. */
Pose snapshot_buffer_interpolate(const SnapshotBuffer *snapshots, size_t index, double tick,
                                 Vec3 *acceleration);
