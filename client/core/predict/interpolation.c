#include "client/core/predict/interpolation.h"

#include "common/math/units.h"

#include <stdlib.h>

static const double MAX_EXTRAPOLATION = 10; /* in ticks */

bool snapshot_buffer_init(SnapshotBuffer *snapshots, size_t pose_count) {
    *snapshots = (SnapshotBuffer){calloc(snapshot_part_count(pose_count), sizeof *snapshots->parts),
                                  pose_count};
    return snapshots->parts != NULL;
}

void snapshot_buffer_free(SnapshotBuffer *snapshots) {
    free(snapshots->parts);
    *snapshots = (SnapshotBuffer){0};
}

uint32_t snapshot_buffer_newest_tick(const SnapshotBuffer *snapshots, size_t part) {
    const SnapshotPart *newest = snapshot_history_get(&snapshots->parts[part], 0);
    return newest ? newest->tick : 0;
}

SnapshotResult snapshot_buffer_add(SnapshotBuffer *snapshots, const Message *snapshot) {
    uint32_t part = snapshot->snapshot.part, tick = snapshot->snapshot.tick,
             age = snapshot->snapshot.age;
    if (part >= snapshot_part_count(snapshots->pose_count) || age >= tick)
        return SNAPSHOT_MALFORMED;
    if (tick <= snapshot_buffer_newest_tick(snapshots, part)) return SNAPSHOT_IGNORED;
    const SnapshotPart *baseline =
        age ? snapshot_history_at_tick(&snapshots->parts[part], tick - age) : NULL;
    if (age && (!baseline || baseline->tick != tick - age)) return SNAPSHOT_IGNORED;
    SnapshotPart added = {.tick = tick};
    if (!snapshot_read(snapshot->snapshot.rows, &added, baseline,
                       snapshot_rows_in_part(snapshots->pose_count, part)))
        return SNAPSHOT_MALFORMED;
    snapshot_history_add(&snapshots->parts[part], &added);
    return SNAPSHOT_ADDED;
}

void snapshot_buffer_write_acks(const SnapshotBuffer *snapshots, Buffer *out) {
    Stream stream = stream_writer(out);
    for (size_t part = 0; part < snapshot_part_count(snapshots->pose_count); part++) {
        uint32_t tick = snapshot_buffer_newest_tick(snapshots, part);
        stream_uint(&stream, &tick, 0, UINT32_MAX);
    }
}

static Pose pose_in(const SnapshotPart *part, size_t index) {
    return snapshot_unpack_pose(&part->rows[index % POSES_PER_PART], index);
}

static Pose pose_between(const SnapshotPart *earlier, const SnapshotPart *later, size_t index,
                         double tick, Vec3 *acceleration) {
    Pose from = pose_in(earlier, index), to = pose_in(later, index);
    if (!from.is_present || !to.is_present || from.teleports != to.teleports) return from;
    /* A part at rest is not sent, so it started to move just before the later snapshot. */
    double span = snapshot_is_still(earlier) ? TICKS_PER_SNAPSHOT : later->tick - earlier->tick;
    double alpha = clamp(1 - (later->tick - tick) / span, 0, 1);
    if (alpha > 0)
        *acceleration = vec_scale(vec_sub(to.velocity, from.velocity), TICKS_PER_SECOND / span);
    return pose_lerp(from, to, alpha);
}

Pose snapshot_buffer_interpolate(const SnapshotBuffer *snapshots, size_t index, double tick,
                                 Vec3 *acceleration) {
    const SnapshotHistory *history = &snapshots->parts[index / POSES_PER_PART];
    const SnapshotPart *later = snapshot_history_get(history, 0);
    *acceleration = VEC_ZERO;
    if (tick >= later->tick) {
        Pose pose = pose_in(later, index);
        pose.position = vec_mul_add(pose.position, pose.velocity,
                                    min_real(tick - later->tick, MAX_EXTRAPOLATION) * TICK_SECONDS);
        return pose;
    }
    for (size_t age = 1; snapshot_history_get(history, age); age++) {
        const SnapshotPart *earlier = snapshot_history_get(history, age);
        if (earlier->tick <= tick) return pose_between(earlier, later, index, tick, acceleration);
        later = earlier;
    }
    return pose_in(later, index);
}
