/* What the client core asks of the system, apart from files and the socket. */
#include "client/core/os/local_server.h"
#include "client/core/os/os_posix.h"
#include "client/web/platform/linkage.h"

#include <sodium.h>
#include <time.h>

/* Clocks and chance. */

WEB_IMPORT(clock, now_ms) double clock_now_ms(void);
WEB_IMPORT(clock, zone_offset_s) int clock_zone_offset_s(double since_1970_s);

/* A page's clock starts at 0, which the client takes to mean "never". */
static const double CLOCK_START_S = 24 * 3600;

double os_now_seconds(void) {
    return CLOCK_START_S + clock_now_ms() / 1000;
}

uint64_t os_now_ms(void) {
    return (uint64_t)(os_now_seconds() * 1000);
}

uint32_t os_random(void) {
    return randombytes_random();
}

/* This is linked in place of wasi-libc's, which knows no time zone but UTC. */
struct tm *localtime(const time_t *moment) { // NOLINT(readability-inconsistent-declaration-*)
    time_t shifted = *moment + clock_zone_offset_s((double)*moment);
    return gmtime(&shifted);
}

/* Locks, which are shared by the tabs of one browser. */

WEB_IMPORT(locks, open) int locks_open(const char *path);
WEB_IMPORT(locks, close) void locks_close(int file);
WEB_IMPORT(locks, take) bool locks_take(int file, uint64_t offset, bool is_exclusive);
WEB_IMPORT(locks, release) void locks_release(int file, uint64_t offset);
WEB_IMPORT(locks, is_taken) bool locks_is_taken(int file, uint64_t offset);

int os_open_lock_file(const char *path) {
    return locks_open(path);
}

void os_close_lock_file(int file) {
    locks_close(file);
}

/* No tab locks a whole file for itself, so sharing one always succeeds. */
LockResult os_share_lock_file(int file) {
    (void)file;
    return LOCK_TAKEN;
}

LockResult os_lock_byte(int file, uint64_t offset, LockMode mode) {
    return locks_take(file, offset, mode == LOCK_EXCLUSIVE) ? LOCK_TAKEN : LOCK_BUSY;
}

void os_unlock_byte(int file, uint64_t offset) {
    locks_release(file, offset);
}

bool os_byte_is_locked(int file, uint64_t offset) {
    return locks_is_taken(file, offset);
}

/* A page cannot run a server. */

void local_server_begin_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                              const char *password) {
    (void)profile, (void)mode, (void)password;
    server->state = LOCAL_SERVER_FAILED;
    error_set(&server->error, REASON_SYSTEM, "A browser cannot run a server.");
}

void local_server_begin_stop(LocalServer *server) {
    server->state = LOCAL_SERVER_STOPPED;
}

void local_server_stop(LocalServer *server) {
    local_server_begin_stop(server);
}

void local_server_poll(LocalServer *server) {
    (void)server;
}

void local_addresses_refresh(LocalAddresses *local) {
    (void)local;
}
