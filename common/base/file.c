#include "common/base/file.h"

#include <errno.h>
#include <string.h>

bool file_read_stream(FILE *file, const char *name, size_t max_size, Buffer *content, Error *err) {
    buffer_clear(content);
    uint8_t block[4096];
    while (content->size <= max_size && !content->failed && !feof(file) && !ferror(file))
        buffer_append(content, (Bytes){block, fread(block, 1, sizeof block, file)});
    if (ferror(file))
        return error_set(err, REASON_SYSTEM, "%s: cannot be read: %s", name, strerror(errno));
    if (content->size > max_size) return error_file_too_large(err, name, max_size);
    return !content->failed || error_out_of_memory(err);
}

bool file_read(const char *path, size_t max_size, Buffer *content, Error *err) {
    buffer_clear(content);
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(err, REASON_SYSTEM, "%s: cannot be read: %s", path, strerror(errno));
    bool ok = file_read_stream(file, path, max_size, content, err);
    fclose(file);
    return ok;
}

bool file_write(const char *path, Bytes content, Error *err) {
    FILE *file = fopen(path, "wb");
    bool ok = file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1);
    if (file && fclose(file) != 0) ok = false;
    return ok || error_set(err, REASON_SYSTEM, "%s: cannot be written: %s", path, strerror(errno));
}
