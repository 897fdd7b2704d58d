#include "server/lobby/sessions.h"

#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/classes/classroom.h"
#include "server/classes/sign_in.h"
#include "server/fleet/redirect.h"
#include "server/lobby/hosts.h"
#include "server/room/members/members.h"
#include "server/session/welcome_link.h"

#include <stdlib.h>
#include <time.h>

enum { MAX_HELD_SEATS_SENT = 64 };

static size_t bucket_of(Bytes key) {
    return (key.data[0] | (size_t)key.data[1] << 8) % SESSION_BUCKETS;
}

Session *server_next_session(const Server *server, Bytes prefix, const Session *after) {
    Session *session = after ? after->next : server->by_key[bucket_of(prefix)];
    while (session && !key_has_prefix(&session->key, prefix)) session = session->next;
    return session;
}

static Session *find_instance(const Server *server, const PublicKey *key, uint32_t client_instance,
                              bool is_question) {
    for (Session *session = NULL; (session = server_next_session(server, key_bytes(key), session));)
        if (session->client_instance == client_instance && session->is_question == is_question)
            return session;
    return NULL;
}

static Session *create_session(Server *server, const PublicKey *key, uint32_t client_instance,
                               bool is_question) {
    Session *session = calloc(1, sizeof *session);
    if (!session || !LIST_PUSH(server->sessions, session)) {
        free(session);
        return NULL;
    }
    session->key = *key;
    session->client_instance = client_instance;
    session->is_question = is_question;
    session->next = server->by_key[bucket_of(key_bytes(key))];
    server->by_key[bucket_of(key_bytes(key))] = session;
    session->metrics = &server->metrics;
    return session;
}

Session *server_find_session(const Server *server, const PublicKey *key, const Message *login) {
    Session *found = find_instance(server, key, login->login.run, login->login.question);
    if (found || login->login.shared || login->login.question) return found;
    for (Session *other = NULL; (other = server_next_session(server, key_bytes(key), other));)
        if (!other->is_question && (!found || session_has_seat(other))) found = other;
    return found;
}

Session *server_get_session(Server *server, const PublicKey *key, const Message *login) {
    Session *session = server_find_session(server, key, login);
    return session ? session : create_session(server, key, login->login.run, login->login.question);
}

void server_set_session_ip(Session *session, IpState *ip) {
    if (session->ip) session->ip->refcount--;
    ip->refcount++;
    session->ip = ip;
    text_copy(session->address, sizeof session->address, ip->address);
}

/* Returns "" unless the session has a seat. A client returns to such a room without being asked, so
 * a game played alone or in a class does not count. */
static const char *held_room_of(const Session *session) {
    const SavedRoom *room = session_has_seat(session) ? &session->member->room->saved : NULL;
    return room && !room->is_alone && !room->work ? room->name.text : "";
}

/* The server cannot tell a crashed client from a quiet one, so it names the seats of connected
 * sessions too. The client knows which of its profile's programs are still running. */
static void send_held_seats(const Server *server, const Session *session, Bytes other_keys) {
    size_t sent = 0;
    for (uint32_t number = 0; number <= key_prefixes_count(other_keys); number++) {
        Bytes prefix = number ? key_prefixes_get(other_keys, number) : key_bytes(&session->key);
        for (const Session *other = NULL; (other = server_next_session(server, prefix, other));) {
            const char *room = held_room_of(other);
            if (!room[0]) continue;
            if (sent++ == MAX_HELD_SEATS_SENT) return;
            session_send(session, &(Message){MSG_HELD_SEAT, .held_seat = {room, number}});
        }
    }
}

static void send_welcome(Server *server, const Session *session, bool resumed) {
    Buffer link = {0};
    if (server->has_web)
        welcome_link_write(server->settings->public_url, session->address, &server->web_addresses,
                           &link);
    Message welcome = {MSG_WELCOME,
                       .welcome = {
                           .tick_rate = server->settings->tick_rate,
                           .resumed = resumed,
                           .held_room = session_is_for_class(session) ? "" : held_room_of(session),
                           .web = server->has_web,
                           .link = buffer_text(&link),
                           .host_makes_rooms = !hosts_may_make_rooms(server, &session->key),
                           .markers = true,
                           .clock = (uint32_t)time(NULL),
                           .classes = true,
                           .host = hosts_may_close_rooms(server, &session->key),
                       }};
    session_send(session, &welcome);
    buffer_free(&link);
}

Session *server_log_in(Server *server, const PublicKey *key, const Message *login, const Name *name,
                       Sender sender) {
    Session *session = server_get_session(server, key, login);
    if (!session) return NULL;
    bool resumed = session->instance_count > 0 && session->client_instance == login->login.run &&
                   !session->has_forgotten_commands;
    if (!resumed) session_reset_instance(session, login->login.run);
    session->has_forgotten_commands = false;
    session->follows_redirects = login->login.follows;
    session->wants_markers = login->login.markers;
    session->name = *name;
    session->login_count++;
    session->attendance = (Attendance){0};
    if (login->login.code.size > 0)
        class_code_parse(login->login.code, &session->attendance.code, NULL, &(Error){0});
    session->bot = login->login.bot;
    session->sender = sender;
    session->rate_limit = (RateLimit){0};
    server->connected++;
    if (session->ip) session->ip->connected++;
    if (login->login.shared && !resumed && !session_is_for_class(session))
        send_held_seats(server, session, login->login.other_keys);
    redirect_send_nodes(&server->fleet, session);
    send_welcome(server, session, resumed);
    return session;
}

