#include "server/admission.h"

#include "server/log.h"

#include <string.h>

enum { STALE_AFTER_MS = 3000 };

static bool check_password(const Settings *settings, Bytes offered, Refusal *why) {
    PasswordDigest digest = password_digest(bytes_of_text(settings->password));
    if (!settings->password[0] || password_matches(&digest, offered)) return true;
    return refuse(why, REASON_WRONG_PASSWORD, "%s Ask the host for it.",
                  offered.size ? "That is not the server's password."
                               : "This server has a password.");
}

static bool is_stale(const Connection *connection) {
    /* A client need not send anything of its own, but it does answer ENet's pings. */
    const ENetPeer *peer = connection->wire.peer;
    return connection->lobby->now_ms - connection->heard_ms > STALE_AFTER_MS &&
           peer->host->serviceTime - peer->lastReceiveTime > STALE_AFTER_MS;
}

/* Whether one more fits among the clients at `address`, or among all if that is NULL.
 * A client that has fallen silent yields its slot, and keeps its seat. */
static bool make_room(const Connections *all, const uint32_t *address, uint32_t limit) {
    size_t count = 0;
    Connection *stale = NULL;
    for (size_t i = 0; i < all->count; i++) {
        Connection *other = all->items[i];
        if (!other->session || (address && other->address != *address)) continue;
        count++;
        if (is_stale(other)) stale = other;
    }
    if (count >= limit && stale) connection_drop(stale);
    return count < limit || stale;
}

static bool check_limits(const Connection *newcomer, const Connections *all, Refusal *why) {
    const Settings *settings = newcomer->lobby->settings;
    if (!make_room(all, &newcomer->address, settings->max_per_address))
        return refuse(why, REASON_ADDRESS_FULL,
                      "The server takes only %u from one address. Try again later, or ask the "
                      "host to raise --max-per-address.",
                      settings->max_per_address);
    if (!make_room(all, NULL, settings->max_clients))
        return refuse(why, REASON_SERVER_FULL,
                      "The server is full. Try again later, or ask the host to raise "
                      "--max-clients.");
    return true;
}

static void displace(Session *session, uint32_t new_run) {
    Refusal why;
    refuse(&why, REASON_REPLACED, "Another program with your key has taken your place.");
    /* The same run is only coming back by a new path, and must not be told to stop. */
    if (session->run == new_run)
        connection_drop(session->outlet.context);
    else
        connection_close(session->outlet.context, &why);
}

static bool check_welcome(const Connection *newcomer, uint32_t run, Refusal *why) {
    const Lobby *lobby = newcomer->lobby;
    const PublicKey *key = &newcomer->wire.link.remote_key;
    const Sanction *ban = sanctions_against(&lobby->sanctions, SANCTION_BAN, key, newcomer->host);
    return ban ? sanction_refuse(ban, why)
               : dismissals_let_in(&lobby->dismissals, key, run, NULL, why);
}

bool admit(Connection *newcomer, const Message *login, const Connections *all, Refusal *why) {
    Lobby *lobby = newcomer->lobby;
    const PublicKey *key = &newcomer->wire.link.remote_key;
    Name name;
    if (!check_welcome(newcomer, login->login.run, why) ||
        !check_password(lobby->settings, login->login.password, why) ||
        !name_parse(login->login.name, "Your name", &name, why))
        return false;
    Session *known = lobby_find_session(lobby, key);
    bool is_connected = known && known->outlet.send;
    bool has_a_seat = known && session_has_seat(known);
    if (!is_connected && !check_limits(newcomer, all, why) && !has_a_seat) return false;
    if (is_connected) displace(known, login->login.run);

    newcomer->session = lobby_log_in(lobby, key, login, &name, connection_outlet(newcomer));
    if (!newcomer->session) return refuse_for_memory(why);
    memcpy(newcomer->session->address, newcomer->host, sizeof newcomer->host);
    lobby_apply_mutes(lobby, newcomer->session);
    newcomer->wire.link.inbox.bulk_limit = MAX_BULK;
    log_line(LOG_INFO, "%s: \"%s\" logged in with key %s", newcomer->label, name.text,
             key_fingerprint(key).text);
    return true;
}
