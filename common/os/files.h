/* Keys and pins on disk: small files that only their owner can read, written whole or not at all,
 * and the folders that hold them. Paths go into buffers that the caller owns. */
#pragma once

#include "common/base/error.h"

typedef enum { KEEP_OLD, REPLACE_OLD } WhenPresent;

/* Appends $`variable`/ferry, or else ~/`fallback`/ferry. */
bool xdg_folder(const char *variable, const char *fallback, Buffer *path, Refusal *why);

/* Appends the folder that a server uses when it is given none. */
bool default_data_folder(Buffer *path, Refusal *why);

/* Makes the folder, and those above it. */
bool folder_make(const char *path, Refusal *why);
bool file_exists(const char *path);

/* Gives a draft that is on disk its real name, and syncs the folder so that the name lasts. The
 * caller then removes the draft's. Gives 0 or libuv's error: UV_EEXIST if an old file was kept. */
int file_publish(const char *draft, const char *path, WhenPresent when_present);

bool private_file_write(const char *path, Bytes content, WhenPresent when_present, Refusal *why);

/* A file of two lines: a heading that names its format and version, and a value. Reading it
 * takes away any rights of others, such as a copy from a backup may have. */
bool private_line_write(const char *path, const char *heading, const char *value,
                        WhenPresent when_present, Refusal *why);
bool private_line_read(const char *path, const char *heading, char *value, size_t capacity,
                       Refusal *why);
bool refuse_as_damaged(Refusal *why, const char *path);
