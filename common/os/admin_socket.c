#include "common/os/admin_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { OWNER_ONLY = 0600, BACKLOG = 32 };

/* Binds or connects the socket. Returns -1 and sets errno on failure. */
typedef int Attach(int fd, int folder, const struct sockaddr_un *address);

static void remove_from(int folder) {
    struct stat status;
    if (fstatat(folder, ADMIN_SOCKET, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISSOCK(status.st_mode))
        unlinkat(folder, ADMIN_SOCKET, 0);
}

static int attach_listener(int fd, int folder, const struct sockaddr_un *address) {
    remove_from(folder);
    /* Linux gives the file the socket's own mode, so others never have access, even briefly. */
    if (fchmod(fd, OWNER_ONLY) != 0 || bind(fd, (const void *)address, sizeof *address) != 0)
        return -1;
    return listen(fd, BACKLOG);
}

static int attach_client(int fd, int folder, const struct sockaddr_un *address) {
    (void)folder;
    return connect(fd, (const void *)address, sizeof *address);
}

static int open_socket(const char *path, Attach *attach) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return -errno;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t capacity = sizeof address.sun_path;
    /* sun_path holds only about a hundred bytes, so a long path goes through /proc. */
    if ((size_t)snprintf(address.sun_path, capacity, "%s/" ADMIN_SOCKET, path) >= capacity)
        snprintf(address.sun_path, capacity, "/proc/self/fd/%d/" ADMIN_SOCKET, folder);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int result = fd >= 0 && attach(fd, folder, &address) == 0 ? fd : -errno;
    if (result < 0 && fd >= 0) close(fd);
    close(folder);
    return result;
}

int admin_socket_listen(const char *folder) {
    return open_socket(folder, attach_listener);
}

int admin_socket_connect(const char *folder) {
    return open_socket(folder, attach_client);
}

void admin_socket_remove(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    remove_from(descriptor);
    close(descriptor);
}
