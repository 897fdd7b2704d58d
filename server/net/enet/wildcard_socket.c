#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "server/net/enet/wildcard_socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The arguments of recvmsg and sendmsg, for one datagram with its local address. */
typedef struct {
    struct msghdr header;
    struct sockaddr_in remote;
    struct iovec bytes;
    alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct in_pktinfo))];
} SocketMessage;

static void message_init(SocketMessage *message, void *bytes, size_t size) {
    *message = (SocketMessage){
        .header = {.msg_name = &message->remote,
                   .msg_namelen = sizeof message->remote,
                   .msg_iov = &message->bytes,
                   .msg_iovlen = 1,
                   .msg_control = message->control,
                   .msg_controllen = sizeof message->control},
        .bytes = {bytes, size},
    };
}

static bool enable(int socket, int level, int option) {
    return setsockopt(socket, level, option, &(int){1}, sizeof(int)) == 0;
}

bool wildcard_socket_share_port(int socket) {
    return enable(socket, SOL_SOCKET, SO_REUSEPORT);
}

int wildcard_socket_open(uint16_t port) {
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) return -1;
    struct sockaddr_in any = {.sin_family = AF_INET, .sin_port = htons(port)};
    /* The port is shared only after binding, so that a second server finds it in use. */
    if (enable(opened, IPPROTO_IP, IP_PKTINFO) &&
        bind(opened, (const struct sockaddr *)&any, sizeof any) == 0 &&
        wildcard_socket_share_port(opened))
        return opened;
    int error = errno;
    close(opened);
    errno = error;
    return -1;
}

bool wildcard_socket_read(int socket, void *space, size_t capacity, Datagram *datagram) {
    SocketMessage message;
    message_init(&message, space, capacity);
    ssize_t size = recvmsg(socket, &message.header, 0);
    if (size < 0) return false;
    struct in_pktinfo info = {0};
    const struct cmsghdr *control = CMSG_FIRSTHDR(&message.header);
    if (control) memcpy(&info, CMSG_DATA(control), sizeof info);
    *datagram = (Datagram){
        .bytes = {space, (size_t)size},
        .sender = {.ipv4 = message.remote.sin_addr.s_addr, .port = ntohs(message.remote.sin_port)},
        .local = {.ipv4 = info.ipi_spec_dst.s_addr},
        .is_broadcast = info.ipi_addr.s_addr != info.ipi_spec_dst.s_addr,
    };
    return true;
}

void datagram_reply(int socket, const Datagram *request, Bytes reply) {
    SocketMessage message;
    message_init(&message, (void *)reply.data, reply.size);
    message.remote = (struct sockaddr_in){.sin_family = AF_INET,
                                          .sin_port = htons(request->sender.port),
                                          .sin_addr = {request->sender.ipv4}};
    struct in_pktinfo info = {.ipi_spec_dst = {request->local.ipv4}};
    struct cmsghdr control = {
        .cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    memcpy(message.control, &control, sizeof control);
    memcpy(message.control + CMSG_LEN(0), &info, sizeof info);
    sendmsg(socket, &message.header, 0);
}
