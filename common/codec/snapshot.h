/* Poses, rounded and packed for snapshots. A game's poses are split into parts, and each part
 * travels alone, as its difference from a frame that the client is known to have.
 * Frames and their histories are plain values. PROTOCOL.md has the bits. */
#pragma once

#include "common/codec/stream.h"
#include "common/motion/pose.h"
#include "protocol/protocol.h"

enum { ROW_COLUMNS = 9 };

typedef struct {
    int32_t columns[ROW_COLUMNS];
} Row;

/* One part at one tick. Rows beyond the part's last are zero. */
typedef struct {
    uint32_t tick;
    Row rows[POSES_PER_PART];
} Frame;

/* The latest frames of one part. It starts as all zeroes. */
typedef struct {
    Frame frames[KEPT_SNAPSHOTS];
    size_t added;
} FrameHistory;

size_t parts_for(size_t pose_count);
size_t rows_in_part(size_t pose_count, size_t part);

/* `index` is the pose's among all of the game's. Bodies are kept more finely than players, because
 * a client predicts how they are pushed. */
Row row_of_pose(const Pose *pose, size_t index);
Pose pose_of_row(const Row *row, size_t index);

bool frame_is_still(const Frame *frame);
bool frames_look_alike(const Frame *a, const Frame *b);

/* The baseline is an earlier frame, or NULL. A frame that is to be read already has its tick. */
void frame_write(Buffer *out, const Frame *frame, const Frame *baseline, size_t row_count);
bool frame_read(Bytes rows, Frame *frame, const Frame *baseline, size_t row_count);

/* Ticks must rise. */
void history_add(FrameHistory *history, const Frame *frame);

/* 0 is the newest; NULL beyond the oldest that is kept. */
const Frame *history_frame(const FrameHistory *history, size_t age);

/* The newest that is no later than the tick, or NULL. */
const Frame *history_as_of(const FrameHistory *history, uint32_t tick);

/* Writes or reads a pose without rounding it. */
void pose_stream(Stream *stream, Pose *pose);
