/* The results of a room's rounds, as they came in its last `results` message. A row points into
 * those bytes. */
#pragma once

#include "common/base/error.h"
#include "common/game/race_standing.h"

typedef struct {
    const char *scene, *name;
    uint32_t round;
    Standing standing;
    bool bot;
} ResultRow;

/* Takes one row from the front. Gives false at the end, or where the rest is damaged. */
bool race_results_next(Bytes *rows, ResultRow *row);

/* Visits each row. Within each round, the leaders come first. */
void race_results_visit(Bytes rows, void (*visit)(const ResultRow *row, void *context),
                        void *context);

/* Appends a CSV file, with a heading and the rows in that order. */
void race_results_write_csv(Bytes rows, Buffer *out);

/* Writes that file: a plain one whole or not at all, and if it is new, for its owner alone. */
bool race_results_save_csv(Bytes rows, const char *path, Error *err);
