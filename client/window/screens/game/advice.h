/* The window's sentences for a hint and a review, in the puzzle's own units. Each function adds
 * them to the caller's buffer. */
#pragma once

#include "client/core/state/hints.h"

void add_hint_text(const Scene *scene, const Hint *hint, Buffer *out);
void add_review_text(const Scene *scene, const Review *review, Buffer *out);
