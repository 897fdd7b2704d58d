#include "common/net/desktop/default_route.h"

#include <linux/rtnetlink.h>
#include <stdalign.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Returns 0 if the route has no such attribute. */
static uint32_t read_attribute(struct nlmsghdr *message, unsigned type) {
    uint32_t value = 0;
    long left = (long)RTM_PAYLOAD(message);
    for (struct rtattr *at = RTM_RTA(NLMSG_DATA(message)); RTA_OK(at, left);
         at = RTA_NEXT(at, left))
        if (at->rta_type == type) memcpy(&value, RTA_DATA(at), sizeof value);
    return value;
}

static bool read_route(struct nlmsghdr *message, DefaultRoute *route) {
    const struct rtmsg *entry = NLMSG_DATA(message);
    if (entry->rtm_dst_len != 0 || entry->rtm_table != RT_TABLE_MAIN ||
        entry->rtm_type != RTN_UNICAST || entry->rtm_flags & RTNH_F_LINKDOWN)
        return false;
    route->gateway = read_attribute(message, RTA_GATEWAY);
    route->source = read_attribute(message, RTA_PREFSRC);
    if_indextoname(read_attribute(message, RTA_OIF), route->interface);
    return true;
}

/* Linux lists the routes to one destination in the order in which it prefers them. */
static void find_first_default(int netlink, DefaultRoute *route) {
    alignas(struct nlmsghdr) uint8_t replies[8192];
    for (ssize_t left; (left = recv(netlink, replies, sizeof replies, 0)) > 0;)
        for (struct nlmsghdr *at = (void *)replies; NLMSG_OK(at, left); at = NLMSG_NEXT(at, left))
            if (at->nlmsg_type != RTM_NEWROUTE || read_route(at, route)) return;
}

/* /proc/net/route would be simpler to read, but the systemd unit hides it from the server. */
DefaultRoute default_route(void) {
    DefaultRoute route = {0};
    int netlink = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
    if (netlink < 0) return route;
    struct {
        struct nlmsghdr header;
        struct rtmsg filter;
    } request = {{.nlmsg_len = sizeof request,
                  .nlmsg_type = RTM_GETROUTE,
                  .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP},
                 {.rtm_family = AF_INET}};
    if (send(netlink, &request, sizeof request, 0) > 0) find_first_default(netlink, &route);
    close(netlink);
    return route;
}
