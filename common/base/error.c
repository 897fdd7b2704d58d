#include "common/base/error.h"

#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

static const char *const reason_names[] = {
#define REASON(constant, name) #name,
#include "protocol/reasons.def"
#undef REASON
};

bool refuse(Refusal *refusal, Reason reason, const char *format, ...) {
    /* Longer than the sentence, so that the cut falls between characters in the copy. */
    char message[MAX_SENTENCE + 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    *refusal = refusal_received(reason_names[reason], message);
    return false;
}

bool refuse_for_memory(Refusal *refusal) {
    return refuse(refusal, REASON_SYSTEM, "There is not enough memory for that.");
}

Refusal refusal_received(const char *reason, const char *message) {
    Refusal refusal;
    text_copy(refusal.reason, sizeof refusal.reason, reason);
    text_copy(refusal.message, sizeof refusal.message, message);
    return refusal;
}

bool refusal_is(const Refusal *refusal, Reason reason) {
    return strcmp(refusal->reason, reason_names[reason]) == 0;
}

const char *reason_name(Reason reason) {
    return reason_names[reason];
}
