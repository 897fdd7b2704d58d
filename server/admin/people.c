#include "server/admin/people.h"

#include "common/base/utf8.h"
#include "common/json/parse.h"
#include "common/json/writer.h"
#include "common/net/typed_address.h"
#include "server/net/connection.h"
#include "server/room/members/members.h"

#include <ctype.h>
#include <string.h>

enum { MIN_PREFIX = 4, CANDIDATES_LISTED = 10 };

typedef struct {
    AdminRequest *request;
    const char *typed;
    Name name;       /* empty if `typed` is not a valid name */
    bool is_literal; /* `typed` is an address or a whole fingerprint, so names are ignored */
    size_t matches;
    Buffer candidates;
} PlayerSearch;

bool session_is_present(const Session *session) {
    return session->sender.send || session->member;
}

const Member *session_public_member(const Session *session) {
    return session->member && !session->member->room->saved.work ? session->member : NULL;
}

bool session_matches(const Session *session, const char *subject) {
    return session_is_present(session) &&
           (strcmp(session->address, subject) == 0 ||
            strcmp(key_fingerprint(&session->key).text, subject) == 0);
}

void session_kick(Server *server, Session *session, const Error *err) {
    if (session->member) members_leave(session->member, server->now_ms);
    if (session->sender.send) connection_close(session->sender.context, err);
}

static void apply_mute(Session *session, const Ban *mute) {
    if (session->is_muted == (mute != NULL)) return;
    session->is_muted = mute != NULL;
    Error notice;
    if (mute)
        ban_error(mute, &notice);
    else
        error_set(&notice, REASON_ANNOUNCEMENT, "The host lets you chat again.");
    session_send(session, &(Message){MSG_NOTICE, .notice = {notice.reason, notice.message}});
}

void people_enforce(Server *server, BanKind kind, const char *subject) {
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (subject[0] && !session_matches(session, subject)) continue;
        const Ban *ban = bans_match(&server->bans, kind, &session->key, session->address);
        if (kind == BAN_CHAT) {
            apply_mute(session, ban);
        } else if (ban) {
            Error err;
            ban_error(ban, &err);
            session_kick(server, session, &err);
        }
    }
}

BanLabel ban_label(const Ban *ban) {
    BanLabel label;
    if (ban->name[0])
        snprintf(label.text, sizeof label.text, "%s (%.9s)", ban->name, ban->subject);
    else
        snprintf(label.text, sizeof label.text, "%s", ban->subject);
    return label;
}

/* An IPv6 address may end in /64, which is how the list of bans shows it. */
static bool read_address(const char *typed, NetAddress *address) {
    char host[2 * MAX_ADDRESS_TEXT];
    const char *suffix = strrchr(typed, '/');
    if (!suffix || strcmp(suffix, "/64") != 0) return typed_address_read_numeric(typed, address);
    snprintf(host, sizeof host, "%.*s", (int)(suffix - typed), typed);
    return typed_address_read_numeric(host, address) && address->is_ipv6;
}

size_t admin_count_found(const AdminRequest *request, const char *subject) {
    size_t count = 0;
    const cJSON *answer, *person;
    cJSON_ArrayForEach(answer, request->question.answers) {
        cJSON_ArrayForEach(person, cJSON_GetObjectItemCaseSensitive(answer, "people")) {
            count += strcmp(json_text_of(person, "fingerprint"), subject) == 0 ||
                     strcmp(json_text_of(person, "address"), subject) == 0;
        }
    }
    return count;
}

static bool is_known_key(const AdminRequest *request, const char *fingerprint) {
    const Server *server = request->context.server;
    for (size_t i = 0; i < server->sessions.count; i++)
        if (strcmp(key_fingerprint(&server->sessions.items[i]->key).text, fingerprint) == 0)
            return true;
    return admin_count_found(request, fingerprint) > 0 ||
           bans_find(&server->bans, BAN_LOGIN, fingerprint) ||
           bans_find(&server->bans, BAN_CHAT, fingerprint);
}

/* Returns an empty name if the text is not a valid one. */
static Name read_name(const char *text) {
    Name name;
    return name_parse(bytes_of_text(text), "", &name, &(Error){0}) ? name : (Name){0};
}

static PlayerSearch begin_search(AdminRequest *request) {
    PlayerSearch search = {request, .typed = buffer_text(&request->operand), .is_literal = true};
    char *subject = request->ban.subject;
    Fingerprint whole;
    NetAddress address;
    bool is_address = read_address(search.typed, &address);
    /* Eight groups of four digits with colons between them could be either. */
    if (fingerprint_parse(search.typed, &whole) &&
        (!is_address || is_known_key(request, whole.text)))
        memcpy(subject, whole.text, sizeof whole.text);
    else if (is_address)
        text_copy(subject, sizeof request->ban.subject, ip_limits_key(address).text);
    else
        search.is_literal = false;
    search.name = read_name(search.typed);
    return search;
}

