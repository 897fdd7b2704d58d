/* The files that the window reads and writes. Paths go into buffers that the caller owns. Reading a
 * whole file and writing a private one are in the two headers that the other programs share. */
#pragma once

#include "common/base/file.h"
#include "common/os/files.h"

/* FILE_OTHER is a folder, a pipe or a device. */
typedef enum { FILE_MISSING, FILE_REGULAR, FILE_OTHER } FileKind;

FileKind files_get_kind(const char *path);

/* Only for a browser, where the user cannot type a path. It shows the browser's dialog, and the
 * chosen file arrives as an INPUT_DROP event. Its path is empty if the user cancels. */
void files_ask_to_open(void);

typedef enum { USER_DOCUMENTS, USER_PICTURES } UserFolder;

/* Finds an unused path such as FOLDER/STEM-2031-04-25-2.SUFFIX. The folder is the first that exists
 * of the desktop's (its XDG user folder), ~/Documents or ~/Pictures, and the home folder. */
bool files_new_user_path(UserFolder which, const char *stem, const char *suffix, Buffer *path,
                         Error *err);

/* The pixels are opaque RGBA bytes with the bottom row first, as OpenGL reads them. */
bool files_write_png(const char *path, const uint8_t *pixels, int width, int height, Error *err);
