/* Looks up translations in a .mo file, which GNU msgfmt compiles from a file in po/. A MoFile
 * borrows the file's bytes, and its results point into them. A zeroed MoFile has no translations.
 */
#pragma once

#include "common/base/error.h"

enum { MAX_MO_FILE_SIZE = 4 << 20 };

typedef struct {
    Bytes content;
    bool is_big_endian;
    uint32_t count, originals_at, translations_at;
    const char *plural_rule;
} MoFile;

/* Checks the whole file, so that no lookup can read outside it. `name` is for error messages. */
bool mo_file_parse(MoFile *file, Bytes content, const char *name, Error *err);

/* These return NULL if there is no translation. A key is the English text, in the singular, after
 * its context and the byte 4 if it has a context. */
const char *mo_file_find(const MoFile *file, const char *key);
const char *mo_file_find_plural(const MoFile *file, const char *key, uint64_t count);
