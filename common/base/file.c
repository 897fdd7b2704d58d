#include "common/base/file.h"

#include <errno.h>
#include <string.h>

bool file_read_rest(FILE *file, const char *name, size_t most, Buffer *content, Refusal *why) {
    buffer_clear(content);
    uint8_t block[4096];
    while (content->size <= most && !content->failed && !feof(file) && !ferror(file))
        buffer_append(content, (Bytes){block, fread(block, 1, sizeof block, file)});
    if (ferror(file))
        return refuse(why, REASON_SYSTEM, "%s: cannot be read: %s", name, strerror(errno));
    if (content->size > most)
        return refuse(why, REASON_SYSTEM, "%s: is larger than the limit of %zu KiB", name,
                      most / 1024);
    return !content->failed || refuse_for_memory(why);
}

bool file_read(const char *path, size_t most, Buffer *content, Refusal *why) {
    buffer_clear(content);
    FILE *file = fopen(path, "rb");
    if (!file) return refuse(why, REASON_SYSTEM, "%s: cannot be read: %s", path, strerror(errno));
    bool is_read = file_read_rest(file, path, most, content, why);
    fclose(file);
    return is_read;
}

bool file_write(const char *path, Bytes content, Refusal *why) {
    FILE *file = fopen(path, "wb");
    bool is_written =
        file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1);
    if (file && fclose(file) != 0) is_written = false;
    return is_written ||
           refuse(why, REASON_SYSTEM, "%s: cannot be written: %s", path, strerror(errno));
}
