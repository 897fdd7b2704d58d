/* Builds a Debrief. debrief_rows.c writes and reads it. */
#include "common/kinds/crossing/debrief.h"

#include "common/classes/path.h"
#include "common/math/hash.h"

#include <stdlib.h>

/* The lowest total cost of a win through a state from which there is none. */
static const uint64_t NO_WIN = UINT64_MAX;

typedef struct {
    Debrief *debrief;
    const Scene *scene;
    const void *solution;
    uint64_t best_cost;
    uint64_t hashes[MAX_DEBRIEF_STATES];     /* from hash_state */
    uint32_t last_pupils[MAX_DEBRIEF_MOVES]; /* the pupil who was last counted for each move */
    uint32_t trail[MAX_PATH_TURNS + 1];      /* the state after each turn of the current attempt */
    Buffer action;                           /* the best move from the state last looked up */
    uint32_t reserved; /* states and moves that are kept free for the best solution */
    bool has_failed;
} Builder;

static bool look_up(Builder *builder, const CrossingState *crossing, uint32_t *cost_left) {
    const Scene *scene = builder->scene;
    buffer_clear(&builder->action);
    return scene->kind->turn_based->best_action(scene->spec, builder->solution, crossing, cost_left,
                                                &builder->action);
}

static uint64_t best_total_cost(Builder *builder, const CrossingState *crossing) {
    uint32_t cost_left;
    return look_up(builder, crossing, &cost_left) ? (uint64_t)crossing->cost + cost_left : NO_WIN;
}

/* Two losses are the same only if they come from the same trip, because the rule that was broken
 * and the words for it depend on who was in the boat. With a limit on the cost, one position is two
 * states: one that can still be won, and one that was reached too late. */
static uint64_t hash_state(Builder *builder, const CrossingState *crossing) {
    const CrossingSpec *puzzle = builder->scene->spec;
    struct {
        Position position;
        Group load;
        uint32_t boat, broken_rule, can_win;
    } key = {position_of(puzzle, crossing), .broken_rule = crossing->broken_rule};
    if (puzzle->max_cost > 0) key.can_win = look_up(builder, crossing, &(uint32_t){0});
    if (crossing_is_lost(puzzle, crossing)) {
        key.load = crossing_group(puzzle, crossing, ABOARD);
        key.boat = crossing->boat;
    }
    return hash_bytes((Bytes){(const uint8_t *)&key, sizeof key});
}

/* Both return DEBRIEF_NONE if a new one does not fit. */
static uint32_t find_or_add_state(Builder *builder, const CrossingState *crossing) {
    Debrief *debrief = builder->debrief;
    uint64_t hash = hash_state(builder, crossing);
    uint32_t index = 0;
    while (index < debrief->states.count && builder->hashes[index] != hash) index++;
    if (index < debrief->states.count) return index;
    if (index + builder->reserved == MAX_DEBRIEF_STATES) return DEBRIEF_NONE;
    DebriefState state = {.crossing = *crossing};
    state.can_win = look_up(builder, crossing, &state.cost_left);
    builder->hashes[index] = hash;
    builder->has_failed |= !LIST_PUSH(debrief->states, state);
    return builder->has_failed ? DEBRIEF_NONE : index;
}

static uint32_t find_or_add_move(Builder *builder, uint32_t from, uint32_t to) {
    Debrief *debrief = builder->debrief;
    if (from == DEBRIEF_NONE || to == DEBRIEF_NONE) return DEBRIEF_NONE;
    for (uint32_t i = 0; i < debrief->moves.count; i++)
        if (debrief->moves.items[i].from == from && debrief->moves.items[i].to == to) return i;
    if (debrief->moves.count + builder->reserved == MAX_DEBRIEF_MOVES) return DEBRIEF_NONE;
    builder->has_failed |= !LIST_PUSH(debrief->moves, ((DebriefMove){.from = from, .to = to}));
    if (builder->has_failed) return DEBRIEF_NONE;
    Buffer *action = &debrief->moves.items[debrief->moves.count - 1].action;
    builder->scene->kind->turn_based->action_between(builder->scene->spec,
                                                     &debrief->states.items[from].crossing,
                                                     &debrief->states.items[to].crossing, action);
    builder->has_failed |= action->failed;
    return (uint32_t)debrief->moves.count - 1;
}

