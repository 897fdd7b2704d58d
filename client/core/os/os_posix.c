#define _GNU_SOURCE          // NOLINT(bugprone-reserved-identifier)
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier)
#include "client/core/os/os_posix.h"

#include "common/base/file.h"
#include "common/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

enum { MAX_POLLED = 16 };

uint64_t os_now_ms(void) {
    return uv_hrtime() / 1000000;
}

double os_now_seconds(void) {
    return (double)uv_hrtime() / 1e9;
}

uint32_t os_random(void) {
    uint32_t seed;
    return uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL) == 0 ? seed : (uint32_t)uv_hrtime();
}

static volatile sig_atomic_t interrupted;

static void on_signal(int number) {
    (void)number;
    interrupted = 1;
}

void os_ignore_sigpipe(void) {
    signal(SIGPIPE, SIG_IGN);
}

void os_catch_signals(void) {
    /* A second signal ends the program outright. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    os_ignore_sigpipe();
}

bool os_was_interrupted(void) {
    return interrupted;
}

int os_open_lock_file(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

void os_close_lock_file(int file) {
    close(file);
}

static LockResult lock_result(int returned) {
    if (returned == 0) return LOCK_TAKEN;
    return errno == EAGAIN || errno == EACCES ? LOCK_BUSY : LOCK_FAILED;
}

LockResult os_share_lock_file(int file) {
    return lock_result(flock(file, LOCK_SH | LOCK_NB));
}

static struct flock byte_lock(uint64_t offset, short type) {
    return (struct flock){
        .l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)offset, .l_len = 1};
}

LockResult os_lock_byte(int file, uint64_t offset, LockMode mode) {
    struct flock lock = byte_lock(offset, mode == LOCK_SHARED ? F_RDLCK : F_WRLCK);
    return lock_result(fcntl(file, F_OFD_SETLK, &lock));
}

void os_unlock_byte(int file, uint64_t offset) {
    struct flock lock = byte_lock(offset, F_UNLCK);
    fcntl(file, F_OFD_SETLK, &lock);
}

bool os_byte_is_locked(int file, uint64_t offset) {
    struct flock lock = byte_lock(offset, F_WRLCK);
    return fcntl(file, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

bool os_save_file(const char *path, Bytes content, Error *err) {
    uv_fs_t request;
    bool exists = uv_fs_lstat(NULL, &request, path, NULL) == 0;
    uint64_t mode = exists ? request.statbuf.st_mode : 0;
    uv_fs_req_cleanup(&request);
    /* A new file must not take the place of a link, a pipe, a device or a read-only file. */
    if (exists && !(S_ISREG(mode) && mode & S_IWUSR)) return file_write(path, content, err);
    if (!private_file_write(path, content, REPLACE_OLD, err)) return false;
    if (exists) {
        uv_fs_chmod(NULL, &request, path, (int)(mode & 0777), NULL);
        uv_fs_req_cleanup(&request);
    }
    return true;
}

void os_find_program(const char *name, Buffer *path) {
    char own[1024];
    size_t size = sizeof own;
    const char *slash = uv_exepath(own, &size) == 0 ? strrchr(own, '/') : NULL;
    if (slash) buffer_printf(path, "%.*s/%s", (int)(slash - own), own, name);
    if (file_exists(buffer_text(path))) return;
    buffer_clear(path);
    buffer_append_text(path, name);
}

void os_exec_program(const char *const *words, Error *err) {
    Buffer path = {0};
    os_find_program(words[0], &path);
    execvp(buffer_text(&path), (char *const *)words);
    error_set(err, REASON_SYSTEM, "%s could not be run: %s. Is it installed?", words[0],
              strerror(errno));
    buffer_free(&path);
}

size_t os_raise_file_limit(size_t wanted) {
    struct rlimit files = {0};
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return files.rlim_cur;
    struct rlimit raised = {wanted < files.rlim_max ? wanted : files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

bool os_poll(const int *sockets, size_t count, bool with_stdin, int timeout_ms) {
    struct pollfd polled[MAX_POLLED] = {{with_stdin ? STDIN_FILENO : -1, POLLIN, 0}};
    size_t used = 1;
    for (size_t i = 0; i < count && used < MAX_POLLED; i++)
        polled[used++] = (struct pollfd){sockets[i], POLLIN, 0};
    return poll(polled, used, timeout_ms) > 0 && polled[0].revents != 0;
}

bool os_read_stdin(Buffer *into) {
    uint8_t block[4096];
    ssize_t size = read(STDIN_FILENO, block, sizeof block);
    if (size > 0) buffer_append(into, (Bytes){block, (size_t)size});
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

void os_socket_request(int socket, Bytes request, Buffer *response) {
    for (ssize_t size; request.size > 0 && (size = write(socket, request.data, request.size)) > 0;)
        request = bytes_after(request, (size_t)size);
    shutdown(socket, SHUT_WR);
    uint8_t block[4096];
    for (ssize_t size; (size = read(socket, block, sizeof block)) > 0;)
        buffer_append(response, (Bytes){block, (size_t)size});
    close(socket);
}

struct DnsLookup {
    atomic_int refcount;
    atomic_bool is_done;
    AddressList found;
    char host[256];
    uint16_t port;
};

void dns_lookup_release(DnsLookup *lookup) {
    if (lookup && atomic_fetch_sub(&lookup->refcount, 1) == 1) free(lookup);
}

static void *run_lookup(void *argument) {
    DnsLookup *lookup = argument;
    lookup->found = address_lookup(lookup->host, lookup->port);
    lookup->is_done = true;
    dns_lookup_release(lookup);
    return NULL;
}

/* libuv's thread pool would make the program wait at exit for a name server that is down. */
DnsLookup *dns_lookup_start(const char *host, uint16_t port) {
    DnsLookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup) return NULL;
    lookup->refcount = 2;
    lookup->port = port;
    snprintf(lookup->host, sizeof lookup->host, "%s", host);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_lookup, lookup) != 0) {
        free(lookup);
        return NULL;
    }
    pthread_detach(thread);
    return lookup;
}

bool dns_lookup_poll(DnsLookup *lookup, AddressList *found) {
    if (!lookup->is_done) return false;
    *found = lookup->found;
    return true;
}
