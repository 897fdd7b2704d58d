#include "common/base/error.h"

#include "common/base/utf8.h"

#include <stdio.h>
#include <string.h>

const ReasonInfo reasons[REASON_COUNT] = {
#define N_(text) text /* marks a text for translation, as in text/i18n.h */
#define REASON(constant, name, ...) {#name, .text = __VA_ARGS__},
#include "protocol/reasons.def"
#undef REASON
};

bool error_set(Error *err, Reason reason, const char *format, ...) {
    /* Longer than err->message, so that text_copy does the truncating, between characters. */
    char message[MAX_SENTENCE + 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    *err = error_from_wire(reasons[reason].name, message);
    return false;
}

bool error_set_reason(Error *err, Reason reason) {
    return error_set(err, reason, "%s", reasons[reason].text);
}

bool error_out_of_memory(Error *err) {
    return error_set(err, REASON_SYSTEM, "There is not enough memory for that.");
}

Error error_from_wire(const char *reason, const char *message) {
    Error err;
    text_copy(err.reason, sizeof err.reason, reason);
    text_copy(err.message, sizeof err.message, message);
    return err;
}

bool error_is(const Error *err, Reason reason) {
    return strcmp(err->reason, reasons[reason].name) == 0;
}

const char *reason_name(Reason reason) {
    return reasons[reason].name;
}
