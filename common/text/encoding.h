/* Turns a text file into UTF-8, whichever Unicode encoding an editor saved it in. */
#pragma once

#include "common/base/buffer.h"

/* Appends the text without its byte-order mark. Gives false at the first bytes that are not
 * Unicode, with `out` holding all that came before them. */
bool encoding_to_utf8(Bytes file, Buffer *out);
