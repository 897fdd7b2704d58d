/* A library to preload into a program. On SIGUSR2 it prints the number of bytes in use on the heap,
 * and how many of those are SQLite's page cache. tests/soak reads them. */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

#pragma weak sqlite3_status64

static sigset_t signals;

static size_t live_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static long long cached_bytes(void) {
    sqlite3_int64 now = 0, peak;
    if (sqlite3_status64) sqlite3_status64(SQLITE_STATUS_PAGECACHE_OVERFLOW, &now, &peak, 0);
    return now;
}

static void *report_on_signal(void *unused) {
    for (int number; sigwait(&signals, &number) == 0;)
        fprintf(stderr, "live heap: %zu %lld\n", live_bytes(), cached_bytes());
    return unused;
}

/* The program's threads inherit the signal mask, so only this thread gets the signal. */
__attribute__((constructor)) static void start(void) {
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR2);
    pthread_t thread;
    if (pthread_sigmask(SIG_BLOCK, &signals, NULL) != 0 ||
        pthread_create(&thread, NULL, report_on_signal, NULL) != 0)
        abort();
}
