/* What the bots of one load have counted between them. It starts as all zeroes, and owns its list.
 */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    uint32_t connected; /* in their rooms at the end */
    double seconds_to_join;
    double snapshots_expected;
    uint64_t snapshots_received, refused, wins, reconnections;
    LIST_OF(double) confirmations; /* seconds from each command to its answer */
} Tally;

/* Sorts the confirmations. */
void tally_print(Tally *tally, bool as_json);
void tally_free(Tally *tally);
