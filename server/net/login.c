#include "server/net/login.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/classes/sign_in.h"
#include "server/fleet/redirect.h"

enum { STALE_AFTER_MS = 3000 };

/* What the sessions of one key add up to. */
typedef struct {
    bool has_logged_in; /* to this server process, and not just with a class's code */
    uint32_t seats, provisional;
} KeyUsage;

static KeyUsage usage_of(const Server *server, const PublicKey *key) {
    KeyUsage usage = {0};
    for (const Session *other = NULL;
         (other = server_next_session(server, key_bytes(key), other));) {
        usage.has_logged_in |= other->ip && !session_is_for_class(other);
        usage.seats += session_has_seat(other);
        usage.provisional += other->sender.send && other->is_provisional;
    }
    return usage;
}

static bool check_password(const Server *server, IpState *ip, bool has_logged_in, Bytes offered,
                           Error *err) {
    if (!server->settings->password[0]) return true;
    PasswordDigest digest = password_digest(bytes_of_text(server->settings->password));
    /* A key that has logged in before is not locked out by wrong guesses from its address. */
    TokenBucket unlimited = {0}, *guesses = has_logged_in ? &unlimited : &ip->server_guesses;
    PasswordResult guess =
        ip_limits_check_password(guesses, &digest, offered, server->rate_clock_ms, err);
    if (guess != PASSWORD_WRONG) return guess == PASSWORD_RIGHT;
    return error_set(err, REASON_WRONG_PASSWORD, "%s Ask the host for it.",
                     offered.size ? "That is not the server's password."
                                  : "This server has a password.");
}

/* A code stands in for the password, and is checked after the login. Whoever gives one is known to
 * the server only as somebody in a class, so that no log or list of players has their name. */
static bool check_identity(const Server *server, IpState *ip, bool has_logged_in,
                           const Message *login, Name *name, Error *err) {
    if (login->login.code.size == 0)
        return check_password(server, ip, has_logged_in, login->login.password, err) &&
               name_parse(login->login.name, "Your name", name, err);
    *name = name_from_text(ATTENDEE_NAME);
    return class_code_parse(login->login.code, &(ClassCode){""}, NULL, err);
}

static bool is_stale(const Connection *connection) {
    /* A client may have nothing to send, but it still answers the transport's keep-alives. */
    const Peer *peer = connection->link.peer;
    return connection->server->now_ms - connection->received_ms > STALE_AFTER_MS &&
           peer->transport->stats(peer).silent_ms > STALE_AFTER_MS;
}

/* Drops one silent client at `ip`, or at any address if that is NULL. The client keeps its seat. */
static bool evict_stale(const Connections *all, const IpState *ip) {
    for (size_t i = all->count; i-- > 0;) {
        Connection *other = all->items[i];
        if (!other->session || !is_stale(other) || (ip && other->session->ip != ip)) continue;
        connection_drop(other);
        return true;
    }
    return false;
}

/* Returns whether one more client fits within `limit`, after dropping a silent one if needed. A
 * returning client, which has a seat or a connection already, may exceed the limit a little. */
static bool make_space(const Connections *all, const IpState *ip, uint32_t count, uint32_t limit,
                       bool is_returning) {
    return count < limit || evict_stale(all, ip) ||
           (is_returning && count < limit + MAX_RETURNING_PLAYERS);
}

static bool check_limits(const Server *server, const IpState *ip, bool is_returning,
                         const Connections *all, Error *err) {
    const Settings *settings = server->settings;
    if (!make_space(all, ip, ip->connected, settings->max_per_address, is_returning))
        return error_address_full(settings, err);
    return make_space(all, NULL, server->connected, settings->max_clients, is_returning) ||
           error_server_full(err);
}

static void replace_connections(Server *server, const Session *own, const Message *login) {
    /* The same client instance is only reconnecting, and a goodbye would make it stop. */
    if (own->sender.send && own->client_instance == login->login.run)
        connection_drop(own->sender.context);
    if (login->login.shared || login->login.question) return;
    for (Session *other = NULL; (other = server_next_session(server, key_bytes(&own->key), other));)
        if (!other->is_question) server_replace_client(server, other);
}

static void close_connection(void *connection, const Error *err) {
    connection_close(connection, err);
}

static bool check_bans(const Connection *connection, const IpState *ip, uint32_t instance,
                       Error *err) {
    const Server *server = connection->server;
    const PublicKey *key = &connection->link.remote_key;
    const Ban *ban = bans_match(&server->bans, BAN_LOGIN, key, ip->address);
    return ban ? ban_error(ban, err)
               : pending_kicks_check(&server->pending_kicks, key, instance, NULL, err);
}

bool login_accept(Connection *connection, const Message *login, const Connections *all,
                  Error *err) {
    Server *server = connection->server;
    const PublicKey *key = &connection->link.remote_key;
    IpState *ip = ip_limits_get(&server->ip_table, connection->link.peer->address);
    if (!ip) return error_out_of_memory(err);
    Session *known = server_find_session(server, key, login);
    KeyUsage usage = usage_of(server, key);
    Name name;
    uint32_t client_instance = login->login.run; /* the client picks it each time it starts */
    if (!check_bans(connection, ip, client_instance, err) ||
        !ip_limits_take_login(ip, server->settings, server->rate_clock_ms, err) ||
        !check_identity(server, ip, usage.has_logged_in, login, &name, err))
        return false;
    /* A connected session is already counted, unless it is moving to another address. */
    bool is_connected = known && known->sender.send;
    bool is_returning = is_connected || (known && session_has_seat(known));
    /* Only its `join` will show whether a new client has come for one of its shared key's seats. */
    bool may_be_returning = !is_returning && login->login.shared && login->login.code.size == 0 &&
                            usage.provisional < usage.seats;
    if (!(is_connected && known->ip == ip) &&
        !check_limits(server, ip, is_returning || may_be_returning, all, err)) {
        /* Another node may have space. */
        if (login->login.follows && server->fleet.nodes.count > 1)
            redirect_write_nodes(&server->fleet, connection_sender(connection));
        return false;
    }

    Session *session = server_get_session(server, key, login);
    if (!session) return error_out_of_memory(err);
    replace_connections(server, session, login);
    session->close = close_connection;
    server_set_session_ip(session, ip);
    connection->session = server_log_in(server, key, login, &name, connection_sender(connection));
    server_apply_mutes(server, session);
    if (may_be_returning)
        session->is_provisional = !server_check_client_limits(server, ip, &(Error){0});
    /* Only a logged-in client may make the server buffer uploads, or many out-of-order packets. */
    connection->link.incoming.max_bulk_bytes = MAX_BULK;
    connection->link.peer->is_logged_in = connection->link.peer->has_large_reorder_buffer = true;
    log_rate_limited(LOG_INFO, "%s: \"%s\" logged in with key %s", connection->label.text,
                     name.text, key_fingerprint(key).text);
    if (session_is_for_class(session)) sign_in_begin(&server->classes, session);
    return true;
}
