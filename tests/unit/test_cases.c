/* Searches each file of tests/crossing-cases by playing the real game, and compares the result with
 * ANSWERS.json, which was computed independently. */
#include "common/kinds/crossing/model/state.h"
#include "tests/unit/support/games.h"

enum { MAX_STATES = 1 << 14 };

/* This case has 85 figures, which is more than can be played. */
static const char TOO_LARGE[] = "priests-45-devils-40";

typedef struct {
    CrossingState crossing; /* includes the cost so far */
    uint64_t key;
    bool done;
} Node;

typedef struct {
    Game game;
    Node nodes[MAX_STATES];
    uint32_t by_key[2 * MAX_STATES]; /* open addressing; a node's index plus one */
    size_t count;
} Search;

/* Figures of a role are interchangeable, and passengers count with their landing. */
static uint64_t key_of(const CrossingSpec *puzzle, const CrossingState *crossing) {
    uint64_t key = crossing->boat;
    for (uint32_t landing = LANDING_ISLAND; landing < LANDING_COUNT; landing++) {
        Group counted = crossing_counted_group(puzzle, crossing, landing);
        for (uint32_t role = 0; role < puzzle->role_count; role++)
            key = key * (puzzle->roles[role].count + 1) + counted.of[role];
    }
    return key;
}

static void reach(Search *search) {
    if (game_status(&search->game) == STATUS_LOST) return;
    const CrossingState *crossing = search->game.state;
    uint64_t key = key_of(search->game.scene->spec, crossing);
    size_t slot = (key * 0x9E3779B97F4A7C15U >> 32) % COUNT_OF(search->by_key);
    while (search->by_key[slot] && search->nodes[search->by_key[slot] - 1].key != key)
        slot = (slot + 1) % COUNT_OF(search->by_key);
    if (!search->by_key[slot]) {
        assert_true(search->count < MAX_STATES);
        search->by_key[slot] = (uint32_t)++search->count;
    } else if (search->nodes[search->by_key[slot] - 1].crossing.cost <= crossing->cost) {
        return;
    }
    search->nodes[search->by_key[slot] - 1] = (Node){*crossing, key, false};
}

static void try_load(Search *search, const CrossingState *from, const uint8_t *load) {
    Game *game = &search->game;
    const CrossingSpec *puzzle = game->scene->spec;
    for (uint32_t to = 0; to < LANDING_COUNT; to++) {
        if (to == from->boat || (to == LANDING_ISLAND && !puzzle->island)) continue;
        *(CrossingState *)game->state = *from;
        buffer_clear(&game->log);
        Message cross = {MSG_CROSS, .cross = {to + 1, {load, puzzle->role_count}}};
        Error err;
        if (game_apply(game, 0, &cross, &err) == ACTION_REFUSED) continue;
        settle(game);
        reach(search);
    }
}

/* Tries every load of at most `seats` available figures. The game refuses the invalid ones. */
static void try_loads(Search *search, const CrossingState *from, const Group *available,
                      uint8_t *load, uint32_t role, uint32_t seats) {
    if (role == ((const CrossingSpec *)search->game.scene->spec)->role_count) {
        try_load(search, from, load);
        return;
    }
    for (load[role] = 0; load[role] <= seats && load[role] <= available->of[role]; load[role]++)
        try_loads(search, from, available, load, role + 1, seats - load[role]);
}

/* Expands the cheapest states first. Returns the minimum cost of a win, or 0. */
static uint32_t explore(Search *search) {
    const CrossingSpec *puzzle = search->game.scene->spec;
    uint32_t cost = 0;
    reach(search);
    for (uint32_t level = 0, waiting = 1; waiting > 0; level++) {
        waiting = 0;
        for (Node *node = search->nodes; node < search->nodes + search->count; node++) {
            waiting += !node->done;
            if (node->done || node->crossing.cost > level) continue;
            node->done = true;
            Group available = crossing_counted_group(puzzle, &node->crossing, node->crossing.boat);
            uint8_t load[MAX_ROLES];
            if (crossing_status(puzzle, &node->crossing) == STATUS_WON)
                cost = node->crossing.cost;
            else
                try_loads(search, &node->crossing, &available, load, 0, puzzle->seats);
        }
    }
    return cost;
}

static void check_case(void **state) {
    const cJSON *answer = *state;
    Scene *scene = scene_from_case(answer->string);
    Error err;
    bool playable = scene->kind->check_playable(scene->spec, &err);
    assert_int_equal(playable, strcmp(answer->string, TOO_LARGE) != 0);
    if (playable) {
        Search *search = calloc(1, sizeof *search);
        assert_true(game_init(&search->game, scene, true));
        uint32_t cost = explore(search);
        assert_int_equal(search->count, uint_at(answer, "states"));
        assert_int_equal(cost > 0, cJSON_IsTrue(item_at(answer, "solvable")));
        if (cost > 0) assert_int_equal(cost, uint_at(answer, "cost"));
        game_free(&search->game);
        free(search);
    }
    scene_release(scene);
}

int main(void) {
    cJSON *answers = source_json("tests/crossing-cases/ANSWERS.json"), *answer;
    struct CMUnitTest *tests = calloc((size_t)cJSON_GetArraySize(answers), sizeof *tests);
    size_t count = 0;
    cJSON_ArrayForEach(answer, answers)
        tests[count++] = (struct CMUnitTest){answer->string, check_case, NULL, NULL, answer};
    int failed = _cmocka_run_group_tests("cases", tests, count, NULL, NULL);
    free(tests);
    cJSON_Delete(answers);
    return failed;
}
