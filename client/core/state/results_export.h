/* Saves the results of races as a CSV file, without losing what the file held. A ResultsExport
 * starts as all zeroes, remembers the last table that it saved, and owns nothing. */
#pragma once

#include "common/base/error.h"

typedef struct {
    size_t size;
    uint64_t hash;
    /* The same for the table's start, up to the round that was still running. */
    size_t final_size;
    uint64_t final_hash;
} ResultsExport;

/* Refuses to put an empty table in place of one with rows. If the file holds anything else that
 * the new table lacks, a copy is kept as old_copy.h describes, and `notice` is set. */
bool results_export_save(ResultsExport *last, Bytes rows, const char *path, Error *notice,
                         Error *err);