static bool is_fingerprint_prefix(const char *typed, const char *fingerprint) {
    size_t digits = 0;
    for (; *(typed += strspn(typed, " :-")); typed++, fingerprint++, digits++) {
        fingerprint += *fingerprint == '-';
        if (!isxdigit((unsigned char)*typed) || tolower((unsigned char)*typed) != *fingerprint)
            return false;
    }
    return digits >= MIN_PREFIX;
}

static bool name_matches(const Name *typed, const char *text) {
    return typed->text[0] && read_name(text).folded_hash == typed->folded_hash;
}

/* `alias` is the player's name in their room, where it may have a suffix. */
static bool fits(const char *typed, const Name *typed_name, const char *fingerprint,
                 const char *name, const char *alias) {
    return name_matches(typed_name, name) || name_matches(typed_name, alias) ||
           is_fingerprint_prefix(typed, fingerprint);
}

void people_add_candidates(const Server *server, const char *typed, cJSON *list) {
    Name typed_name = read_name(typed);
    NetAddress address;
    AddressText network = read_address(typed, &address) ? ip_limits_key(address) : (AddressText){0};
    for (size_t i = 0; i < server->sessions.count; i++) {
        const Session *session = server->sessions.items[i];
        Fingerprint fingerprint = key_fingerprint(&session->key);
        const char *alias = session_public_member(session) ? session->member->name.text : "";
        bool is_at_address = network.text[0] && strcmp(session->address, network.text) == 0;
        if (!session_is_present(session) ||
            !(is_at_address ||
              fits(typed, &typed_name, fingerprint.text, session->name.text, alias)))
            continue;
        cJSON *person = json_add_object(list);
        cJSON_AddStringToObject(person, "fingerprint", fingerprint.text);
        cJSON_AddStringToObject(person, "address", session->address);
        cJSON_AddStringToObject(person, "name", session->name.text);
        cJSON_AddStringToObject(person, "alias", alias);
    }
}

static void try_candidate(PlayerSearch *search, const char *subject, const char *name,
                          const char *alias) {
    Ban *found = &search->request->ban;
    if (search->is_literal ? strcmp(subject, found->subject) != 0
                           : !fits(search->typed, &search->name, subject, name, alias))
        return;
    /* Several clients may share a key. */
    if (strstr(buffer_text(&search->candidates), subject)) return;
    text_copy(found->subject, sizeof found->subject, subject);
    text_copy(found->name, sizeof found->name, name);
    if (search->matches++ < CANDIDATES_LISTED)
        buffer_printf(&search->candidates, "%s%s %s", search->matches > 1 ? "; " : "", subject,
                      alias[0] ? alias : name);
}

static bool is_unambiguous(PlayerSearch *search) {
    if (search->matches > 1)
        error_set(&search->request->err, REASON_AMBIGUOUS,
                  "\"%s\" fits %zu keys. Give the start of one's fingerprint: %s%s", search->typed,
                  search->matches, buffer_text(&search->candidates),
                  search->matches > CANDIDATES_LISTED ? "; and more" : "");
    buffer_free(&search->candidates);
    return search->matches <= 1;
}

bool admin_find_player(AdminRequest *request) {
    PlayerSearch search = begin_search(request);
    const cJSON *answer, *person;
    cJSON_ArrayForEach(answer, request->question.answers) {
        cJSON_ArrayForEach(person, cJSON_GetObjectItemCaseSensitive(answer, "people")) {
            try_candidate(&search, json_text_of(person, "fingerprint"),
                          json_text_of(person, "name"), json_text_of(person, "alias"));
        }
    }
    return is_unambiguous(&search) &&
           (search.matches > 0 || search.is_literal ||
            error_set(&request->err, REASON_NO_MATCH,
                      "Nobody here is called \"%s\", or has a fingerprint that begins so. See "
                      "\"players\". For someone who has left, give their address or their whole "
                      "fingerprint, which the log has.",
                      search.typed));
}

bool admin_find_banned_player(AdminRequest *request) {
    const BanList *all = &request->context.server->bans;
    PlayerSearch search = begin_search(request);
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind == request->ban.kind)
            try_candidate(&search, all->items[i].subject, all->items[i].name, "");
    const char *kind = request->ban.kind == BAN_LOGIN ? "ban" : "mute";
    return is_unambiguous(&search) &&
           (search.matches > 0 ||
            error_set(&request->err, REASON_NO_MATCH, "No %s fits \"%s\". See \"%ss\".", kind,
                      search.typed, kind));
}

bool admin_find_host(AdminRequest *request) {
    const HostList *all = &request->context.server->hosts;
    PlayerSearch search = begin_search(request);
    for (size_t i = 0; i < all->count; i++)
        try_candidate(&search, all->items[i].fingerprint.text, all->items[i].name, "");
    if (!is_unambiguous(&search)) return false;
    if (search.matches == 0 || !fingerprint_parse(request->ban.subject, &request->host.fingerprint))
        return error_set(&request->err, REASON_NO_MATCH, "No host fits \"%s\". See \"hosts\".",
                         search.typed);
    return true;
}
