#include "common/replay/script_queue.h"

enum { BLOCK_SIZE = 64 << 10 };

static void stream_line(Stream *stream, ScriptLine *line) {
    uint32_t type = line->type;
    stream_uint(stream, &type, 0, LINE_ACTION);
    line->type = (LineType)type;
    stream_uint(stream, &line->ticks, 0, UINT32_MAX);
    input_stream(stream, &line->input, (PlayerInput){0});
    stream_bytes(stream, &line->action, UINT32_MAX);
    stream_uint(stream, &line->order, 0, UINT32_MAX);
    stream_uint(stream, &line->number, 0, UINT32_MAX);
}

static FILE *open_temporary_file(void) {
#ifdef __wasi__
    return NULL;
#else
    return tmpfile();
#endif
}

/* Where no temporary file can be made, as in a browser, the lines stay in memory. */
static void write_block(ScriptQueue *queue) {
    if (!queue->file && queue->newest.size < (size_t)2 * BLOCK_SIZE)
        queue->file = open_temporary_file();
    if (!queue->file) return;
    queue->has_failed |= fwrite(&queue->newest.size, sizeof(size_t), 1, queue->file) != 1 ||
                         fwrite(queue->newest.data, queue->newest.size, 1, queue->file) != 1 ||
                         fflush(queue->file) != 0;
    queue->blocks++;
    buffer_clear(&queue->newest);
}

void script_queue_push(ScriptQueue *queue, const ScriptLine *line) {
    Stream stream = stream_writer(&queue->newest);
    ScriptLine copy = *line;
    stream_line(&stream, &copy);
    queue->has_failed |= !stream_ok(&stream);
    if (!queue->has_failed && queue->newest.size >= BLOCK_SIZE) write_block(queue);
}

static bool read_block(ScriptQueue *queue) {
    size_t size;
    if (!queue->block.data && fseek(queue->file, 0, SEEK_SET) != 0) return false;
    if (fread(&size, sizeof size, 1, queue->file) != 1) return false;
    buffer_clear(&queue->block);
    for (uint8_t part[4096]; queue->block.size < size && !queue->block.failed;) {
        size_t left = size - queue->block.size, wanted = left < sizeof part ? left : sizeof part;
        if (fread(part, wanted, 1, queue->file) != 1) return false;
        buffer_append(&queue->block, (Bytes){part, wanted});
    }
    queue->blocks--;
    return !queue->block.failed;
}

static void next_block(ScriptQueue *queue) {
    if (queue->blocks > 0) {
        queue->has_failed |= !read_block(queue);
    } else {
        buffer_free(&queue->block);
        queue->block = queue->newest;
        queue->newest = (Buffer){0};
    }
    queue->unread = buffer_bytes(&queue->block);
}

bool script_queue_pop(ScriptQueue *queue, ScriptLine *line) {
    if (queue->unread.size == 0) next_block(queue);
    if (queue->unread.size == 0 || queue->has_failed) return false;
    Stream stream = stream_reader(queue->unread);
    *line = (ScriptLine){0};
    stream_line(&stream, line);
    queue->unread = stream.input;
    queue->has_failed = !stream_ok(&stream);
    return !queue->has_failed;
}

void script_queue_free(ScriptQueue *queue) {
    if (queue->file) fclose(queue->file);
    buffer_free(&queue->newest);
    buffer_free(&queue->block);
    *queue = (ScriptQueue){0};
}
