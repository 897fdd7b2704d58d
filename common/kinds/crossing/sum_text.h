/* Puts a rule that compares a sum into words. Each function appends to the caller's buffer. */
#pragma once

#include "common/kinds/crossing/model/rules.h"

/* Appends whole sentences, such as "The number of knights on the far bank must never be exactly
 * 2." */
void sum_describe_rule(const CrossingSpec *puzzle, const Rule *rule, Buffer *out);

/* Appends a clause that says how a group broke the rule, such as "the total was 5, which is more
 * than 0: -3 for Wick and 8 for the big bag". */
void sum_describe_breach(const CrossingSpec *puzzle, const Rule *rule, const Group *group,
                         Buffer *out);
