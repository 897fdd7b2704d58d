/* Writes lines to a file descriptor from a thread of its own, so that a stopped terminal or an
 * unread pipe holds up nobody else. The descriptor's flags stay as they are, because other programs
 * share them. Lines wait in a bounded queue, and those that do not fit are dropped and counted.
 * Any thread may add lines. A LineWriter must be static, as its thread may outlive
 * line_writer_stop. */
#pragma once

#include "common/base/buffer.h"

#include <stdatomic.h>
#include <uv.h>

/* Its owner sets the first two fields, and the others start as zeroes. */
typedef struct {
    uv_file descriptor;
    /* Appends the line that takes the place of dropped lines. It runs on the writer's thread. */
    void (*describe_dropped)(size_t count, Buffer *out);

    atomic_size_t dropped; /* in all, including the lines whose write failed */
    bool is_started;
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards the fields below */
    uv_cond_t changed;
    Buffer queue;
    size_t unreported;
    bool is_stopping, has_finished;
} LineWriter;

/* Call this before other threads add lines. Until then, each line is written by its caller. */
bool line_writer_start(LineWriter *writer);

/* Queues whole lines, unless more than `limit` bytes would then be waiting. */
void line_writer_add(LineWriter *writer, Bytes lines, size_t limit);

/* Waits until the queue has been written, but not beyond a time of uv_hrtime. */
void line_writer_stop(LineWriter *writer, uint64_t deadline);
