/* The terminal's sentences for a hint and a review. Each appends to the caller's buffer. */
#pragma once

#include "client/core/state/hints.h"

void describe_hint(const Scene *scene, const Hint *hint, Buffer *out);
void describe_review(const Scene *scene, const Review *review, Status status, Buffer *out);
