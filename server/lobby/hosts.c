#include "server/lobby/hosts.h"

#include <string.h>

const Host *hosts_find(const HostList *hosts, const Fingerprint *fingerprint) {
    for (size_t i = 0; i < hosts->count; i++)
        if (strcmp(hosts->items[i].fingerprint.text, fingerprint->text) == 0)
            return &hosts->items[i];
    return NULL;
}

bool hosts_may_close_rooms(const Server *server, const PublicKey *key) {
    Fingerprint fingerprint = key_fingerprint(key);
    const Host *listed = hosts_find(&server->hosts, &fingerprint);
    const char *given = server->settings->host_keys;
    return (listed && !listed->is_teacher) || (given && strstr(given, fingerprint.text));
}

bool hosts_may_make_rooms(const Server *server, const PublicKey *key) {
    if (!server->settings->only_host_makes_rooms) return true;
    Fingerprint fingerprint = key_fingerprint(key);
    return hosts_find(&server->hosts, &fingerprint) || hosts_may_close_rooms(server, key);
}

/* People pass this message on to the host, so its command gives no more than they asked for. */
bool hosts_check_new_room(const Server *server, const PublicKey *key, Error *err) {
    return hosts_may_make_rooms(server, key) ||
           error_set(err, REASON_HOST_ONLY,
                     "Only the host can make rooms and classes on this server. Join a room, or "
                     "play alone. To let you make them, the host can run \"ferryctl admin "
                     "add-teacher %s\" on the server.",
                     key_fingerprint(key).text);
}

static void send_policy(const Server *server, const Host *changed) {
    for (size_t i = 0; i < server->sessions.count; i++) {
        const Session *session = server->sessions.items[i];
        if (strcmp(key_fingerprint(&session->key).text, changed->fingerprint.text) != 0) continue;
        bool is_refused = !hosts_may_make_rooms(server, &session->key),
             is_host = hosts_may_close_rooms(server, &session->key);
        session_send(session, &(Message){MSG_ROOM_POLICY, .room_policy = {is_refused, is_host}});
    }
}

static void remove_from_list(Server *server, const Host *host) {
    const Host *listed = hosts_find(&server->hosts, &host->fingerprint);
    if (listed) LIST_REMOVE(server->hosts, (size_t)(listed - server->hosts.items));
}

bool hosts_add(Server *server, const Host *host) {
    remove_from_list(server, host);
    if (!LIST_PUSH(server->hosts, *host)) return false;
    send_policy(server, host);
    return true;
}

void hosts_remove(Server *server, const Host *host) {
    remove_from_list(server, host);
    send_policy(server, host);
}
