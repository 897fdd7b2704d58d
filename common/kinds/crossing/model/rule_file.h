/* Reads and writes one entry of the "rules" of a crossing's scene file. The caller owns the rule
 * and the trees. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

/* The keys of a sum's bounds, by BoundKind, and the names of places. Each list ends with NULL. */
extern const char *const bound_names[];
extern const char *const place_names[];

/* The puzzle's cast and river must have been read. Reports problems to the entry's error list. */
void rule_read(Rule *rule, const CrossingSpec *puzzle, const JsonValue *entry);
void rule_write(const Rule *rule, const CrossingSpec *puzzle, cJSON *entry);
cJSON *rule_schema(void);
