/* A library to preload, which lets a test step one program's wall clock. FERRY_CLOCK_STEP names a
 * file that holds the seconds to add, as a native 64-bit integer. The test rewrites it in place. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const volatile int64_t *step_seconds = &(const int64_t){0};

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
    now.tv_sec += *step_seconds;
    return now;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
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
