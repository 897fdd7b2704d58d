#include "client/window/platform/platform.h"

#include "client/core/os/os_posix.h"

#include <SDL.h>

enum { FRAME_MS = 16 };

bool platform_is_browser(void) {
    return false;
}

void platform_init(void) {
    os_catch_signals();
}

void platform_run(bool (*frame)(void *context), void *context) {
    while (!os_was_interrupted()) {
        uint64_t start = os_now_ms();
        if (!frame(context)) return;
        /* Not every display has vsync, so the loop limits the frame rate itself. */
        uint64_t spent = os_now_ms() - start;
        if (spent < FRAME_MS) SDL_Delay((Uint32)(FRAME_MS - 1 - spent));
    }
}

void platform_restart(const char *notice) {
    (void)notice;
}

uint64_t platform_now_ms(void) {
    return os_now_ms();
}

double platform_now_seconds(void) {
    return os_now_seconds();
}
