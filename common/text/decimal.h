/* Writes a number in decimal, so that it reads back exactly. Nothing here allocates. */
#pragma once

typedef struct {
    char storage[32];
} DecimalText;

/* Returns what printf's %g gives with 15 digits, or with 16 or 17 if fewer would read back as
 * another number. Zero has no sign. The result points into `text`. */
const char *decimal_format(double number, DecimalText *text);
