/* Abbreviations that identify roles where their labels do not fit: "Ad" and "An" for Adam and Anna,
 * "W12" for walker 12, or at worst the role's number. An Abbreviations is a plain value. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

enum { MAX_ABBREVIATION = 12 };

typedef struct {
    char of[MAX_ROLES][MAX_ABBREVIATION + 1];
} Abbreviations;

/* Returns true if another role looks the same, apart from its colour. */
bool role_has_lookalike(const CrossingSpec *puzzle, const Role *role);

/* Returns true if a player can tell from the role's appearance which role the rules mean. */
bool role_is_recognisable(const CrossingSpec *puzzle, const Role *role);

/* Returns true if any role is not recognisable. */
bool cast_needs_names(const CrossingSpec *puzzle);

/* No two of the results are the same. */
Abbreviations abbreviations_for(const CrossingSpec *puzzle);
