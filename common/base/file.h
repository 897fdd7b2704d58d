/* Reads a whole file into a buffer that the caller owns. */
#pragma once

#include "common/base/refusal.h"

bool file_read(const char *path, size_t most, Buffer *content, Refusal *why);
