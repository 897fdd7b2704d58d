/* A library to preload, which ties each IP socket that a program binds to the loopback interface.
 * A test's server can then listen on 0.0.0.0 or ::, and no other computer can reach it. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <sys/socket.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int bind(int socket, __CONST_SOCKADDR_ARG address, socklen_t size) {
    int (*real)(int, __CONST_SOCKADDR_ARG, socklen_t);
    *(void **)&real = dlsym(RTLD_NEXT, "bind");
    int family = AF_UNSPEC;
    getsockopt(socket, SOL_SOCKET, SO_DOMAIN, &family, &(socklen_t){sizeof family});
    if ((family == AF_INET || family == AF_INET6) &&
        setsockopt(socket, SOL_SOCKET, SO_BINDTODEVICE, "lo", 3) != 0)
        return -1;
    return real(socket, address, size);
}
