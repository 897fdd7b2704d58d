/* A library to preload, which lets a test step one program's clocks. FERRY_CLOCK_STEP names a file
 * that holds the seconds to add to the wall clock, and optionally those for the monotonic clock, as
 * native 64-bit integers. The test rewrites it in place. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    int64_t wall, monotonic;
} Steps;

static const volatile Steps *step_seconds = &(const Steps){0};

__attribute__((constructor)) static void map_file(void) {
    const char *path = getenv("FERRY_CLOCK_STEP");
    int file = path ? open(path, O_RDONLY) : -1;
    step_seconds = mmap(NULL, sizeof *step_seconds, PROT_READ, MAP_SHARED, file, 0);
    if (step_seconds == MAP_FAILED) abort();
    close(file);
}

static struct timespec stepped_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    now.tv_sec += step_seconds->wall;
    return now;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *result) {
    if (syscall(SYS_clock_gettime, clock, result) != 0) return -1;
    if (clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE)
        result->tv_sec += step_seconds->monotonic;
    return 0;
}

int gettimeofday(struct timeval *restrict result, void *restrict zone) {
    (void)zone;
    struct timespec now = stepped_now();
    *result = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

int timespec_get(struct timespec *result, int base) {
    *result = stepped_now();
    return base;
}

time_t time(time_t *result) {
    time_t now = stepped_now().tv_sec;
    if (result) *result = now;
    return now;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
