/* Makes Latin, Greek and Cyrillic letters that look alike equal, so that names can be compared by
 * how they look. Results go into a buffer that the caller owns. */
#pragma once

#include "common/base/buffer.h"

/* Appends the text's skeleton, in which one letter stands for all that look like it. The skeleton
 * keeps letter case and accents, and has no invisible characters or compatibility forms. It keeps
 * "I" apart from "l", because folding its case would otherwise make "i" equal to "l" as well. */
void confusables_skeleton(Buffer *out, Bytes text);
