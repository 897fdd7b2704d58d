/* Keeps the content of a file that the user named for output, before it is replaced. The copy of
 * `class.csv` is `class.old-1.csv`, or the first such name that is free. This module owns nothing.
 */
#pragma once

#include "common/base/error.h"

/* Makes no copy if the file is missing, empty or not a regular one, or if `content`, which is about
 * to replace it, begins with all that it holds. After making one, it sets `notice`. */
bool old_copy_make(const char *path, Bytes content, Error *notice, Error *err);

/* Returns whether the file has this size and this hash_bytes, as when this program last saved it.
 */
bool file_is_unchanged(const char *path, size_t size, uint64_t hash);
