/* Copies the files of a database that is to be restored or imported, so that they are only read.
 * The caller owns the paths. */
#pragma once

#include "common/base/error.h"

/* What a message calls the file. "-" stands for the standard input. */
const char *backup_name(const char *file);

/* Neither overwrites `to`. The second also copies the database's write-ahead log. */
bool backup_copy_file(const char *from, const char *to, Error *err);
bool backup_copy(const char *file, const char *to, Error *err);

/* Turns the error from opening `copy` into one about `file`. Returns false. */
bool backup_explain_failure(const char *file, const char *copy, const Error *cause, Error *err);
