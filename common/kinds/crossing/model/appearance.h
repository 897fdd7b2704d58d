/* The part of a cast entry that says how a role looks and what it is called. It fills in and reads
 * a Looks that the puzzle owns. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

enum { MAX_FEATURES_LISTED = 64 };

/* Each is NULL-ended, and in the order of its enum. */
extern const char *const setting_names[];
extern const char *const shape_names[];
extern const char *const feature_names[];

/* As json_choice, but a name from a newer server, which this version cannot draw, is no fault. */
uint32_t appearance_choice(const JsonValue *value, const char *const *names, uint32_t fallback);

/* Defaults differ from one `position` in the cast to the next. */
void appearance_read(Appearance *looks, const JsonValue *entry, const char *role,
                     uint32_t position);
void appearance_write(const Appearance *looks, cJSON *entry);
