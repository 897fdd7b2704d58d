/* Why something was not done: a name for programs and a sentence for people. The caller owns the
 * struct. The sentence is always safe to print, whatever text went into it. */
#pragma once

#include "common/base/buffer.h"
#include "protocol/protocol.h"

typedef enum {
#define REASON(constant, name) REASON_##constant,
#include "protocol/reasons.def"
#undef REASON
    REASON_COUNT
} Reason;

typedef struct {
    char reason[MAX_REASON + 1];
    char message[MAX_SENTENCE + 1];
} Error;

/* These return false, so that a check can end with `return refuse(...)`. */
bool error_set(Error *err, Reason reason, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_out_of_memory(Error *err);

/* A refusal that came over the wire, whose name this version may not know. */
Error error_from_wire(const char *reason, const char *message);
bool error_is(const Error *err, Reason reason);
const char *reason_name(Reason reason);
