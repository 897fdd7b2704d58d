#include "client/ctl/grade/json_move.h"

#include "common/text/unicode.h"

#include <string.h>

/* The first four are in the order of StepType. The rest leave the figures where they are. */
static const char *const verbs[] = {"cross", "sail",   "board",   "land", "wait",  "state", "scene",
                                    "hint",  "map",    "review",  "say",  "point", "who",   "help",
                                    "pause", "resume", "records", "quit", NULL};

/* A statement gives labels, so an answer may use them. Returns role_count unless one role fits. */
static uint32_t find_label(const CrossingSpec *puzzle, const char *folded) {
    uint32_t found = 0, count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        const Role *each = &puzzle->roles[role];
        if (!text_matches(each->looks.label, folded) && !text_matches(each->looks.plural, folded))
            continue;
        found = role;
        count++;
    }
    return count == 1 ? found : puzzle->role_count;
}

/* Returns role_count, and notes the name in the move, if no role has it. */
static uint32_t find_role(const CrossingSpec *puzzle, const char *name, Sentence *move) {
    char folded[2 * MAX_LABEL];
    text_copy_folded(folded, sizeof folded, bytes_of_text(name));
    uint32_t role = 0;
    while (role < puzzle->role_count && strcmp(puzzle->roles[role].name, folded) != 0) role++;
    if (role == puzzle->role_count) role = find_label(puzzle, folded);
    if (role == puzzle->role_count)
        text_copy(move->unknown_role, sizeof move->unknown_role, *name ? name : " ");
    return role;
}

static void read_load(const CrossingSpec *puzzle, const JsonValue *load, Sentence *move) {
    if (!cJSON_IsObject(load->node)) {
        json_unexpected(load, "who crosses: a count for each role, such as {\"%s\": 1}",
                        puzzle->roles[0].name);
        return;
    }
    RoleSet seen = 0;
    for (JsonValue item = {0}; json_next(load, &item);) {
        uint32_t role = find_role(puzzle, item.node->string, move);
        uint32_t count = json_require(&item, "a count") ? json_uint(&item, 0, UINT32_MAX, 0) : 0;
        if (role == puzzle->role_count) continue;
        if (role_in(seen, role)) json_unexpected(&item, "only one count for this role");
        seen |= role_bit(role);
        move->counted.of[role] = count;
    }
}

static void read_trip(const CrossingSpec *puzzle, const JsonValue *json, Sentence *move) {
    /* Programs often add a move's number or its cost, which are ignored. */
    static const char *const cross_keys[] = {"do",   "to",   "load", "from",
                                             "move", "step", "cost", NULL};
    static const char *const sail_keys[] = {"do", "to", NULL};
    json_object(json, move->names_figures ? cross_keys : sail_keys);
    JsonValue to = json_field(json, "to"), from = json_field(json, "from");
    JsonValue load = json_field(json, "load");
    move->to = json_choice(&to, landing_names, NO_LANDING);
    move->from = json_choice(&from, landing_names, NO_LANDING);
    if (move->names_figures) read_load(puzzle, &load, move);
}

/* The figures of a role are interchangeable, so a figure's number stands for its role. */
static void read_hop(const CrossingSpec *puzzle, const JsonValue *json, Sentence *move) {
    static const char *const keys[] = {"do", "role", "figure", NULL};
    json_object(json, keys);
    JsonValue named = json_field(json, "role"), numbered = json_field(json, "figure");
    uint32_t role = crossing_role_of(puzzle, json_uint(&numbered, 0, puzzle->figure_count - 1, 0));
    if (cJSON_IsString(named.node)) {
        uint32_t role_of_figure = role;
        role = find_role(puzzle, named.node->valuestring, move);
        if (json_present(&numbered) && role < puzzle->role_count && role != role_of_figure)
            json_unexpected(&numbered, "one of the %s", puzzle->roles[role].looks.plural);
    } else if (json_present(&named) || !json_present(&numbered)) {
        json_unexpected(&named, "the name of a role");
    }
    if (role < puzzle->role_count) move->counted.of[role] = 1;
}

bool json_move_read(const CrossingSpec *puzzle, const JsonValue *json, Sentence *move) {
    if (!cJSON_IsObject(json->node)) {
        json_unexpected(json, "a move such as {\"to\": \"far\", \"load\": {\"%s\": 1}}",
                        puzzle->roles[0].name);
        return false;
    }
    JsonValue verb = json_field(json, "do");
    uint32_t type = json_choice(&verb, verbs, STEP_CROSS);
    if (type > STEP_LAND || json->errors->count > 0) return false;
    bool is_trip = type == STEP_CROSS || type == STEP_SAIL;
    *move = sentence_of_type(is_trip ? STEP_CROSS : (StepType)type,
                             type == STEP_SAIL ? VERB_SAIL : VERB_NONE);
    move->names_figures = type != STEP_SAIL;
    (is_trip ? read_trip : read_hop)(puzzle, json, move);
    return json->errors->count == 0;
}
