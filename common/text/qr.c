#include "common/text/qr.h"

#include <qrencode.h>
#include <stdlib.h>

/* A screen is never torn or dirty, so the least error correction serves, and gives the largest
 * modules. */
bool qr_encode(const char *text, QrCode *code) {
    *code = (QrCode){0};
    QRcode *encoded = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!encoded) return false;
    *code = (QrCode){encoded->width + 2 * QR_QUIET_ZONE, encoded->data};
    encoded->data = NULL;
    QRcode_free(encoded);
    return true;
}

void qr_free(QrCode *code) {
    free(code->modules);
    *code = (QrCode){0};
}

bool qr_is_dark(const QrCode *code, int x, int y) {
    int width = code->size - 2 * QR_QUIET_ZONE;
    x -= QR_QUIET_ZONE;
    y -= QR_QUIET_ZONE;
    return x >= 0 && y >= 0 && x < width && y < width && (code->modules[y * width + x] & 1);
}
