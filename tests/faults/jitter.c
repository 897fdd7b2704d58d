/* A library to preload into programs and tests, which delays them as a busy machine does now and
 * then. Each thread pauses at random when it sends or writes, and each process gets its datagrams
 * late by an amount of its own. A test that assumes an order between two processes then fails often
 * instead of rarely. scripts/test-jitter uses it. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <linux/sockios.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { CALLS_PER_PAUSE = 8 };

static int64_t max_delay_us = 40000, datagram_delay_us;

static int64_t to_us(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* This is the clock with which the kernel stamps datagrams. */
static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return to_us(now);
}

static int64_t random_below(int64_t limit) {
    static _Thread_local unsigned seed;
    if (seed == 0) seed = (unsigned)now_us();
    return limit > 0 ? rand_r(&seed) % limit : 0;
}

__attribute__((constructor)) static void choose_delays(void) {
    const char *ms = getenv("FERRY_JITTER_MS");
    if (ms) max_delay_us = strtol(ms, NULL, 10) * 1000;
    datagram_delay_us = random_below(max_delay_us);
}

/* After a pause the thread runs for at least as long, so it keeps half of its speed. */
static void pause_at_random(void) {
    static _Thread_local int64_t next_pause_us;
    if (now_us() < next_pause_us || random_below(CALLS_PER_PAUSE) != 0) return;
    int64_t pause_us = random_below(max_delay_us);
    usleep((useconds_t)pause_us);
    next_pause_us = now_us() + pause_us;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t write(int file, const void *bytes, size_t size) {
    ssize_t (*real)(int, const void *, size_t);
    *(void **)&real = dlsym(RTLD_NEXT, "write");
    pause_at_random();
    return real(file, bytes, size);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    ssize_t (*real)(int, const struct msghdr *, int);
    *(void **)&real = dlsym(RTLD_NEXT, "sendmsg");
    pause_at_random();
    return real(socket, message, flags);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int sendmmsg(int socket, struct mmsghdr *messages, unsigned count, int flags) {
    int (*real)(int, struct mmsghdr *, unsigned, int);
    *(void **)&real = dlsym(RTLD_NEXT, "sendmmsg");
    pause_at_random();
    return real(socket, messages, count, flags);
}

/* A datagram that the kernel did not stamp is reported as having arrived during this call. */
static bool is_next_datagram_early(int socket) {
    int type = 0;
    struct timespec arrival;
    int64_t now = now_us();
    return getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0 &&
           type == SOCK_DGRAM && recv(socket, NULL, 0, MSG_PEEK | MSG_DONTWAIT) >= 0 &&
           ioctl(socket, SIOCGSTAMPNS, &arrival) == 0 && to_us(arrival) < now &&
           now < to_us(arrival) + datagram_delay_us;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t recvmsg(int socket, struct msghdr *message, int flags) {
    ssize_t (*real)(int, struct msghdr *, int);
    *(void **)&real = dlsym(RTLD_NEXT, "recvmsg");
    if (!is_next_datagram_early(socket)) return real(socket, message, flags);
    usleep(500); /* The socket stays readable, so the caller would spin without this. */
    errno = EAGAIN;
    return -1;
}

/* Reads one datagram at a time, so that each is late. It suits only callers that do not block. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int recvmmsg(int socket, struct mmsghdr *messages, unsigned count, int flags,
             struct timespec *timeout) {
    (void)timeout;
    unsigned read = 0;
    for (ssize_t size;
         read < count && (size = recvmsg(socket, &messages[read].msg_hdr, flags)) >= 0;)
        messages[read++].msg_len = (unsigned)size;
    return read > 0 ? (int)read : -1;
}
