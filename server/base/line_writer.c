#include "server/base/line_writer.h"

#include <string.h>

enum { RETRY_MS = 20 };

/* This avoids stdio, whose locks would hold up the end of the program. */
static bool write_all(uv_file descriptor, Bytes bytes) {
    while (bytes.size > 0) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
        int written = uv_fs_write(NULL, &request, descriptor, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        /* Another program may have made the descriptor non-blocking. */
        if (written == UV_EAGAIN)
            uv_sleep(RETRY_MS);
        else if (written <= 0)
            return false;
        else
            bytes = bytes_after(bytes, (size_t)written);
    }
    return true;
}

/* Each line is one write, so that it stays whole on a pipe that has other writers. Returns the
 * number of lines that could not be written. */
static size_t write_lines(uv_file descriptor, Bytes lines) {
    size_t failed = 0;
    while (lines.size > 0) {
        const uint8_t *end = memchr(lines.data, '\n', lines.size);
        size_t size = end ? (size_t)(end + 1 - lines.data) : lines.size;
        failed += !write_all(descriptor, (Bytes){lines.data, size});
        lines = bytes_after(lines, size);
    }
    return failed;
}

/* Returns how many dropped lines the reader has still not been told about. */
static size_t write_batch(LineWriter *writer, Bytes batch, size_t unreported) {
    size_t failed = write_lines(writer->descriptor, batch);
    writer->dropped += failed;
    unreported += failed;
    if (unreported == 0 || !writer->describe_dropped) return 0;
    Buffer report = {0};
    writer->describe_dropped(unreported, &report);
    if (write_all(writer->descriptor, buffer_bytes(&report))) unreported = 0;
    buffer_free(&report);
    return unreported;
}

static void run(void *context) {
    LineWriter *writer = context;
    uv_mutex_lock(&writer->mutex);
    while (writer->queue.size > 0 || !writer->is_stopping) {
        if (writer->queue.size == 0) {
            uv_cond_wait(&writer->changed, &writer->mutex);
            continue;
        }
        Buffer batch = writer->queue;
        size_t unreported = writer->unreported;
        writer->queue = (Buffer){0};
        writer->unreported = 0;
        uv_mutex_unlock(&writer->mutex);
        unreported = write_batch(writer, buffer_bytes(&batch), unreported);
        buffer_free(&batch);
        uv_mutex_lock(&writer->mutex);
        writer->unreported += unreported;
    }
    writer->has_finished = true;
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->mutex);
}

bool line_writer_start(LineWriter *writer) {
    writer->is_started = uv_mutex_init(&writer->mutex) == 0 &&
                         uv_cond_init(&writer->changed) == 0 &&
                         uv_thread_create(&writer->thread, run, writer) == 0;
    return writer->is_started;
}

void line_writer_add(LineWriter *writer, Bytes lines, size_t limit) {
    if (!writer->is_started) {
        writer->dropped += write_lines(writer->descriptor, lines);
        return;
    }
    uv_mutex_lock(&writer->mutex);
    size_t size = writer->queue.size;
    if (size + lines.size <= limit) buffer_append(&writer->queue, lines);
    writer->queue.failed = false;
    if (writer->queue.size == size) {
        writer->unreported++;
        writer->dropped++;
    }
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->mutex);
}

void line_writer_stop(LineWriter *writer, uint64_t deadline) {
    if (!writer->is_started) return;
    uv_mutex_lock(&writer->mutex);
    writer->is_stopping = true;
    uv_cond_broadcast(&writer->changed);
    for (uint64_t now; !writer->has_finished && (now = uv_hrtime()) < deadline;)
        (void)uv_cond_timedwait(&writer->changed, &writer->mutex, deadline - now);
    bool has_finished = writer->has_finished;
    uv_mutex_unlock(&writer->mutex);
    if (has_finished) uv_thread_join(&writer->thread);
}
