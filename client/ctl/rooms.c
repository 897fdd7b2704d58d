/* `ferryctl rooms` lists a server's rooms. */
#include "client/ctl/output.h"
#include "client/ctl/query.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_JSON = CONNECT_OPTION_COUNT, OPTION_COUNT };

static void print_as_json(const RoomList *room_list) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < room_list->rooms.count; i++) {
        const ListedRoom *room = &room_list->rooms.items[i];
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

static void print_as_text(const RoomList *room_list) {
    if (room_list->rooms.count == 0) puts("There are no rooms yet. The first to play makes one.");
    for (size_t i = 0; i < room_list->rooms.count; i++) {
        const ListedRoom *room = &room_list->rooms.items[i];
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
    if (result != KEEP_RUNNING) return result;

    Query query = {.wants_room_list = true};
    Error err;
    bool listed =
        query_open(&query, &options, arguments.operands[0], &err) && query_wait(&query, &err);
    if (listed)
        (arguments.values[OPTION_JSON] ? print_as_json : print_as_text)(&query.client.room_list);
    query_close(&query);
    return listed ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