void server_disconnect(Server *server, Session *session) {
    session->sender = (Sender){0};
    server->connected--;
    if (session->ip) {
        session->ip->connected--;
        ip_limits_charge_debt(session->ip, server->settings,
                              rate_limit_refill_ms(&session->rate_limit, server->rate_clock_ms),
                              server->rate_clock_ms);
    }
    buffer_free(&session->upload);
    classroom_leave(session);
    if (session->member) members_mark_away(session->member, server->now_ms);
}

void server_replace_client(Server *server, Session *session) {
    if (!session->sender.send) return;
    Error err;
    error_set(&err, REASON_REPLACED, "Another program with your key has taken your place.");
    if (session->close)
        session->close(session->sender.context, &err);
    else
        server_disconnect(server, session);
}

bool error_address_full(const Settings *settings, Error *err) {
    return error_set(err, REASON_ADDRESS_FULL,
                     "The server takes only %u from one address. Try again later, or ask the "
                     "host to raise --max-per-address.",
                     settings->max_per_address);
}

bool error_server_full(Error *err) {
    return error_set(err, REASON_SERVER_FULL,
                     "The server is full. Try again later, or ask the host to raise "
                     "--max-clients.");
}

bool server_check_client_limits(const Server *server, const IpState *ip, Error *err) {
    const Settings *settings = server->settings;
    if (ip->connected > settings->max_per_address) return error_address_full(settings, err);
    return server->connected <= settings->max_clients || error_server_full(err);
}

void server_apply_mutes(const Server *server, Session *session) {
    session->is_muted =
        bans_match(&server->bans, BAN_CHAT, &session->key, session->address) != NULL;
}

static void remove_session(Server *server, Session *session) {
    Session **link = &server->by_key[bucket_of(key_bytes(&session->key))];
    while (*link != session) link = &(*link)->next;
    *link = session->next;
    if (session->ip) session->ip->refcount--;
    session_destroy(session);
}

/* Returns true if an away member's place is still held. `held` counts older members' places. */
static bool keep_or_release_place(const Server *server, Member *member, size_t held) {
    const Settings *settings = server->settings;
    IpState *ip = member->session->ip;
    uint64_t until_ms = member->away_since_ms + (uint64_t)settings->seat_hold * 1000;
    bool fits = held < (size_t)AWAY_PER_CLIENT * share_of(settings->max_clients) &&
                (!ip || ip->away < AWAY_PER_SHARE * share_of(settings->max_per_address));
    if (server->now_ms >= until_ms || !fits) {
        members_leave(member, server->now_ms < until_ms ? server->now_ms : until_ms);
        return false;
    }
    if (ip) ip->away++;
    return true;
}

/* Older sessions are served first, so a flood of new keys cannot take their places. */
void server_sweep_sessions(Server *server) {
    size_t kept = 0, held = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (session->member && session->member->away)
            held += keep_or_release_place(server, session->member, held);
        if (session->sender.send || session->member || session->refcount > 0)
            server->sessions.items[kept++] = session;
        else
            remove_session(server, session);
    }
    server->sessions.count = kept;
}

static bool recover_member(Server *server, Room *room, const SavedMember *saved) {
    Session *session = find_instance(server, &saved->key, saved->client_instance, false);
    if (!session) session = create_session(server, &saved->key, saved->client_instance, false);
    if (!session) return false;
    /* At a takeover, the client may have come here first, and be doing something else. */
    bool is_connected = session->sender.send != NULL;
    if (is_connected && ((session->member && !session->member->away) ||
                         session_is_for_class(session) != (room->saved.work != NULL)))
        return true;
    /* The client was changing rooms at the crash, and only the new room had been stored. */
    if (session->member) members_leave(session->member, server->now_ms);
    if (!is_connected) {
        session_reset_instance(session, saved->client_instance);
        session->has_forgotten_commands = false;
        session->name = room->saved.work ? name_from_text(ATTENDEE_NAME) : saved->wanted_name;
        session->bot = saved->bot;
    }
    session_recover(session, saved->receipts);
    return members_recover(room, session, saved, server->now_ms);
}

/* A ban or kick is stored on its own, so a crash may have come before the room's commit. */
static void remove_banned(Server *server, Room *room) {
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        const PublicKey *key = &member->session->key;
        PendingKicks *kicks = &server->pending_kicks;
        Error err;
        if (bans_match(&server->bans, BAN_LOGIN, key, "") ||
            !pending_kicks_check(kicks, key, member->client_instance, NULL, &err) ||
            !pending_kicks_check(kicks, key, member->client_instance, room_kick_name(room), &err))
            members_leave(member, server->now_ms);
    }
}

bool server_recover_members(Server *server, Room *room) {
    room_mark_dirty(room, ROOM_DIRTY);
    for (size_t i = 0; i < room->saved.members.count; i++)
        if (!recover_member(server, room, &room->saved.members.items[i])) return false;
    room->owner = room_find_member(room, room->saved.owner);
    if (room->saved.owner && !room->owner) members_set_owner(room, NULL);
    members_assign_seats(room);
    remove_banned(server, room);
    return true;
}

void server_recover_loaded_members(Server *server, Room *room) {
    if (room->saved.members.count > 0 && !server_recover_members(server, room))
        members_assign_seats(room);
}
