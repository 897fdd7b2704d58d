/* The boundary between the window and the system that it runs on. The headers of this folder are
 * the interface, which desktop/ implements for the desktop and client/web/platform for the browser.
 * Code above this folder sees no SDL, libuv, fontconfig or POSIX header, and never sleeps. Call
 * everything from the main thread.
 *
 * This header has the clock and the main loop. Child processes are started through local_server.h,
 * which ferryctl shares. */
#pragma once

#include "client/core/os/local_server.h"

/* In a browser, the window belongs to the server whose page it is. It cannot run a server or quit,
 * and it has no paths. */
bool platform_is_browser(void);

/* Call this first. It turns SIGINT and SIGTERM into a request to end platform_run. */
void platform_init(void);

/* Calls `frame` about 60 times a second, until it returns false or the program is interrupted. */
void platform_run(bool (*frame)(void *context), void *context);

/* Only for a browser. It starts the program again in every tab, and each then shows the notice. */
void platform_restart(const char *notice);

/* Both read one monotonic clock. */
uint64_t platform_now_ms(void);
double platform_now_seconds(void);
