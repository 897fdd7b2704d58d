#include "common/json/error_list.h"

#include "common/base/utf8.h"

#include <string.h>

void error_list_add(ErrorList *errors, const char *place, const char *format, ...) {
    if (errors->count++ > MAX_LISTED_ERRORS) return;
    Buffer line = {0};
    if (errors->source) buffer_printf(&line, "%s: ", errors->source);
    if (errors->count > MAX_LISTED_ERRORS) {
        buffer_append_text(&line, "there are more faults; mend these first");
    } else {
        if (place && *place) buffer_printf(&line, "%s: ", place);
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(&line, format, arguments);
        va_end(arguments);
    }
    char printable[1024];
    text_copy(printable, sizeof printable, buffer_text(&line));
    buffer_printf(&errors->lines, "%s\n", printable);
    buffer_free(&line);
}

bool error_list_is_full(const ErrorList *errors) {
    return errors->count > MAX_LISTED_ERRORS;
}

void error_list_first(const ErrorList *errors, char *out, size_t capacity) {
    Buffer first = {0};
    const char *lines = buffer_text(&errors->lines);
    buffer_append(&first, (Bytes){(const uint8_t *)lines, strcspn(lines, "\n")});
    text_copy(out, capacity, buffer_text(&first));
    buffer_free(&first);
}
