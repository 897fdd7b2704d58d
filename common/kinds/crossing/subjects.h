/* What a marker can be on in a crossing: a figure, by its number from 1, or SUBJECT_BOAT. */
#pragma once

#include "common/base/buffer.h"

/* This is an entry of the crossing's SceneText. It appends to the caller's buffer. */
bool crossing_describe_subject(const void *spec, uint32_t subject, Buffer *out);
