#include "client/core/state/results_export.h"

#include "client/core/os/old_copy.h"
#include "client/core/os/os_posix.h"
#include "client/core/state/race_results.h"
#include "common/base/file.h"
#include "common/math/hash.h"
#include "common/os/files.h"

#include <string.h>

/* True if the file holds more than one short line, which is all that an empty table has. */
static bool has_rows(const char *path) {
    enum { MAX_HEADER = 1024 };
    if (regular_file_size(path) == 0) return false;
    Buffer old = {0};
    bool is_short = file_read(path, MAX_HEADER, &old, &(Error){0});
    const char *text = buffer_text(&old);
    size_t header = strcspn(text, "\r\n");
    bool has_more = header + strspn(text + header, "\r\n") < old.size;
    buffer_free(&old);
    return !is_short || has_more;
}

/* The rows of a round that is still running come last, and have no serial number. */
static Bytes final_rows(Bytes rows) {
    Bytes rest = rows;
    size_t size = 0;
    for (ResultRow row; race_results_next(&rest, &row) && row.serial != 0;)
        size = rows.size - rest.size;
    return (Bytes){rows.data, size};
}

static ResultsExport describe(Bytes rows, Bytes table) {
    Buffer start = {0};
    race_results_write_csv(final_rows(rows), &start);
    size_t final_size = start.failed ? table.size : start.size;
    buffer_free(&start);
    return (ResultsExport){table.size, hash_bytes(table), final_size,
                           hash_bytes((Bytes){table.data, final_size})};
}

/* True if the table only brings the running round of the last export up to date, or adds to it. */
static bool is_update(const ResultsExport *last, Bytes table, const char *path) {
    return last->size > 0 && last->final_size <= table.size &&
           hash_bytes((Bytes){table.data, last->final_size}) == last->final_hash &&
           file_is_unchanged(path, last->size, last->hash);
}

bool results_export_save(ResultsExport *last, Bytes rows, const char *path, Error *notice,
                         Error *err) {
    if (rows.size == 0 && has_rows(path))
        return error_set(err, REASON_NOT_STARTED,
                         "No round has been raced here yet, so %s has been left as it is.", path);
    Buffer file = {0};
    race_results_write_csv(rows, &file);
    Bytes table = buffer_bytes(&file);
    bool saved = (!file.failed || error_out_of_memory(err)) &&
                 (is_update(last, table, path) || old_copy_make(path, table, notice, err)) &&
                 os_save_file(path, table, err);
    if (saved) *last = describe(rows, table);
    buffer_free(&file);
    return saved;
}
