/* The rows of races' results, which are a run of `result` messages: gathering them from pages,
 * reading them, and writing them as CSV. A ResultRow points into the rows' bytes. */
#pragma once

#include "common/base/error.h"
#include "common/game/race_standing.h"

/* More than a server stores for one address by default. */
enum { MAX_RESULT_BYTES = 512 << 20 };

typedef struct {
    const char *scene, *name;
    const char *id, *room; /* Either is empty if the server does not know it. */
    uint32_t round;
    uint32_t serial;   /* of the round on its server, or 0 if it is not stored */
    uint32_t ended_at; /* in Unix time, or 0 if it is not known */
    uint32_t best_cost;
    Standing standing;
    bool has_best_cost, bot;
} ResultRow;

/* Appends a page that was asked for with `after`, and that names `next`. Fails if the server could
 * go on sending pages for ever. */
bool race_results_add_page(Buffer *rows, Bytes page, uint32_t after, uint32_t next, Error *err);

/* Adds the rounds of `more` that `rows` lacks, and keeps all in the order in which they ended. */
void race_results_merge(Buffer *rows, Bytes more);

/* Reads the first row and advances `rows`. Returns false at the end, or at a damaged row. */
bool race_results_next(Bytes *rows, ResultRow *row);

bool result_rows_share_round(const ResultRow *a, const ResultRow *b);

/* Visits each row. Within each round, the leaders come first. */
void race_results_visit(Bytes rows, void (*visit)(const ResultRow *row, void *context),
                        void *context);

/* Appends a CSV file, with a header and the rows in that order. */
void race_results_write_csv(Bytes rows, Buffer *out);
