#include "client/core/net/timeout.h"

/* An honest answer can take this long, however soon silence is to be given up on. */
enum { SHORTEST_MS = 5000 };

bool vigil_keep(Vigil *vigil, const Uplink *uplink, const char *awaited, Refusal *why) {
    if (uplink_is_silent(uplink)) return true;
    uint64_t now = system_now_ms();
    if (!vigil->began_ms) vigil->began_ms = now;
    uint32_t longest_ms =
        uplink->plan.patience_ms > SHORTEST_MS ? uplink->plan.patience_ms : SHORTEST_MS;
    return now - vigil->began_ms < longest_ms ||
           refuse(why, REASON_NO_SERVER,
                  "The server at %s is there, but has not %s in %u seconds. Tell its host.",
                  uplink->plan.address.text, awaited, longest_ms / 1000);
}
