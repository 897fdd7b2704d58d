#include "client/window/views/crossing/world/torch.h"

#include <math.h>

/* With no limit, this much is left when a good solution would end. */
static const double FUEL_AFTER_FAIR_COST = 0.3;

/* The sum of the paces is close to the best cost of the usual bridge puzzles. Where the paces are
 * all alike, each figure takes a trip there and a trip back. */
static double fair_cost(const CrossingSpec *puzzle) {
    double paces = 0;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        paces += (double)role->count * role->pace;
    return fmax(paces, 2.0 * puzzle->figure_count);
}

double torch_fuel(const CrossingSpec *puzzle, const CrossingState *crossing, double trip) {
    double used = crossing->cost;
    if (crossing->motion == MOTION_TRIP) {
        /* The cost includes the whole of a trip from the moment that it begins. */
        Group load = crossing_group(puzzle, crossing, ABOARD);
        used = fmax(used - (1 - trip) * trip_cost(puzzle, &load), 0);
    }
    if (puzzle->max_cost > 0) return fmax(1 - used / puzzle->max_cost, 0);
    double share = used / fair_cost(puzzle);
    return share > 1 ? FUEL_AFTER_FAIR_COST / share : 1 - (1 - FUEL_AFTER_FAIR_COST) * share;
}
