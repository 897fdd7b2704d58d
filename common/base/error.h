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
} Refusal;

/* These return false, so that a check can end with `return refuse(...)`. */
bool refuse(Refusal *refusal, Reason reason, const char *format, ...) PRINTF_LIKE(3, 4);
bool refuse_for_memory(Refusal *refusal);

/* A refusal that came over the wire, whose name this version may not know. */
Refusal refusal_received(const char *reason, const char *message);
bool refusal_is(const Refusal *refusal, Reason reason);
const char *reason_name(Reason reason);
