/* `ferryctl load` measures a server by running many bots against it. */
#include "client/core/scene_aliases.h"
#include "client/ctl/load/bot_pool.h"
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/catalog/scene_open.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CLIENTS = 4000, MAX_SECONDS = 3600, SPARE_FILES = 32 };

enum { CLIENTS = CONNECT_OPTION_COUNT, ROOM_SIZE, SECONDS, SEED, SCENE, ROOM, JSON, OPTION_COUNT };

static const char PROGRAM[] = "ferryctl load";

static int read_numbers(const Option *rows, const Arguments *arguments, BotPoolDef *def,
                        uint32_t *seconds) {
    const struct {
        size_t row;
        uint32_t min, max, *value;
    } numbers[] = {{CLIENTS, 1, MAX_CLIENTS, &def->clients},
                   {ROOM_SIZE, 1, MAX_CLIENTS, &def->room_size},
                   {SECONDS, 1, MAX_SECONDS, seconds},
                   {SEED, 0, UINT32_MAX, &def->seed}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *given = arguments->values[numbers[i].row];
        if (given && !parse_uint(given, numbers[i].min, numbers[i].max, numbers[i].value))
            return cli_usage_error(PROGRAM, "--%s must be a whole number from %u to %u.",
                                   rows[numbers[i].row].name, numbers[i].min, numbers[i].max);
    }
    return KEEP_RUNNING;
}

/* One ordinary client goes first, to find the server, check its key and try the password. */
static bool probe_server(const PlayOptions *options, const char *address, ClientDef *def,
                         Error *err) {
    Query query = {.wants_room_list = true};
    bool found = query_open(&query, options, address, err) && query_wait(&query, err);
    if (found) {
        const ServerConnection *connection = &query.client.connection;
        *def =
            (ClientDef){.connection = connection->def, .password = options->password, .bot = true};
        def->connection.should_pin = false;
        def->connection.resolved = connection->home.addresses.known.items[0];
    }
    query_close(&query);
    return found;
}

static bool has_enough_sockets(uint32_t clients, Error *err) {
    size_t allowed = os_raise_file_limit(clients * (MAX_CONNECT_ATTEMPTS + 1) + SPARE_FILES);
    return allowed >= clients + SPARE_FILES ||
           error_set(err, REASON_SYSTEM,
                     "Each client needs a socket, and this program may open only %zu files. Raise "
                     "that with ulimit -n.",
                     allowed);
}

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double latency_ms(const LoadStats *stats, double fraction) {
    size_t rank = (size_t)ceil(fraction * (double)stats->latencies.count) - 1;
    return round(stats->latencies.items[rank] * 1e5) / 100;
}

static void print_as_json(const LoadStats *stats) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "connected", stats->connected);
    cJSON_AddNumberToObject(result, "snapshots_expected", round(stats->snapshots_expected));
    cJSON_AddNumberToObject(result, "snapshots_received", (double)stats->snapshots_received);
    cJSON_AddNumberToObject(result, "seconds_to_join", round(stats->seconds_to_join * 1e3) / 1e3);
    cJSON_AddNumberToObject(result, "reconnections", (double)stats->reconnections);
    cJSON_AddNumberToObject(result, "commands", (double)stats->latencies.count);
    cJSON_AddNumberToObject(result, "refused", (double)stats->refused);
    cJSON_AddNumberToObject(result, "wins", (double)stats->wins);
    if (stats->latencies.count > 0) {
        cJSON *times = cJSON_AddObjectToObject(result, "confirmation_ms");
        cJSON_AddNumberToObject(times, "median", latency_ms(stats, 0.5));
        cJSON_AddNumberToObject(times, "p99", latency_ms(stats, 0.99));
        cJSON_AddNumberToObject(times, "longest", latency_ms(stats, 1));
    }
    print_json(result);
}

static void print_as_text(const LoadStats *stats) {
    printf("Connected: %u, in %.2f s. Connections lost on the way: %" PRIu64 ".\n",
           stats->connected, stats->seconds_to_join, stats->reconnections);
    if (stats->snapshots_expected > 0)
        printf("Snapshots: %" PRIu64 " of %.0f (%.1f%%).\n", stats->snapshots_received,
               stats->snapshots_expected,
               100 * (double)stats->snapshots_received / stats->snapshots_expected);
    if (stats->latencies.count > 0)
        printf("Commands: %zu, half answered within %.1f ms and 99%% within %.1f ms. Refused: "
               "%" PRIu64 ". Games won: %" PRIu64 ".\n",
               stats->latencies.count, latency_ms(stats, 0.5), latency_ms(stats, 0.99),
               stats->refused, stats->wins);
}

static void print_stats(LoadStats *stats, bool as_json) {
    if (stats->latencies.count > 0)
        qsort(stats->latencies.items, stats->latencies.count, sizeof(double), compare);
    (as_json ? print_as_json : print_as_text)(stats);
}

static bool run_bots(const BotPoolDef *def, uint32_t seconds, bool as_json, Error *err) {
    BotPool pool;
    bool succeeded = bot_pool_init(&pool, def, err);
    if (succeeded) {
        succeeded = bot_pool_join(&pool, err);
        if (succeeded) fputs("ready\n", stderr);
        succeeded = succeeded && bot_pool_run(&pool, seconds, err);
        print_stats(&pool.shared.stats, as_json);
        fflush(stdout);
    }
    bot_pool_free(&pool);
    return succeeded;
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
    BotPoolDef def = {.clients = MAX_MOVERS, .room_size = MAX_MOVERS, .seed = 1};
    uint32_t seconds = 10;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING) result = read_numbers(rows, &arguments, &def, &seconds);
    if (result == KEEP_RUNNING)
        result = play_options_read(&options, &arguments, CONNECT_OPTION_COUNT, PROGRAM);
    if (result != KEEP_RUNNING) return result;

    ServerUrl url;
    if (url_parse(arguments.operands[0], &url, &(Error){0}) && url.is_invitation)
        return cli_usage_error(
            PROGRAM, "A load makes rooms of its own, so give a host and not an invitation.");

    Error err;
    if (!has_enough_sockets(def.clients, &err) ||
        !probe_server(&options, arguments.operands[0], &def.client, &err))
        return print_connection_error(PROGRAM, &err);
    PuzzleId generated;
    const char *scene = scene_alias_resolve(
        arguments.values[SCENE] ? arguments.values[SCENE] : "sphere", &generated, &err);
    if (!scene) return print_connection_error(PROGRAM, &err);
    char room[16];
    snprintf(room, sizeof room, "load-%04x", randombytes_uniform(0x10000));

    def.join = (JoinDef){.room = arguments.values[ROOM] ? arguments.values[ROOM] : room,
                         .create = true,
                         .scene = scene,
                         .scene_is_listed = !scene_is_path(scene)};
    os_catch_signals();
    return run_bots(&def, seconds, arguments.values[JSON] != NULL, &err)
               ? EXIT_SUCCESS
               : print_connection_error(PROGRAM, &err);
}
