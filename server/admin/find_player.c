#include "server/admin/find_player.h"

#include "common/text/unicode.h"
#include "server/net/connection.h"
#include "server/room/members.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { SHORTEST_PREFIX = 4, CANDIDATES_LISTED = 10 };

typedef struct {
    Call *call;
    const char *typed;
    Name name;       /* empty if what was typed cannot be one */
    bool is_literal; /* an address or a whole fingerprint, which no name can stand in for */
    size_t matches;
    Buffer candidates;
} Search;

bool session_is_here(const Session *session) {
    return session->outlet.send || session->member;
}

bool session_is_subject(const Session *session, const char *subject) {
    return strcmp(session->address, subject) == 0 ||
           strcmp(key_fingerprint(&session->key).text, subject) == 0;
}

void session_send_away(Lobby *lobby, Session *session, const Refusal *why) {
    if (session->member) roster_leave(session->member, lobby->now_ms);
    if (session->outlet.send) connection_close(session->outlet.context, why);
}

Label label_of(const Sanction *sanction) {
    Label label;
    if (sanction->name[0])
        snprintf(label.text, sizeof label.text, "%s (%.9s)", sanction->name, sanction->subject);
    else
        snprintf(label.text, sizeof label.text, "%s", sanction->subject);
    return label;
}

static Search begin_search(Call *call) {
    Search search = {call, .typed = buffer_text(&call->subject), .is_literal = true};
    char *subject = call->sanction.subject;
    Fingerprint whole;
    uint8_t address[4];
    Refusal why;
    if (fingerprint_parse(search.typed, &whole))
        memcpy(subject, whole.text, sizeof whole.text);
    else if (uv_inet_pton(AF_INET, search.typed, address) == 0)
        uv_inet_ntop(AF_INET, address, subject, sizeof call->sanction.subject);
    else
        search.is_literal = false;
    if (!name_parse(bytes_of_text(search.typed), "", &search.name, &why)) search.name = (Name){0};
    return search;
}

static bool begins_fingerprint(const char *typed, const char *fingerprint) {
    size_t digits = 0;
    for (; *(typed += strspn(typed, " :-")); typed++, fingerprint++, digits++) {
        fingerprint += *fingerprint == '-';
        if (!isxdigit((unsigned char)*typed) || tolower((unsigned char)*typed) != *fingerprint)
            return false;
    }
    return digits >= SHORTEST_PREFIX;
}

static bool is_called(const Search *search, const char *text) {
    Name name;
    Refusal why;
    return search->name.text[0] && name_parse(bytes_of_text(text), "", &name, &why) &&
           name.likeness == search->name.likeness;
}

/* `alias` is the name in their room, which may have gained a suffix. */
static void consider(Search *search, const char *subject, const char *name, const char *alias) {
    Sanction *found = &search->call->sanction;
    if (search->is_literal ? strcmp(subject, found->subject) != 0
                           : !is_called(search, name) && !is_called(search, alias) &&
                                 !begins_fingerprint(search->typed, subject))
        return;
    text_copy(found->subject, sizeof found->subject, subject);
    text_copy(found->name, sizeof found->name, name);
    if (search->matches++ < CANDIDATES_LISTED)
        buffer_printf(&search->candidates, "%s%s %s", search->matches > 1 ? "; " : "", subject,
                      alias[0] ? alias : name);
}

static bool is_unambiguous(Search *search) {
    if (search->matches > 1)
        refuse(&search->call->why, REASON_AMBIGUOUS,
               "\"%s\" fits %zu keys. Give the start of one's fingerprint: %s%s", search->typed,
               search->matches, buffer_text(&search->candidates),
               search->matches > CANDIDATES_LISTED ? "; and more" : "");
    buffer_free(&search->candidates);
    return search->matches <= 1;
}

bool people_find(Call *call) {
    const Lobby *lobby = call->office.lobby;
    Search search = begin_search(call);
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        const Session *session = lobby->sessions.items[i];
        if (session_is_here(session))
            consider(&search, key_fingerprint(&session->key).text, session->name.text,
                     session->member ? session->member->name.text : "");
    }
    return is_unambiguous(&search) &&
           (search.matches > 0 || search.is_literal ||
            refuse(&call->why, REASON_NO_MATCH,
                   "Nobody here is called \"%s\", or has a fingerprint that begins so. See "
                   "\"players\". For someone who has left, give their address or their whole "
                   "fingerprint, which the log has.",
                   search.typed));
}

bool people_find_sanctioned(Call *call) {
    const Sanctions *all = &call->office.lobby->sanctions;
    Search search = begin_search(call);
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind == call->sanction.kind)
            consider(&search, all->items[i].subject, all->items[i].name, "");
    const char *kind = call->sanction.kind == SANCTION_BAN ? "ban" : "mute";
    return is_unambiguous(&search) &&
           (search.matches > 0 ||
            refuse(&call->why, REASON_NO_MATCH, "No %s fits \"%s\". See \"%ss\".", kind,
                   search.typed, kind));
}