/* Returns the move from a state that the most pupils made, of those that are as good as any. */
static uint32_t most_common_best_move(const Builder *builder, uint32_t from) {
    const Debrief *debrief = builder->debrief;
    const DebriefState *states = debrief->states.items;
    const CrossingSpec *puzzle = builder->scene->spec;
    Position before = position_of(puzzle, &states[from].crossing);
    uint32_t best = DEBRIEF_NONE;
    for (uint32_t i = 0, pupils = 0; i < debrief->moves.count; i++) {
        const DebriefMove *move = &debrief->moves.items[i];
        if (move->from != from || move->pupils <= pupils || !states[move->to].can_win) continue;
        Position after = position_of(puzzle, &states[move->to].crossing);
        Group load = move_between(puzzle, &before, &after).load;
        if (states[move->to].cost_left + trip_cost(puzzle, &load) != states[from].cost_left)
            continue;
        best = i;
        pupils = move->pupils;
    }
    return best;
}

static uint32_t add_solvers_move(Builder *builder, uint32_t from) {
    const Scene *scene = builder->scene;
    CrossingState crossing = builder->debrief->states.items[from].crossing;
    look_up(builder, &crossing, &(uint32_t){0});
    Bytes frame = buffer_bytes(&builder->action);
    Message cross;
    if (!message_read(&frame, &cross) ||
        scene->kind->apply(scene->spec, &crossing, 0, &cross, &(Error){0}) == ACTION_REFUSED)
        return DEBRIEF_NONE;
    while (scene->kind->busy(&crossing) &&
           scene->kind->status(scene->spec, &crossing) == STATUS_PLAYING)
        scene->kind->step(scene->spec, &crossing);
    return find_or_add_move(builder, from, find_or_add_state(builder, &crossing));
}

/* Where several solutions are best, it follows the class. */
static void add_best_solution(Builder *builder) {
    Debrief *debrief = builder->debrief;
    for (uint32_t from = 0, turns = 0; turns < MAX_PATH_TURNS; turns++) {
        const DebriefState *state = &debrief->states.items[from];
        if (!state->can_win || state->cost_left == 0) return;
        uint32_t move = most_common_best_move(builder, from);
        if (move == DEBRIEF_NONE) move = add_solvers_move(builder, from);
        if (move == DEBRIEF_NONE) return;
        debrief->moves.items[move].is_best = true;
        from = debrief->moves.items[move].to;
    }
}

/* Returns the index of the move that led to `after`, or DEBRIEF_NONE. */
static uint32_t follow_turn(Builder *builder, uint32_t turn, const CrossingState *after) {
    builder->trail[turn] = find_or_add_state(builder, after);
    return find_or_add_move(builder, builder->trail[turn - 1], builder->trail[turn]);
}

static void begin_trail(Builder *builder) {
    for (size_t i = 1; i < COUNT_OF(builder->trail); i++) builder->trail[i] = DEBRIEF_NONE;
}

/* Follows a path up to its first mistake, and counts that. Returns its move, or DEBRIEF_NONE. */
static uint32_t count_first_mistake(Builder *builder, Bytes turns) {
    Debrief *debrief = builder->debrief;
    CrossingState after = {0};
    uint32_t turn, move = DEBRIEF_NONE;
    uint64_t total = builder->best_cost;
    bool is_mistake = false;
    begin_trail(builder);
    while (!is_mistake && path_next(&turns, builder->scene, &turn, &after)) {
        move = follow_turn(builder, turn, &after);
        total = best_total_cost(builder, &after);
        is_mistake = crossing_is_lost(builder->scene->spec, &after) || total != builder->best_cost;
    }
    if (!is_mistake || move == DEBRIEF_NONE) return DEBRIEF_NONE;
    for (size_t i = 0; i < debrief->mistakes.count; i++) {
        DebriefMistake *same = &debrief->mistakes.items[i];
        if (same->move != move) continue;
        same->pupils++;
        if (turn < same->turn) same->turn = turn;
        return move;
    }
    DebriefMistake mistake = {move, turn, .pupils = 1};
    mistake.extra_cost = total == NO_WIN ? 0 : (uint32_t)(total - builder->best_cost);
    uint32_t cost_left = 0;
    look_up(builder, &debrief->states.items[debrief->moves.items[move].from].crossing, &cost_left);
    if (cost_left > 0) buffer_append(&mistake.better, buffer_bytes(&builder->action));
    if (!mistake.better.failed && LIST_PUSH(debrief->mistakes, mistake)) return move;
    buffer_free(&mistake.better);
    builder->has_failed = true;
    return DEBRIEF_NONE;
}

