#include "server/backup_files.h"

#include "common/os/files.h"
#include "common/os/permissions.h"
#include "server/db/restore.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_standard_input(const char *file) {
    return strcmp(file, "-") == 0;
}

const char *backup_name(const char *file) {
    return is_standard_input(file) ? "The standard input" : file;
}

static bool copy_stream(FILE *from, const char *name, const char *to, Error *err) {
    FILE *copy = fopen(to, "wbx");
    bool is_written = copy != NULL;
    char block[64 << 10];
    while (is_written && !feof(from) && !ferror(from)) {
        size_t size = fread(block, 1, sizeof block, from);
        is_written = fwrite(block, 1, size, copy) == size;
    }
    int error = errno;
    if (copy && fclose(copy) != 0) is_written = false, error = errno;
    if (ferror(from))
        return error_set(err, REASON_SYSTEM, "%s cannot be read: %s.", name, strerror(error));
    return is_written ||
           error_set(err, REASON_STORAGE, "%s cannot be written: %s.", to, strerror(error));
}

bool backup_copy_file(const char *from, const char *to, Error *err) {
    if (!permissions_check(from, TO_READ, err)) return false;
    FILE *file = fopen(from, "rb");
    if (!file)
        return error_set(err, REASON_SYSTEM, "%s cannot be read: %s.", from, strerror(errno));
    bool copied = copy_stream(file, from, to, err);
    fclose(file);
    return copied;
}

static Path log_of(const char *database) {
    Path path = {""};
    const char *suffix = db_file_names[DB_LOG_FILE] + strlen(db_file_names[DB_MAIN_FILE]);
    if (snprintf(path.text, sizeof path.text, "%s%s", database, suffix) >= (int)sizeof path.text)
        path.text[0] = 0;
    return path;
}

/* A database that a crashed server left, or that an earlier restore replaced, may have its latest
 * changes in a log beside it. */
bool backup_copy(const char *file, const char *to, Error *err) {
    if (is_standard_input(file)) return copy_stream(stdin, backup_name(file), to, err);
    return backup_copy_file(file, to, err) &&
           (!file_exists(log_of(file).text) ||
            backup_copy_file(log_of(file).text, log_of(to).text, err));
}

/* The cause begins with the copy's path, and its advice is for a server that cannot start. */
bool backup_explain_failure(const char *file, const char *copy, const Error *cause, Error *err) {
    const char *said = strstr(cause->message, copy);
    said = said ? said + strlen(copy) : " cannot be opened";
    return error_set(err, REASON_STORAGE, "%s%.*s.", backup_name(file), (int)strcspn(said, "."),
                     said);
}
