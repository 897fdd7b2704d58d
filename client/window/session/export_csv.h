/* Saving a race's results where the user will find them. An Export is a plain value, which starts
 * as all zeroes. */
#pragma once

#include "common/base/error.h"

typedef struct {
    uint32_t unanswered; /* the number of its `tally`, or 0 */
    bool is_saved;
    char outcome[MAX_SENTENCE + 1024]; /* where the last one went, or why it did not; or empty */
} Export;

/* Makes a new file in ~/Documents, or else in the home folder. */
void export_save(Export *job, Bytes rows);
void export_fail(Export *job, const Refusal *why);
