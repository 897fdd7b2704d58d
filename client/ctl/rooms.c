#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_JSON = CONNECT_OPTION_COUNT, OPTION_COUNT };

static void print_as_json(const Listing *listing) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < listing->rooms.count; i++) {
        const ListedRoom *room = &listing->rooms.items[i];
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "name", room->name);
        cJSON_AddStringToObject(entry, "scene", room->scene);
        cJSON_AddStringToObject(entry, "mode", mode_name(room->mode));
        cJSON_AddNumberToObject(entry, "players", room->players);
        cJSON_AddNumberToObject(entry, "spectators", room->spectators);
        cJSON_AddNumberToObject(entry, "seats", room->seats);
        cJSON_AddBoolToObject(entry, "password", room->has_password);
    }
    print_json(list);
}

static void print_as_words(const Listing *listing) {
    if (listing->rooms.count == 0) puts("There are no rooms yet. The first to play makes one.");
    for (size_t i = 0; i < listing->rooms.count; i++) {
        const ListedRoom *room = &listing->rooms.items[i];
        printf("%s: %s, %s%u playing, %u watching%s.\n", room->name, room->title,
               room->mode == MODE_RACE ? "a race, " : "", room->players, room->spectators,
               room->has_password ? ", with a password" : "");
    }
}

int run_rooms(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {[OPTION_JSON] = json_option};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    const Usage usage = {
        "ferryctl rooms", "HOST[:PORT]", "Lists a server's rooms.", rows, OPTION_COUNT, 1, 1};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != CARRY_ON) return result;

    Query query = {.wants_listing = true};
    Refusal why;
    bool listed =
        query_open(&query, &options, arguments.operands[0], &why) && query_wait(&query, &why);
    if (listed)
        (arguments.values[OPTION_JSON] ? print_as_json : print_as_words)(&query.client.listing);
    query_close(&query);
    return listed ? EXIT_SUCCESS : complain_of_refusal(usage.program, &why);
}
