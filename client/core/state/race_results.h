/* Reads the rows of a `results` message, which cover all of a room's rounds, and exports them as
 * CSV. A ResultRow points into the message's bytes. */
#pragma once

#include "common/base/error.h"
#include "common/game/race_standing.h"

typedef struct {
    const char *scene, *name;
    uint32_t round;
    Standing standing;
    bool bot;
} ResultRow;

/* Reads the first row and advances `rows`. Returns false at the end, or at a damaged row. */
bool race_results_next(Bytes *rows, ResultRow *row);

/* Visits each row. Within each round, the leaders come first. */
void race_results_visit(Bytes rows, void (*visit)(const ResultRow *row, void *context),
                        void *context);

/* Appends a CSV file, with a header and the rows in that order. */
void race_results_write_csv(Bytes rows, Buffer *out);

/* Saves that file as os_save_file does. */
bool race_results_save_csv(Bytes rows, const char *path, Error *err);
