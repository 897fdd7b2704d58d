/* The snapshots that have arrived, and the poses between and just beyond them.
 * Tracks start as all zeroes, and own their histories. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/snapshot.h"

typedef struct {
    FrameHistory *parts;
    size_t pose_count;
} Tracks;

typedef enum {
    SNAPSHOT_TAKEN,
    SNAPSHOT_USELESS, /* old, or built on a frame that is no longer kept */
    SNAPSHOT_MALFORMED,
} SnapshotResult;

/* Gives false when memory has run out. */
bool tracks_open(Tracks *tracks, size_t pose_count);
void tracks_close(Tracks *tracks);

SnapshotResult tracks_take(Tracks *tracks, const Message *snapshot);

/* 0 before the first. */
uint32_t tracks_newest_tick(const Tracks *tracks, size_t part);

/* Appends the newest tick of each part, as a `steer` message has them. */
void tracks_confirm(const Tracks *tracks, Buffer *out);

/* Its part must have a frame. Beyond the newest, a pose coasts for a while and then waits. */
Pose tracks_pose(const Tracks *tracks, size_t index, double tick, Vec3 *acceleration);
