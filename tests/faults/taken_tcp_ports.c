/* A library to preload, which makes the first three TCP ports that a program binds seem taken. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int bind(int socket, __CONST_SOCKADDR_ARG address, socklen_t size) {
    static int refused;
    int (*real)(int, __CONST_SOCKADDR_ARG, socklen_t);
    *(void **)&real = dlsym(RTLD_NEXT, "bind");
    int protocol = 0;
    getsockopt(socket, SOL_SOCKET, SO_PROTOCOL, &protocol, &(socklen_t){sizeof protocol});
    if (protocol != IPPROTO_TCP || refused == 3) return real(socket, address, size);
    refused++;
    fputs("This TCP port is taken.\n", stderr);
    errno = EADDRINUSE;
    return -1;
}
