#include "client/window/session/knocking.h"

#include "common/base/utf8.h"

#include <string.h>

enum { RETRY_EVERY_MS = 2000 };

Error room_wait_on_refusal(RoomWait *wait, const Event *event, uint64_t now_ms) {
    Error err = *event->error;
    wait->is_retrying = false;
    wait->outcome = event->number;
    wait->refused_ms = now_ms;
    if (wait->outcome == KNOCK_NEEDS_PASSWORD)
        error_set(&err, REASON_ROOM_PASSWORD, "%s",
                  wait->password[0] ? "That is not the room's password."
                                    : "That room has a password.");
    return err;
}

void room_wait_poll(RoomWait *wait, Client *client, const JoinDef *join, uint64_t now_ms) {
    if (!join && wait->is_retrying) {
        client_leave(client);
        wait->is_retrying = false;
    }
    if (!join || wait->is_retrying || client->phase != CLIENT_ONLINE ||
        now_ms - wait->refused_ms < RETRY_EVERY_MS)
        return;
    JoinDef again = *join;
    again.password = wait->password;
    wait->refused_ms = now_ms;
    wait->is_retrying = client_join(client, &again, &(Error){0});
}

void dismissed_knocks_add(DismissedKnocks *dismissed, const ClientKnock *knock) {
    text_copy(dismissed->fingerprints[dismissed->count++ % MAX_KNOCKS], MAX_ID + 1,
              knock->fingerprint);
}

bool dismissed_knocks_has(const DismissedKnocks *dismissed, const ClientKnock *knock) {
    for (size_t i = 0; i < dismissed->count && i < MAX_KNOCKS; i++)
        if (strcmp(dismissed->fingerprints[i], knock->fingerprint) == 0) return true;
    return false;
}
