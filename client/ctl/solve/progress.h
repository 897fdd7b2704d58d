/* A line on stderr, if that is a terminal, that says how far a long search has got. A Progress
 * must stay where it is from progress_start to progress_end. */
#pragma once

#include "common/base/search_budget.h"

typedef struct {
    uint64_t next_report; /* in loads */
    int width;            /* of the widest line so far */
} Progress;

/* Gives the effort to search with. */
SearchBudget progress_start(Progress *progress, SearchWork budget);

/* Wipes the line. */
void progress_end(const Progress *progress);
