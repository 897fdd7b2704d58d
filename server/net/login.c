#include "server/net/login.h"

#include "server/base/limits.h"
#include "server/base/log.h"

enum { STALE_AFTER_MS = 3000 };

static bool check_password(const Lobby *lobby, Origin *origin, const Session *known, Bytes offered,
                           Refusal *why) {
    if (!lobby->settings->password[0]) return true;
    PasswordDigest digest = password_digest(bytes_of_text(lobby->settings->password));
    /* A key that has given it already is not kept out by its neighbours' guesses. */
    Allowance fresh = {0}, *guesses = known && known->origin ? &fresh : &origin->server_guesses;
    Guess guess = guess_password(guesses, &digest, offered, lobby->pace_ms, why);
    if (guess != GUESS_WRONG) return guess == GUESS_RIGHT;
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

/* Among the clients at `origin`, or among all if that is NULL, one that has fallen silent yields
 * its slot, and keeps its seat. */
static bool free_a_slot(const Connections *all, const Origin *origin) {
    for (size_t i = all->count; i-- > 0;) {
        Connection *other = all->items[i];
        if (!other->session || !is_stale(other) || (origin && other->session->origin != origin))
            continue;
        connection_drop(other);
        return true;
    }
    return false;
}

static bool fits(const Connections *all, const Origin *origin, uint32_t count, uint32_t limit,
                 bool has_a_seat) {
    return count < limit || free_a_slot(all, origin) ||
           (has_a_seat && count < limit + MOST_RETURNING);
}

static bool check_limits(const Lobby *lobby, const Origin *origin, bool has_a_seat,
                         const Connections *all, Refusal *why) {
    const Settings *settings = lobby->settings;
    if (!fits(all, origin, origin->connected, settings->max_per_address, has_a_seat))
        return refuse(why, REASON_ADDRESS_FULL,
                      "The server takes only %u from one address. Try again later, or ask the "
                      "host to raise --max-per-address.",
                      settings->max_per_address);
    if (!fits(all, NULL, lobby->connected, settings->max_clients, has_a_seat))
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
    Origin *origin = origins_get(&lobby->origins, newcomer->host);
    if (!origin) return refuse_for_memory(why);
    Session *known = lobby_find_session(lobby, key);
    Name name;
    if (!check_welcome(newcomer, login->login.run, why) ||
        !origin_take_login(origin, lobby->settings, lobby->pace_ms, why) ||
        !check_password(lobby, origin, known, login->login.password, why) ||
        !name_parse(login->login.name, "Your name", &name, why))
        return false;
    /* A key that moves to another address must fit there too. */
    bool is_connected = known && known->outlet.send;
    bool has_a_place = is_connected || (known && session_has_seat(known));
    if (!(is_connected && known->origin == origin) &&
        !check_limits(lobby, origin, has_a_place, all, why))
        return false;
    if (known && known->outlet.send) displace(known, login->login.run);

    Session *session = lobby_session_of(lobby, key);
    if (!session) return refuse_for_memory(why);
    lobby_set_origin(session, origin);
    newcomer->session = lobby_log_in(lobby, key, login, &name, connection_outlet(newcomer));
    lobby_apply_mutes(lobby, newcomer->session);
    newcomer->wire.link.inbox.bulk_limit = MAX_BULK;
    log_rationed(LOG_INFO, "%s: \"%s\" logged in with key %s", newcomer->label, name.text,
                 key_fingerprint(key).text);
    return true;
}
