#include "server/base/os_posix.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <netinet/udp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { WORKER_NICENESS = 10 };

void os_ignore_write_signals(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

void os_timestamp(char *text, size_t capacity) {
    struct timespec now;
    struct tm utc;
    timespec_get(&now, TIME_UTC);
    size_t size = strftime(text, capacity, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    snprintf(text + size, capacity - size, ".%03dZ", (int)(now.tv_nsec / 1000000));
}

void os_release_free_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void os_lower_thread_priority(void) {
    /* On Linux each thread has a niceness of its own, and 0 names the caller. */
    if (getpriority(PRIO_PROCESS, 0) < WORKER_NICENESS)
        setpriority(PRIO_PROCESS, 0, WORKER_NICENESS);
}

size_t os_set_receive_buffer(int socket, int size) {
    socklen_t length = sizeof size;
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &size, length);
    return getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &size, &length) == 0 ? (size_t)size : 0;
}

bool os_filter_datagrams(int socket, uint32_t min, uint32_t max) {
    const uint32_t header = sizeof(struct udphdr);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, header + min, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header + max, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX), /* accept the whole datagram */
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) == 0;
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} SocketAddress;

int os_listen_tcp(NetAddress *address) {
    SocketAddress bound = {.ipv4 = {AF_INET, htons(address->port), .sin_addr = {address->ipv4}}};
    socklen_t size = address->is_ipv6 ? sizeof bound.ipv6 : sizeof bound.ipv4;
    if (address->is_ipv6) {
        bound.ipv6 = (struct sockaddr_in6){AF_INET6, .sin6_port = htons(address->port)};
        memcpy(&bound.ipv6.sin6_addr, address->ipv6, sizeof address->ipv6);
    }
    int listener = socket(bound.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) return -1;
    /* A restarted server must not have to wait for its earlier connections to time out. */
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->is_ipv6) setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(listener, &bound.any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &bound.any, &size) == 0) {
        address->port = os_address_of(&bound.any).port;
        return listener;
    }
    int error = errno;
    close(listener);
    errno = error;
    return -1;
}

NetAddress os_address_of(const struct sockaddr *address) {
    SocketAddress copy;
    bool is_ipv6 = address->sa_family == AF_INET6;
    memcpy(&copy, address, is_ipv6 ? sizeof copy.ipv6 : sizeof copy.ipv4);
    if (is_ipv6) return address_from_ipv6(copy.ipv6.sin6_addr.s6_addr, ntohs(copy.ipv6.sin6_port));
    return (NetAddress){.ipv4 = copy.ipv4.sin_addr.s_addr, .port = ntohs(copy.ipv4.sin_port)};
}

void os_limit_unsent_bytes(int socket, int size) {
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &size, sizeof size);
}

int os_duplicate_socket(int socket) {
    return fcntl(socket, F_DUPFD_CLOEXEC, 0);
}

void os_shut_down_socket(int socket) {
    shutdown(socket, SHUT_RDWR);
}

void os_close_socket(int socket) {
    close(socket);
}

size_t os_raise_descriptor_limit(size_t wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return wanted;
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    return limit.rlim_cur > before && setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur
                                                                            : before;
}

void os_reserve_descriptors(int open_descriptor, size_t count) {
    int highest = fcntl(open_descriptor, F_DUPFD_CLOEXEC, (int)count - 1);
    if (highest >= 0) close(highest);
}

FILE *os_open_regular_file(const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(err, REASON_SYSTEM, "%s: is not a regular file", path);
        return NULL;
    }
    /* O_NONBLOCK covers a file that has been replaced by a pipe since the check. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (file) return file;
    error_set(err, REASON_SYSTEM, "%s: cannot be read: %s", path, strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return NULL;
}

bool os_lock_folder(const char *path, int *lock, Error *err) {
    *lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0)
        return error_set(err, REASON_SYSTEM, "%s cannot be opened: %s.", path, strerror(errno));
    /* On a file system without flock, the database's own lock still protects the folder. */
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    close(*lock);
    return error_set(
        err, REASON_STORAGE,
        "Another Ferry server is using %s. Stop that one, or choose another folder with --data.",
        path);
}

void os_unlock_folder(int lock) {
    close(lock);
}

bool os_folder_is_locked(const char *path) {
    int lock;
    Error err;
    if (!os_lock_folder(path, &lock, &err)) return error_is(&err, REASON_STORAGE);
    os_unlock_folder(lock);
    return false;
}

void os_make_new_files_private(void) {
    umask(0077);
}

bool os_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool os_give_to_owner_of(const char *folder, const char *path, Error *err) {
    struct stat owner, status;
    if (geteuid() != 0 || lstat(path, &status) != 0) return true;
    if (!S_ISDIR(status.st_mode) && (!S_ISREG(status.st_mode) || status.st_nlink > 1)) return true;
    return (stat(folder, &owner) == 0 && lchown(path, owner.st_uid, owner.st_gid) == 0) ||
           error_set(err, REASON_SYSTEM, "%s cannot be given to the owner of %s: %s.", path, folder,
                     strerror(errno));
}
