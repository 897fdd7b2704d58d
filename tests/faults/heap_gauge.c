/* Preloaded into a program, this answers SIGUSR2 with a line that says how many bytes it has
 * allocated and not freed, and how many of those are SQLite's cache of pages. tests/soak reads it.
 */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

#pragma weak sqlite3_status64

static sigset_t question;

static size_t live_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static long long cached_bytes(void) {
    sqlite3_int64 now = 0, most;
    if (sqlite3_status64) sqlite3_status64(SQLITE_STATUS_PAGECACHE_OVERFLOW, &now, &most, 0);
    return now;
}

static void *answer(void *unused) {
    for (int number; sigwait(&question, &number) == 0;)
        fprintf(stderr, "live heap: %zu %lld\n", live_bytes(), cached_bytes());
    return unused;
}

/* The program's threads inherit the mask, so the signal comes only here. */
__attribute__((constructor)) static void start(void) {
    sigemptyset(&question);
    sigaddset(&question, SIGUSR2);
    pthread_t thread;
    if (pthread_sigmask(SIG_BLOCK, &question, NULL) != 0 ||
        pthread_create(&thread, NULL, answer, NULL) != 0)
        abort();
}
