/* Short marks that tell roles apart where their labels will not fit: "Ad" and "An" for Adam and
 * Anna, "W12" for walker 12, or at worst the role's number. A plain value. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

enum { MAX_ABBREVIATION = 12 };

typedef struct {
    char of[MAX_ROLES][MAX_ABBREVIATION + 1];
} Abbreviations;

/* Whether another role differs from it in looks only by colour, or not at all. */
bool role_has_lookalike(const CrossingSpec *puzzle, const Role *role);

/* Whether its looks alone say which role of the rules it is. */
bool role_is_recognisable(const CrossingSpec *puzzle, const Role *role);

/* Whether the cast cannot be matched to the rules by its looks alone. */
bool cast_needs_names(const CrossingSpec *puzzle);

/* No two are the same. */
Abbreviations abbreviations_for(const CrossingSpec *puzzle);
