#include "common/kinds/crossing/commands.h"

#include <string.h>

const char *const crossing_verbs[] = {"board", "land", "sail", "cross", NULL};

const char crossing_help[] =
    "board ROLE: one such figure steps into the boat, or two with board 2 ROLE.\n"
    "land ROLE: one such figure steps ashore, or two with land 2 ROLE.\n"
    "sail, or sail to LANDING: the boat crosses.\n"
    "cross 2 ROLE, or cross ROLE and ROLE: load just those, and sail.\n"
    "take ROLE across, or bring ROLE back: the same, with the only rower if one is needed.\n";

static const char *place_name(uint32_t place) {
    return place >= ABOARD ? "aboard" : landing_names[place];
}

void group_to_json(const CrossingSpec *puzzle, const char *key, const Group *group, cJSON *object) {
    cJSON *counts = cJSON_AddObjectToObject(object, key);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (group->of[role] > 0)
            cJSON_AddNumberToObject(counts, puzzle->roles[role].name, group->of[role]);
}

static void add_group(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t place,
                      cJSON *object) {
    Group group = crossing_group(puzzle, crossing, place);
    group_to_json(puzzle, place_name(place), &group, object);
}

void crossing_state_to_json(const void *spec, const void *state, cJSON *object) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    cJSON_AddStringToObject(object, "boat",
                            crossing_is_docked(crossing) ? landing_names[crossing->boat] : "river");
    add_group(puzzle, crossing, LANDING_NEAR, object);
    if (puzzle->island) add_group(puzzle, crossing, LANDING_ISLAND, object);
    add_group(puzzle, crossing, ABOARD, object);
    add_group(puzzle, crossing, LANDING_FAR, object);
    cJSON_AddNumberToObject(object, "crossings", crossing->crossings);
    cJSON_AddNumberToObject(object, "cost", crossing->cost);
    cJSON *figures = cJSON_AddArrayToObject(object, "figures");
    for (uint32_t figure = 0; figures && figure < puzzle->figure_count; figure++)
        cJSON_AddItemToArray(figures, cJSON_CreateString(place_name(crossing->places[figure])));
    if (cost_is_over_limit(puzzle, crossing->cost)) cJSON_AddTrueToObject(object, "over_max_cost");
    if (!crossing->broken_rule) return;
    cJSON *broken = cJSON_AddObjectToObject(object, "broken");
    cJSON_AddNumberToObject(broken, "rule", crossing->broken_rule - 1);
    cJSON_AddStringToObject(broken, "place", place_name(crossing->broken_at));
}

static Message read_hop(const CrossingSpec *puzzle, bool boards, const JsonValue *command) {
    static const char *const keys[] = {"do", "role", "figure", NULL};
    json_object(command, keys);
    JsonValue named = json_field(command, "role"), numbered = json_field(command, "figure");
    uint32_t figure = json_uint(&numbered, 0, puzzle->figure_count - 1, 0);
    uint32_t role = json_present(&numbered) && !json_present(&named)
                        ? crossing_role_of(puzzle, figure)
                        : crossing_read_role(puzzle, &named);
    uint32_t wanted = json_present(&numbered) ? figure + 1 : 0;
    return boards ? (Message){MSG_BOARD, .board = {role, wanted}}
                  : (Message){MSG_LAND, .land = {role, wanted}};
}

static uint32_t read_landing(const JsonValue *command) {
    JsonValue to = json_field(command, "to");
    return json_present(&to) ? json_choice(&to, landing_names, 0) + 1 : 0;
}

static void read_load(const CrossingSpec *puzzle, const JsonValue *command, uint8_t *counts) {
    const char *roles[MAX_ROLES + 1] = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        roles[role] = puzzle->roles[role].name;
    JsonValue load = json_field(command, "load");
    if (!json_require(&load, "who crosses: a count for each role") || !json_object(&load, roles))
        return;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        JsonValue value = json_field(&load, roles[role]);
        uint32_t count = json_uint(&value, 0, MAX_ROLE_COUNT, 0);
        counts[role] = count < UINT8_MAX ? (uint8_t)count : UINT8_MAX;
    }
}

void crossing_action_from_json(const void *spec, const char *verb, const JsonValue *command,
                               Buffer *frame) {
    const CrossingSpec *puzzle = spec;
    static const char *const sail_keys[] = {"do", "to", NULL};
    static const char *const cross_keys[] = {"do", "to", "load", NULL};
    uint8_t counts[MAX_ROLES] = {0};
    Message action;
    if (strcmp(verb, "sail") == 0) {
        json_object(command, sail_keys);
        action = (Message){MSG_SAIL, .sail = {read_landing(command)}};
    } else if (strcmp(verb, "cross") == 0) {
        json_object(command, cross_keys);
        read_load(puzzle, command, counts);
        action =
            (Message){MSG_CROSS, .cross = {read_landing(command), {counts, puzzle->role_count}}};
    } else {
        action = read_hop(puzzle, strcmp(verb, "board") == 0, command);
    }
    message_write(frame, &action);
}

static void write_hop(const CrossingSpec *puzzle, uint32_t role, uint32_t figure, cJSON *command) {
    cJSON_AddStringToObject(command, "role", puzzle->roles[role].name);
    if (figure > 0) cJSON_AddNumberToObject(command, "figure", figure - 1);
}

static void write_landing(uint32_t to, cJSON *command) {
    if (to > 0) cJSON_AddStringToObject(command, "to", landing_names[to - 1]);
}

void crossing_action_to_json(const void *spec, const Message *action, cJSON *command) {
    const CrossingSpec *puzzle = spec;
    cJSON_AddStringToObject(command, "do", message_info(action->type).name);
    if (action->type == MSG_BOARD)
        write_hop(puzzle, action->board.role, action->board.figure, command);
    if (action->type == MSG_LAND)
        write_hop(puzzle, action->land.role, action->land.figure, command);
    if (action->type == MSG_SAIL) write_landing(action->sail.to, command);
    if (action->type != MSG_CROSS) return;
    write_landing(action->cross.to, command);
    cJSON *load = cJSON_AddObjectToObject(command, "load");
    for (size_t role = 0; role < action->cross.load.size; role++)
        if (action->cross.load.data[role] > 0)
            cJSON_AddNumberToObject(load, puzzle->roles[role].name, action->cross.load.data[role]);
}
