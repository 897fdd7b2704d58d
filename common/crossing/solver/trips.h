/* Lists the trips that lead from one safe state to another, without allocating. Each can be sailed
 * back with the same load at the same cost, so they are also the trips that lead to that state. */
#pragma once

#include "common/crossing/solver/table.h"

/* Gives false to stop, having filled in the meter's refusal. The key is only lent. */
typedef bool TripVisitor(void *context, const Key *reached, uint32_t cost);

/* Gives false if the meter or the visitor did. The visitor may add to the table. */
bool trips_visit(const Table *table, uint32_t node, Meter *meter, TripVisitor *visit,
                 void *context);
