#include "client/core/net/timeout.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_MS = 4000 };

/* The uplink pings by itself if the first ping is lost. */
static bool await_pong(Uplink *uplink, Refusal *why) {
    for (Vigil vigil = {0};; uplink_wait(uplink, false, USUAL_SLEEP_MS)) {
        UplinkNews news = uplink_receive(uplink, why);
        if (news == UPLINK_FAILED) return false;
        Link *link = uplink_link(uplink);
        if (news == UPLINK_FRESH) link_send(link, &(Message){.type = MSG_PING});
        for (Message message; link && link_next(link, &message);)
            if (message.type == MSG_PONG) return true;
        if (!vigil_keep(&vigil, uplink, "answered a ping", why)) return false;
        uplink_send(uplink);
    }
}

static void print_result(const Uplink *uplink, bool as_json) {
    if (!as_json) {
        printf("%s answers. Its key's fingerprint is %s.\n", uplink->plan.address.text,
               uplink->offered.text);
        return;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "address", uplink->plan.address.text);
    cJSON_AddStringToObject(result, "fingerprint", uplink->offered.text);
    print_json(result);
}

int run_ping(int argc, char **argv) {
    const Usage usage = {
        .program = "ferryctl ping",
        .operands = "HOST[:PORT]",
        .summary = "Shakes hands with a server, to see that it is alive. It needs no password or\n"
                   "profile, takes no client's place, and remembers nothing.",
        .options = &json_option,
        .option_count = 1,
        .least_operands = 1,
        .most_operands = 1,
    };
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != CARRY_ON) return result;
    Refusal why;
    if (!wire_initialise(&why)) return complain_of_refusal(usage.program, &why);
    Profile stranger = {.keys = key_pair_generate()};
    UplinkPlan plan = {.profile = &stranger, .patience_ms = PATIENCE_MS};
    Uplink uplink;
    if (!address_parse(arguments.operands[0], &plan.address, &why) ||
        !uplink_start(&uplink, &plan, &why))
        return complain_of_refusal(usage.program, &why);
    bool answered = await_pong(&uplink, &why);
    if (answered) print_result(&uplink, arguments.values[0] != NULL);
    uplink_stop(&uplink);
    return answered ? EXIT_SUCCESS : complain_of_refusal(usage.program, &why);
}
