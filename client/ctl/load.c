#include "client/core/scene_aliases.h"
#include "client/ctl/load/bot_pool.h"
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/scene/open.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CLIENTS = 4000, MOST_SECONDS = 3600, SPARE_FILES = 32 };

enum { CLIENTS = CONNECT_OPTION_COUNT, ROOM_SIZE, SECONDS, SEED, SCENE, ROOM, JSON, OPTION_COUNT };

static const char PROGRAM[] = "ferryctl load";

static int read_numbers(const Option *rows, const Arguments *arguments, CrowdPlan *plan,
                        uint32_t *seconds) {
    const struct {
        size_t row;
        uint32_t least, most, *value;
    } numbers[] = {{CLIENTS, 1, MOST_CLIENTS, &plan->clients},
                   {ROOM_SIZE, 1, MOST_CLIENTS, &plan->room_size},
                   {SECONDS, 1, MOST_SECONDS, seconds},
                   {SEED, 0, UINT32_MAX, &plan->seed}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *given = arguments->values[numbers[i].row];
        if (given && !parse_uint(given, numbers[i].least, numbers[i].most, numbers[i].value))
            return complain_of_usage(PROGRAM, "--%s must be a whole number from %u to %u.",
                                     rows[numbers[i].row].name, numbers[i].least, numbers[i].most);
    }
    return CARRY_ON;
}

/* One ordinary client goes first, to find the server, check its key and try the password. */
static bool scout(const PlayOptions *options, const char *address, ClientPlan *plan, Refusal *why) {
    Query query = {.wants_listing = true};
    bool found = query_open(&query, options, address, why) && query_wait(&query, why);
    if (found) {
        const Uplink *uplink = &query.client.uplink;
        *plan = (ClientPlan){.uplink = uplink->plan, .password = options->password, .bot = true};
        plan->uplink.pins = false;
        Address *server = &plan->uplink.address;
        enet_address_get_host_ip(&uplink->server, server->host, sizeof server->host);
    }
    query_close(&query);
    return found;
}

static bool has_enough_sockets(uint32_t clients, Refusal *why) {
    size_t allowed = system_allow_open_files(clients * (MOST_DIALS + 1) + SPARE_FILES);
    return allowed >= clients + SPARE_FILES ||
           refuse(why, REASON_SYSTEM,
                  "Each client needs a socket, and this program may open only %zu files. Raise "
                  "that with ulimit -n.",
                  allowed);
}

static bool put_under_load(const CrowdPlan *plan, uint32_t seconds, bool as_json, Refusal *why) {
    Crowd crowd;
    bool went_well = crowd_open(&crowd, plan, why);
    if (went_well) {
        went_well = crowd_gather(&crowd, why);
        if (went_well) fputs("ready\n", stderr);
        went_well = went_well && crowd_run(&crowd, seconds, why);
        tally_print(&crowd.company.tally, as_json);
        fflush(stdout);
    }
    crowd_close(&crowd);
    return went_well;
}

int run_load(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [CLIENTS] = {"clients", "N", "How many, each with a key and a socket of its own (16)"},
        [ROOM_SIZE] = {"room-size", "N", "How many share a room; beyond its seats they watch (16)"},
        [SECONDS] = {"seconds", "N", "How long to count, once all are in (10)"},
        [SEED] = {"seed", "N", "For their random steering (1)"},
        [SCENE] = {"scene", "SCENE", "The scene of their rooms (sphere)"},
        [ROOM] = {"room", "NAME", "Call the rooms NAME-1, NAME-2 and so on"},
        [JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {
        PROGRAM,
        "HOST[:PORT]",
        "Measures a server of your own with many clients, which steer at random or solve\n"
        "crossings. Raise the server's --max-clients and --max-per-address to let them in.",
        rows,
        OPTION_COUNT,
        1,
        1};
    Arguments arguments;
    PlayOptions options;
    CrowdPlan plan = {.clients = MAX_MOVERS, .room_size = MAX_MOVERS, .seed = 1};
    uint32_t seconds = 10;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == CARRY_ON) result = read_numbers(rows, &arguments, &plan, &seconds);
    if (result == CARRY_ON)
        result = play_options_read(&options, &arguments, CONNECT_OPTION_COUNT, PROGRAM);
    if (result != CARRY_ON) return result;

    if (is_like_an_invitation(arguments.operands[0]))
        return complain_of_usage(
            PROGRAM, "A load makes rooms of its own, so give a host and not an invitation.");

    Refusal why;
    if (!has_enough_sockets(plan.clients, &why) ||
        !scout(&options, arguments.operands[0], &plan.client, &why))
        return complain_of_refusal(PROGRAM, &why);
    PuzzleId fresh;
    const char *scene = scene_name_made_fresh(
        arguments.values[SCENE] ? arguments.values[SCENE] : "sphere", &fresh, &why);
    if (!scene) return complain_of_refusal(PROGRAM, &why);
    char room[16];
    snprintf(room, sizeof room, "load-%04x", randombytes_uniform(0x10000));

    plan.join = (JoinPlan){.room = arguments.values[ROOM] ? arguments.values[ROOM] : room,
                           .create = true,
                           .scene = scene,
                           .scene_is_listed = !scene_is_path(scene)};
    system_catch_signals();
    return put_under_load(&plan, seconds, arguments.values[JSON] != NULL, &why)
               ? EXIT_SUCCESS
               : complain_of_refusal(PROGRAM, &why);
}
