/* Reads a whole file into a buffer that the caller owns, or writes one. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

bool file_read(const char *path, size_t max_size, Buffer *content, Error *err);

/* The same for a file that is open, and stays so. A refusal calls it `name`. */
bool file_read_stream(FILE *file, const char *name, size_t max_size, Buffer *content, Error *err);

bool file_write(const char *path, Bytes content, Error *err);
