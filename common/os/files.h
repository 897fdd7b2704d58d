/* Small private files, such as keys and pins, and the folders that hold them. The files are written
 * atomically, and only their owner can read them. The caller owns the path buffers. */
#pragma once

#include "common/base/error.h"

typedef enum { KEEP_OLD, REPLACE_OLD } IfExists;

/* A path that is too long is left empty, so that using it fails. */
typedef struct {
    char text[4096];
} Path;

Path path_join(const char *folder, const char *name);

/* Returns a path in the folder whose name is `prefix` and the lowest number that is not taken. */
Path path_unused(const char *folder, const char *prefix);

/* Appends $`variable`/ferry, or else ~/`fallback`/ferry. */
bool xdg_folder(const char *variable, const char *fallback, Buffer *path, Error *err);

/* Appends the server's default data folder. */
bool default_data_folder(Buffer *path, Error *err);

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, Error *err);
/* Deletes a folder and the files in it, as far as it can. It does not follow a link. */
void folder_delete(const char *path);
/* Appends the names in a folder, each with its terminating zero. */
bool folder_list(const char *path, Buffer *names, Error *err);

bool file_exists(const char *path);
void file_delete(const char *path);
/* In seconds since 1970, or 0 if there is no such file. Touching a file sets that to now. */
int64_t file_changed_at(const char *path);
bool file_touch(const char *path);

/* Follows links. Returns 0 if there is no such file, or if it is not a regular one. */
uint64_t regular_file_size(const char *path);

/* Syncs a file or a folder, and returns 0 or a libuv error. One that cannot be opened, or does not
 * support syncing, is not an error. */
int file_sync(const char *path);

/* Gives a complete temporary file its real name, and syncs the folder. The caller then unlinks
 * `temp`. Returns 0 or a libuv error, which is UV_EEXIST if an old file was kept. */
int file_publish(const char *temp, const char *path, IfExists if_exists);

/* Removes any permissions for other users, if it can. */
void file_make_private(const char *path);

bool private_file_write(const char *path, Bytes content, IfExists if_exists, Error *err);
