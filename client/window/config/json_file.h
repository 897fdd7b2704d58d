/* Reads one of the profile's JSON files, and reports its first error. It keeps nothing. */
#pragma once

#include "common/base/error.h"
#include "common/json/reader.h"

typedef struct {
    const char *path;
    const char *source; /* what an error calls the file */
    size_t max_size;
    /* This is called if the file is valid JSON. It reports errors through `root`. */
    void (*read)(void *context, const JsonValue *root);
    void *context;
} JsonFileDef;

bool json_file_read(JsonFileDef def, Error *err);
