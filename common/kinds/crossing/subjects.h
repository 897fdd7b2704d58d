/* What a marker can be on in a crossing: a figure, by its number from 1, or SUBJECT_BOAT. */
#pragma once

#include "common/base/buffer.h"

/* These are entries of the crossing's SceneText. The first appends to the caller's buffer. */
bool crossing_describe_subject(const void *spec, uint32_t subject, Buffer *out);
uint32_t crossing_find_subject(const void *spec, const char *typed);
