/* Turns text into the modules of a QR code, with libqrencode. A QrCode owns its memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A reader needs this many light modules on every side. */
enum { QR_QUIET_ZONE = 4 };

typedef struct {
    int size; /* the number of modules along a side, with the quiet zone */
    uint8_t *modules;
} QrCode;

/* Returns false, and leaves the code all zeroes, if the text is empty or too long. */
bool qr_encode(const char *text, QrCode *code);
void qr_free(QrCode *code);

/* The top left corner of the quiet zone is 0, 0. Anything outside the code is light. */
bool qr_is_dark(const QrCode *code, int x, int y);
