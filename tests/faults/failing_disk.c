/* A library to preload into a server. It makes writes fail or stall while a file named after the
 * fault exists in the folder $FAILING_DISK. tests/support/disks.py controls it.
 * If $KILL_AT_WRITE is a number, the server is killed half-way through that write. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

ssize_t pwrite64(int file, const void *bytes, size_t size, off_t offset);

static bool has_fault(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAILING_DISK"), name);
    return access(path, F_OK) == 0;
}

static void *in_libc(const char *name) {
    return dlsym(dlopen("libc.so.6", RTLD_LAZY), name);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off_t offset) {
    if (has_fault("read-only")) {
        errno = EROFS;
        return -1;
    }
    if (has_fault("stall")) fputs("the disk has stalled\n", stderr);
    while (has_fault("stall")) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    ssize_t (*real)(int, const void *, size_t, off_t);
    *(void **)&real = in_libc("pwrite64");
    static long writes;
    const char *last_write = getenv("KILL_AT_WRITE");
    if (last_write && ++writes == strtol(last_write, NULL, 10)) {
        real(file, bytes, size / 2, offset);
        raise(SIGKILL);
    }
    return real(file, bytes, size, offset);
}