static int compare_mistakes(const void *a, const void *b) {
    const DebriefMistake *first = a, *second = b;
    if (first->pupils != second->pupils) return first->pupils > second->pupils ? -1 : 1;
    if (first->turn != second->turn) return first->turn < second->turn ? -1 : 1;
    return (first->move > second->move) - (first->move < second->move);
}

static uint32_t find_mistake(const Debrief *debrief, uint32_t move) {
    for (uint32_t i = 0; i < debrief->mistakes.count; i++)
        if (debrief->mistakes.items[i].move == move) return i;
    return DEBRIEF_NONE;
}

static void follow_whole_path(Builder *builder, DebriefPath *path, Bytes turns) {
    CrossingState after = {0};
    begin_trail(builder);
    for (uint32_t turn; path_next(&turns, builder->scene, &turn, &after);) {
        uint32_t move = follow_turn(builder, turn, &after);
        if (move == DEBRIEF_NONE) continue;
        builder->has_failed |= !LIST_PUSH(path->moves, move);
        builder->debrief->moves.items[move].pupils += builder->last_pupils[move] != path->pupil;
        builder->last_pupils[move] = path->pupil;
    }
}

static void add_paths(Builder *builder, const PupilPath *paths, size_t count) {
    Debrief *debrief = builder->debrief;
    /* Until the mistakes have been sorted, a path's `mistake` is the index of its move. */
    for (size_t i = 0; i < count && !builder->has_failed; i++) {
        if (paths[i].turns.size == 0) continue;
        DebriefPath path = {paths[i].pupil,
                            .mistake = count_first_mistake(builder, paths[i].turns)};
        builder->has_failed |= !LIST_PUSH(debrief->paths, path);
    }
    if (debrief->mistakes.count > 0)
        qsort(debrief->mistakes.items, debrief->mistakes.count, sizeof(DebriefMistake),
              compare_mistakes);
    for (size_t i = 0, added = 0; i < count && !builder->has_failed; i++) {
        if (paths[i].turns.size == 0) continue;
        DebriefPath *path = &debrief->paths.items[added++];
        path->mistake = find_mistake(debrief, path->mistake);
        follow_whole_path(builder, path, paths[i].turns);
    }
}

bool debrief_build(Debrief *debrief, const Scene *scene, const void *solution,
                   const PupilPath *paths, size_t path_count) {
    Builder *builder = calloc(1, sizeof *builder);
    if (!builder) return false;
    builder->debrief = debrief;
    builder->scene = scene;
    builder->solution = solution;
    CrossingState start = {0};
    scene->kind->init_state(scene->spec, &start);
    builder->best_cost = best_total_cost(builder, &start);
    find_or_add_state(builder, &start);
    builder->reserved = MAX_PATH_TURNS;
    add_paths(builder, paths, path_count);
    builder->reserved = 0;
    if (!builder->has_failed) add_best_solution(builder);
    bool is_built = !builder->has_failed && !builder->action.failed;
    buffer_free(&builder->action);
    free(builder);
    return is_built;
}

void debrief_free(Debrief *debrief) {
    for (size_t i = 0; i < debrief->moves.count; i++) buffer_free(&debrief->moves.items[i].action);
    for (size_t i = 0; i < debrief->mistakes.count; i++)
        buffer_free(&debrief->mistakes.items[i].better);
    for (size_t i = 0; i < debrief->paths.count; i++) free(debrief->paths.items[i].moves.items);
    free(debrief->states.items);
    free(debrief->moves.items);
    free(debrief->mistakes.items);
    free(debrief->paths.items);
    *debrief = (Debrief){0};
}
