/* Keys and pins on disk: small files that only their owner can read, written whole or not at all,
 * and the folders that hold them. Paths go into buffers that the caller owns. */
#pragma once

#include "common/base/error.h"

typedef enum { KEEP_OLD, REPLACE_OLD } IfExists;

/* Appends $`variable`/ferry, or else ~/`fallback`/ferry. */
bool xdg_folder(const char *variable, const char *fallback, Buffer *path, Error *err);

/* Appends the folder that a server uses when it is given none. */
bool default_data_folder(Buffer *path, Error *err);

/* Makes the folder, and those above it. */
bool folder_make(const char *path, Error *err);
bool file_exists(const char *path);

/* Gives a draft that is on disk its real name, and syncs the folder so that the name lasts. The
 * caller then removes the draft's. Gives 0 or libuv's error: UV_EEXIST if an old file was kept. */
int file_publish(const char *temp, const char *path, IfExists if_exists);

bool private_file_write(const char *path, Bytes content, IfExists if_exists, Error *err);

/* A file of two lines: a heading that names its format and version, and a value. Reading it
 * takes away any rights of others, such as a copy from a backup may have. */
bool private_value_write(const char *path, const char *header, const char *value,
                         IfExists if_exists, Error *err);
bool private_value_read(const char *path, const char *header, char *value, size_t capacity,
                        Error *err);
bool error_damaged(Error *err, const char *path);
