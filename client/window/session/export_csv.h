/* Saving a race's results where the user will find them. An Export is a plain value, which starts
 * as all zeroes. */
#pragma once

#include "common/base/error.h"

typedef struct {
    uint32_t in_flight; /* the number of its `tally`, or 0 */
    bool is_saved;
    char outcome[MAX_SENTENCE + 1024]; /* where the last one went, or why it did not; or empty */
} CsvExport;

/* Makes a new file in ~/Documents, or else in the home folder. */
void csv_export_save(CsvExport *job, Bytes rows);
void csv_export_fail(CsvExport *job, const Error *err);
