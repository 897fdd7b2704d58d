/* Reads and writes whole files with stdio. The caller owns the buffers. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

bool file_read(const char *path, size_t max_size, Buffer *content, Error *err);

/* Reads the rest of an open file, and leaves it open. Error messages call the file `name`. */
bool file_read_stream(FILE *file, const char *name, size_t max_size, Buffer *content, Error *err);

bool file_write(const char *path, Bytes content, Error *err);
