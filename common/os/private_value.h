/* Private files of two lines: a header with the format and its version, and a value such as a key.
 * The caller owns all the text. */
#pragma once

#include "common/os/files.h"

bool private_value_write(const char *path, const char *header, const char *value,
                         IfExists if_exists, Error *err);
/* This also removes any permissions for other users, such as a copy from a backup may have. */
bool private_value_read(const char *path, const char *header, char *value, size_t capacity,
                        Error *err);

/* Sets the error for a file whose value makes no sense. Returns false. */
bool error_damaged(Error *err, const char *path);
