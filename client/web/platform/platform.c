#include "client/window/platform/platform.h"

#include "client/core/os/os_posix.h"
#include "client/web/platform/linkage.h"

WEB_IMPORT(locks, restart_tabs) void restart_tabs(const char *notice);

bool platform_is_browser(void) {
    return true;
}

void platform_restart(const char *notice) {
    restart_tabs(notice);
}

uint64_t platform_now_ms(void) {
    return os_now_ms();
}

double platform_now_seconds(void) {
    return os_now_seconds();
}

/* Makes space for a script to append to a buffer. Returns NULL if memory has run out. */
WEB_EXPORT(extend_buffer) uint8_t *extend_buffer(Buffer *buffer, size_t size);

uint8_t *extend_buffer(Buffer *buffer, size_t size) {
    static const uint8_t zeroes[1024];
    size_t start = buffer->size;
    for (size_t left = size, step; left > 0; left -= step) {
        step = left < sizeof zeroes ? left : sizeof zeroes;
        buffer_append(buffer, (Bytes){zeroes, step});
    }
    return buffer->failed || size == 0 ? NULL : buffer->data + start;
}
