#include "common/json/parse.h"

#include "common/text/unicode.h"

#include <string.h>

void faults_add(Faults *faults, const char *place, const char *format, ...) {
    if (faults->count++ > MAX_FAULTS) return;
    Buffer line = {0};
    if (faults->source) buffer_printf(&line, "%s: ", faults->source);
    if (faults->count > MAX_FAULTS) {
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
    buffer_printf(&faults->lines, "%s\n", printable);
    buffer_free(&line);
}

bool faults_are_full(const Faults *faults) {
    return faults->count > MAX_FAULTS;
}

void faults_first(const Faults *faults, char *out, size_t capacity) {
    Buffer first = {0};
    const char *lines = buffer_text(&faults->lines);
    buffer_append(&first, (Bytes){(const uint8_t *)lines, strcspn(lines, "\n")});
    text_copy(out, capacity, buffer_text(&first));
    buffer_free(&first);
}
