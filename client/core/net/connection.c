#include "client/core/net/connection.h"

#include <string.h>

enum {
    PING_AFTER_MS = 500,
    PING_EVERY_MS = 100,
    UNANSWERED_MS = 1000, /* so a link counts as silent after 1.5 s */
    DIAL_EVERY_MS = 1000,
    FIRST_ANSWER_MS = 4000,
    FIRST_HANDSHAKE_MS = 15000,
    FAREWELL_MS = 1000,

};

bool uplink_start(Uplink *uplink, const UplinkPlan *plan, Refusal *why) {
    *uplink = (Uplink){.plan = *plan, .started_ms = system_now_ms()};
    uplink->server.port = plan->address.port;
    if (plan->pins && !plan->trusted.text[0]) {
        if (!profile_read_pin(plan->profile, &plan->address, &uplink->plan.trusted, why))
            return false;
        uplink->pinned = uplink->plan.trusted.text[0];
    }
    if (enet_address_set_host_ip(&uplink->server, plan->address.host) == 0) return true;
    uplink->lookup = system_look_up(plan->address.host);
    return uplink->lookup || refuse_for_memory(why);
}

static void end_dial(Dial **dial) {
    dial_end(*dial);
    *dial = NULL;
}

static void end_dials(Uplink *uplink) {
    for (size_t i = 0; i < MOST_DIALS; i++) end_dial(&uplink->dials[i]);
}

bool uplink_bow_out(Uplink *uplink) {
    end_dials(uplink);
    Dial *current = uplink->current;
    if (uplink_is_silent(uplink) || current->ended) return true;
    if (!uplink->is_leaving) wire_hang_up(&current->wire);
    uplink->is_leaving = true;
    dial_receive(current);
    dial_send(current);
    return current->ended;
}

void uplink_stop(Uplink *uplink) {
    uint64_t start = system_now_ms();
    while (!uplink_bow_out(uplink) && system_now_ms() - start < FAREWELL_MS)
        uplink_wait(uplink, false, USUAL_SLEEP_MS);
    end_dial(&uplink->current);
    system_lookup_release(uplink->lookup);
    uplink->lookup = NULL;
}

void uplink_part(Uplink *uplink) {
    if (uplink->current) uplink->current->ended = true;
}

Link *uplink_link(const Uplink *uplink) {
    return uplink->current ? &uplink->current->wire.link : NULL;
}

bool uplink_is_silent(const Uplink *uplink) {
    /* Timed by pings sent, so that a stall of this program does not count against the server. */
    return !uplink->current || (uplink->asking_since_ms &&
                                uplink->pinged_ms - uplink->asking_since_ms >= UNANSWERED_MS);
}

static bool find_address(Uplink *uplink, uint64_t now, Refusal *why) {
    if (!uplink->lookup) return true;
    LookupState state = system_lookup_state(uplink->lookup, &uplink->server.host);
    if (state == LOOKUP_FAILED ||
        (state == LOOKUP_RUNNING && now - uplink->started_ms >= FIRST_ANSWER_MS))
        return refuse(why, REASON_BAD_ADDRESS,
                      "No IPv4 address was found for \"%s\". Check the spelling, and your network.",
                      uplink->plan.address.host);
    if (state == LOOKUP_FOUND) {
        system_lookup_release(uplink->lookup);
        uplink->lookup = NULL;
    }
    return true;
}

static bool check_key(Uplink *uplink, const PublicKey *key, Refusal *why) {
    UplinkPlan *plan = &uplink->plan;
    uplink->offered = key_fingerprint(key);
    if (plan->trusted.text[0] && strcmp(plan->trusted.text, uplink->offered.text) != 0)
        return refuse(why, REASON_KEY_CHANGED,
                      "The key of %s has changed, so someone may be posing as it. Ask the host "
                      "whether the fingerprint is now %s.",
                      plan->address.text, uplink->offered.text);
    plan->trusted = uplink->offered;
    if (plan->pins && !uplink->pinned)
        uplink->pinned = profile_write_pin(plan->profile, &plan->address, &plan->trusted, why);
    return uplink->pinned || !plan->pins;
}

static UplinkNews refuse_version(const Link *link, Refusal *why) {
    bool server_is_newer = link->remote_oldest > PROTOCOL_NEWEST;
    refuse(why, REASON_VERSION, "The server speaks protocol version %u, and this Ferry %d. %s",
           server_is_newer ? link->remote_oldest : link->remote_newest,
           server_is_newer ? PROTOCOL_NEWEST : PROTOCOL_OLDEST,
           server_is_newer ? "Upgrade Ferry on this computer." : "Ask the host to upgrade.");
    return UPLINK_FAILED;
}

