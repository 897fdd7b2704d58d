/* Reads and writes whole files with stdio. The caller owns the buffers. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

bool file_read(const char *path, size_t max_size, Buffer *content, Error *err);

/* Reads the rest of an open file, and leaves it open. Error messages call the file `name`. */
bool file_read_stream(FILE *file, const char *name, size_t max_size, Buffer *content, Error *err);

static inline bool error_file_too_large(Error *err, const char *name, size_t max_size) {
    return error_set(err, REASON_SYSTEM, "%s: is larger than the limit of %zu KiB", name,
                     max_size / 1024);
}

bool file_write(const char *path, Bytes content, Error *err);
