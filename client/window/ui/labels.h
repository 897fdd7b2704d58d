/* Shorthands for the text of labels and widget ids: the usual styles, and printf formatting with no
 * buffer to declare or free. */
#pragma once

#include "client/window/ui/ui.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_FORMATTED = 1024 };

/* Formats like printf. The string lasts until the end of the enclosing block. */
#define FORMAT(...) format_label((char[MAX_FORMATTED]){0}, __VA_ARGS__)

PRINTF_LIKE(2, 3) static inline char *format_label(char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, MAX_FORMATTED, format, arguments);
    va_end(arguments);
    return label;
}

/* The text with the keys of the device in use put in for each {bind}. It lasts as FORMAT's does. */
#define WITH_KEYS(ui, keyed) FORMAT("%s", ui_expand_keys(ui, (ui)->device, keyed).text)

static inline TextStyle plain_style(double size, int lines) {
    return (TextStyle){size, COLOUR_TEXT, .lines = lines};
}

static inline TextStyle dim_style(double size, int lines) {
    return (TextStyle){size, COLOUR_DIM, .lines = lines};
}

static inline TextStyle bold_style(double size, uint32_t colour) {
    return (TextStyle){size, colour, .bold = true};
}

static inline TextStyle heading_style(double size, uint32_t colour) {
    return (TextStyle){size, colour, .bold = true, .is_heading = true};
}

static inline TextStyle bold_centred(double size, uint32_t colour) {
    return (TextStyle){size, colour, .bold = true, .centred = true};
}
