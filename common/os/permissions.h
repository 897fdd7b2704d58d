/* Explains why this user may not use a file or a folder. The usual cause is that root copied it or
 * made it, so the message names its owner and the command that gives it back. */
#pragma once

#include "common/base/error.h"

/* Replacing a file needs permission for its folder, and none for the file. */
typedef enum { TO_READ, TO_WRITE, TO_REPLACE } Access;

/* Fails only if permissions forbid the access. For a path that does not exist or cannot be reached,
 * it checks the nearest folder above it. Any other trouble is left for the caller to meet. */
bool permissions_check(const char *path, Access wanted, Error *err);
