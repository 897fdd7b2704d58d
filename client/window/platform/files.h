/* Where the window puts a file that the user has asked for. */
#pragma once

#include "common/base/error.h"

/* A path that is not taken, such as ~/FOLDER/STEM-2031-04-25-2.SUFFIX; or in the home folder, if it
 * has no such folder. */
bool files_new_user_path(const char *folder, const char *stem, const char *suffix, Buffer *path,
                         Error *err);
