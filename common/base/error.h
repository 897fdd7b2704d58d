/* An error: the name of its reason, for programs, and a message, for people. An Error is a plain
 * value that the caller owns. Its message is always safe to print, whatever text went into it. */
#pragma once

#include "common/base/buffer.h"
#include "protocol/protocol.h"

typedef enum {
#define REASON(constant, name, ...) REASON_##constant,
#include "protocol/reasons.def"
#undef REASON
    REASON_COUNT
} Reason;

/* One row of protocol/reasons.def. */
typedef struct {
    const char *name;
    const char *text;  /* a short English text, or NULL */
    bool adds_message; /* a translation of `text` is shown with the error's own message after it */
    bool
        replaces_message; /* the message is for a host, so the window shows `text` in English too */
} ReasonInfo;

extern const ReasonInfo reasons[REASON_COUNT];

typedef struct {
    char reason[MAX_REASON + 1];
    char message[MAX_SENTENCE + 1];
} Error;

/* These three return false, so that a function can end with `return error_set(...)`.
 * error_set_reason uses the reason's short text as the message. */
bool error_set(Error *err, Reason reason, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_set_reason(Error *err, Reason reason);
bool error_out_of_memory(Error *err);

/* Makes an error that a peer sent. This version may not know its reason. */
Error error_from_wire(const char *reason, const char *message);
bool error_is(const Error *err, Reason reason);
const char *reason_name(Reason reason);
