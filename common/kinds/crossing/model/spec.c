#include "common/kinds/crossing/model/spec.h"

const char *const landing_names[] = {"near", "island", "far", NULL};
const char *const goal_names[] = {"near", "island", "far", "any", NULL};
const char *const judge_names[] = {"both", "departure", NULL};

uint32_t crossing_read_role(const CrossingSpec *puzzle, const JsonValue *value) {
    const char *names[MAX_ROLES + 1] = {0};
    for (uint32_t i = 0; i < puzzle->role_count; i++) names[i] = puzzle->roles[i].name;
    json_require(value, "the name of a role");
    return json_choice(value, names, puzzle->role_count);
}

uint32_t crossing_role_of(const CrossingSpec *puzzle, uint32_t figure) {
    uint32_t role = 0;
    while (figure >= puzzle->roles[role].count) figure -= puzzle->roles[role++].count;
    return role;
}

bool crossing_has_paces(const CrossingSpec *puzzle) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].pace != 1) return true;
    return false;
}

bool crossing_has_usual_goal(const CrossingSpec *puzzle) {
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (role->start != LANDING_NEAR || role->goal != LANDING_FAR) return false;
    return puzzle->boat_start == LANDING_NEAR && is_at_goal(LANDING_FAR, puzzle->boat_goal);
}

uint32_t crossing_count_travellers(const CrossingSpec *puzzle) {
    uint32_t count = 0;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (role_must_travel(role)) count += role->count;
    return count;
}

uint32_t role_placements(const CrossingSpec *puzzle, const Role *role) {
    return puzzle->island ? (role->count + 1) * (role->count + 2) / 2 : role->count + 1;
}
