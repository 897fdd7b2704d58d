/* Keeps an encrypted link to one server up: finds its address, checks its key, notices silence, and
 * dials afresh until it answers. It owns its dials, and borrows the profile. */
#pragma once

#include "client/core/net/connect_attempt.h"
#include "client/core/os/os_posix.h"
#include "client/core/os/profile.h"

enum { MOST_DIALS = 4, USUAL_SLEEP_MS = 20 };

typedef struct {
    Address address;
    const Profile *profile;
    Fingerprint
        trusted; /* the only key to accept; if empty, the pinned one or else the first seen */
    bool pins;   /* false for a private server, whose port means nothing tomorrow */
    uint32_t patience_ms;
} UplinkPlan;

typedef enum {
    UPLINK_NOTHING_NEW,
    UPLINK_FRESH, /* a new link is open, and waits for a login */
    UPLINK_FAILED,
} UplinkNews;

typedef struct {
    UplinkPlan plan;
    Lookup *lookup; /* NULL once the address is known */
    ENetAddress server;
    Fingerprint offered; /* the key that the server last showed */
    bool pinned;
    Dial *current;
    Dial *dials[MOST_DIALS];
    bool ever_answered, ever_open, ever_garbled, was_crowded_out, is_leaving;
    uint64_t started_ms, dialled_ms, heard_ms, pinged_ms;
    uint64_t asking_since_ms; /* when the first unanswered ping went; 0 if there is none */
} Uplink;

bool uplink_start(Uplink *uplink, const UplinkPlan *plan, Refusal *why);

/* Waits up to a second for what was sent to arrive. */
void uplink_stop(Uplink *uplink);

/* The same wait in steps, for a program with many uplinks. Gives true once it is over. */
bool uplink_bow_out(Uplink *uplink);

/* Receive, handle the link's messages, then send. Neither waits. */
UplinkNews uplink_receive(Uplink *uplink, Refusal *why);
void uplink_send(Uplink *uplink);

/* The server has said goodbye on the present link, so nothing more is to be waited for on it. */
void uplink_part(Uplink *uplink);

/* NULL while there is none. A silent link is kept until another takes its place. */
Link *uplink_link(const Uplink *uplink);
bool uplink_is_silent(const Uplink *uplink);

/* Sleeps until there may be something to receive. Says whether standard input can be read. */
bool uplink_wait(const Uplink *uplink, bool with_input, int longest_ms);
