#include "client/core/predict/interpolation.h"

#include "common/motion/units.h"

#include <stdlib.h>

static const double LONGEST_COAST = 10; /* in ticks */

bool tracks_open(Tracks *tracks, size_t pose_count) {
    *tracks = (Tracks){calloc(parts_for(pose_count), sizeof *tracks->parts), pose_count};
    return tracks->parts != NULL;
}

void tracks_close(Tracks *tracks) {
    free(tracks->parts);
    *tracks = (Tracks){0};
}

uint32_t tracks_newest_tick(const Tracks *tracks, size_t part) {
    const Frame *newest = history_frame(&tracks->parts[part], 0);
    return newest ? newest->tick : 0;
}

SnapshotResult tracks_take(Tracks *tracks, const Message *snapshot) {
    uint32_t part = snapshot->snapshot.part, tick = snapshot->snapshot.tick,
             age = snapshot->snapshot.age;
    if (part >= parts_for(tracks->pose_count) || age >= tick) return SNAPSHOT_MALFORMED;
    if (tick <= tracks_newest_tick(tracks, part)) return SNAPSHOT_USELESS;
    const Frame *baseline = age ? history_as_of(&tracks->parts[part], tick - age) : NULL;
    if (age && (!baseline || baseline->tick != tick - age)) return SNAPSHOT_USELESS;
    Frame frame = {.tick = tick};
    if (!frame_read(snapshot->snapshot.rows, &frame, baseline,
                    rows_in_part(tracks->pose_count, part)))
        return SNAPSHOT_MALFORMED;
    history_add(&tracks->parts[part], &frame);
    return SNAPSHOT_TAKEN;
}

void tracks_confirm(const Tracks *tracks, Buffer *out) {
    Stream stream = stream_writer(out);
    for (size_t part = 0; part < parts_for(tracks->pose_count); part++) {
        uint32_t tick = tracks_newest_tick(tracks, part);
        stream_uint(&stream, &tick, 0, UINT32_MAX);
    }
}

static Pose pose_in(const Frame *frame, size_t index) {
    return pose_of_row(&frame->rows[index % POSES_PER_PART], index);
}

static Pose pose_between_frames(const Frame *earlier, const Frame *later, size_t index, double tick,
                                Vec3 *acceleration) {
    Pose from = pose_in(earlier, index), to = pose_in(later, index);
    if (!from.is_present || !to.is_present || from.warps != to.warps) return from;
    /* Nothing is sent of a part at rest, so it set off only just before the later frame. */
    double span = frame_is_still(earlier) ? TICKS_PER_SNAPSHOT : later->tick - earlier->tick;
    double share = clamped(1 - (later->tick - tick) / span, 0, 1);
    if (share > 0)
        *acceleration = vec_scale(vec_sub(to.velocity, from.velocity), TICKS_PER_SECOND / span);
    return pose_between(from, to, share);
}

Pose tracks_pose(const Tracks *tracks, size_t index, double tick, Vec3 *acceleration) {
    const FrameHistory *history = &tracks->parts[index / POSES_PER_PART];
    const Frame *later = history_frame(history, 0);
    *acceleration = VEC_ZERO;
    if (tick >= later->tick) {
        Pose pose = pose_in(later, index);
        pose.position = vec_along(pose.position, pose.velocity,
                                  lesser(tick - later->tick, LONGEST_COAST) * TICK_SECONDS);
        return pose;
    }
    for (size_t age = 1; history_frame(history, age); age++) {
        const Frame *earlier = history_frame(history, age);
        if (earlier->tick <= tick)
            return pose_between_frames(earlier, later, index, tick, acceleration);
        later = earlier;
    }
    return pose_in(later, index);
}