static UplinkNews advance_dial(Uplink *uplink, Dial **slot, uint64_t now, Refusal *why) {
    Dial *dial = *slot;
    Link *link = &dial->wire.link;
    dial_receive(dial);
    if (link->broken_by == BREAK_VERSION) return refuse_version(link, why);
    uplink->ever_answered |= dial->connected;
    uplink->was_crowded_out |= dial->was_crowded_out;
    uplink->ever_garbled |= link->broken_by == BREAK_GARBLED;
    if (dial_has_failed(dial)) {
        end_dial(slot);
        return UPLINK_NOTHING_NEW;
    }
    if (link->phase != LINK_UNTRUSTED) return UPLINK_NOTHING_NEW;
    if (!check_key(uplink, &link->remote_key, why)) return UPLINK_FAILED;
    link_trust(link);
    dial_end(uplink->current);
    uplink->current = dial;
    *slot = NULL;
    end_dials(uplink);
    uplink->ever_open = true;
    uplink->heard_ms = now;
    uplink->asking_since_ms = 0;
    return UPLINK_FRESH;
}

/* Takes a free slot, or that of the dial which has been stuck the longest. */
static void dial_again(Uplink *uplink, uint64_t now) {
    Dial **slot = uplink->dials;
    for (Dial **other = slot + 1; *slot && other < uplink->dials + MOST_DIALS; other++)
        if (!*other || (*other)->progressed_ms < (*slot)->progressed_ms) slot = other;
    dial_end(*slot);
    *slot = dial_start(uplink->server, &uplink->plan.profile->keys);
    uplink->dialled_ms = now;
}

static bool still_has_hope(const Uplink *uplink, uint64_t now, Refusal *why) {
    const Address *address = &uplink->plan.address;
    if (uplink->ever_open)
        return now - uplink->heard_ms < uplink->plan.patience_ms ||
               refuse(why, REASON_NO_SERVER,
                      "The server at %s has stopped answering. Join again once it is back.",
                      address->text);
    bool is_promising = uplink->ever_answered && !uplink->ever_garbled && !uplink->was_crowded_out;
    if (now - uplink->started_ms < (is_promising ? FIRST_HANDSHAKE_MS : FIRST_ANSWER_MS))
        return true;
    if (uplink->was_crowded_out)
        return refuse(
            why, REASON_TOO_MANY_HANDSHAKES,
            "Too many are connecting to the server at %s just now. Try again in a moment.",
            address->text);
    if (uplink->ever_garbled)
        return refuse(why, REASON_NO_SERVER,
                      "What answers at %s is not a Ferry server. Check the address and the port.",
                      address->text);
    return refuse(why, REASON_NO_SERVER,
                  "No server answered at %s. Check the address, that ferryd is running there, and "
                  "that UDP port %u is open.",
                  address->text, address->port);
}

static void listen_to_current(Uplink *uplink, uint64_t now) {
    /* A link that has ended is dropped one pass later, after its last messages have been read. */
    if (uplink->current && dial_has_failed(uplink->current)) end_dial(&uplink->current);
    if (!uplink->current) return;
    dial_receive(uplink->current);
    if (!uplink->current->heard) return;
    uplink->current->heard = false;
    uplink->heard_ms = now;
    uplink->asking_since_ms = 0;
}

UplinkNews uplink_receive(Uplink *uplink, Refusal *why) {
    uint64_t now = system_now_ms();
    if (!find_address(uplink, now, why)) return UPLINK_FAILED;
    if (uplink->lookup) return UPLINK_NOTHING_NEW;
    listen_to_current(uplink, now);
    if (!uplink_is_silent(uplink)) {
        end_dials(uplink);
        return UPLINK_NOTHING_NEW;
    }
    for (size_t i = 0; i < MOST_DIALS; i++) {
        UplinkNews news = uplink->dials[i] ? advance_dial(uplink, &uplink->dials[i], now, why)
                                           : UPLINK_NOTHING_NEW;
        if (news != UPLINK_NOTHING_NEW) return news;
    }
    if (!still_has_hope(uplink, now, why)) return UPLINK_FAILED;
    if (!uplink->dialled_ms || now - uplink->dialled_ms >= DIAL_EVERY_MS) dial_again(uplink, now);
    return UPLINK_NOTHING_NEW;
}

void uplink_send(Uplink *uplink) {
    uint64_t now = system_now_ms();
    if (uplink->current && now - uplink->heard_ms >= PING_AFTER_MS &&
        now - uplink->pinged_ms >= PING_EVERY_MS) {
        link_send(uplink_link(uplink), &(Message){MSG_PING, .ping = {0}});
        uplink->pinged_ms = now;
        if (!uplink->asking_since_ms) uplink->asking_since_ms = now;
    }
    if (uplink->current) dial_send(uplink->current);
    for (size_t i = 0; i < MOST_DIALS; i++)
        if (uplink->dials[i]) dial_send(uplink->dials[i]);
}

bool uplink_wait(const Uplink *uplink, bool with_input, int longest_ms) {
    int sockets[MOST_DIALS + 1];
    size_t count = 0;
    if (uplink->current) sockets[count++] = uplink->current->host->socket;
    for (size_t i = 0; i < MOST_DIALS; i++)
        if (uplink->dials[i]) sockets[count++] = uplink->dials[i]->host->socket;
    return system_wait(sockets, count, with_input, longest_ms);
}
