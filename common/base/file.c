#include "common/base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t most, Buffer *content, Refusal *why) {
    buffer_clear(content);
    FILE *file = fopen(path, "rb");
    if (!file) return refuse(why, REASON_SYSTEM, "%s: cannot be read: %s", path, strerror(errno));
    uint8_t block[4096];
    while (content->size <= most && !content->failed && !feof(file) && !ferror(file))
        buffer_append(content, (Bytes){block, fread(block, 1, sizeof block, file)});
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error) return refuse(why, REASON_SYSTEM, "%s: cannot be read: %s", path, strerror(error));
    if (content->size > most)
        return refuse(why, REASON_SYSTEM, "%s: is larger than the limit of %zu KiB", path,
                      most / 1024);
    return !content->failed || refuse_for_memory(why);
}
