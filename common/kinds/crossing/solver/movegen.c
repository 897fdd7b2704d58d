#include "common/kinds/crossing/solver/movegen.h"

#include <string.h>

/* A load that takes longer to check costs more, so that the budget also bounds the time. */
enum { RULE_CHECK_COST = 1, ROLES_COUNTED_PER_LOAD = 2, ROLES_SORTED_PER_LOAD = 3 };

typedef struct {
    uint32_t size, weight, pace;
} Load;

/* The blocks of a family keep their order, as twins_max_taken requires. */
static void order_roles(MoveGen *gen) {
    const CrossingSpec *puzzle = gen->table->layout.puzzle;
    const Symmetry *symmetry = &gen->table->symmetry;
    uint32_t front = 0, back = puzzle->role_count;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (!role_in(symmetry->members, role))
            gen->rowers_first[puzzle->roles[role].rows ? front++ : --back] = role;
    for (uint32_t i = 0; i < symmetry->role_count; i++)
        if (puzzle->roles[symmetry->roles[i]].rows) gen->rowers_first[front++] = symmetry->roles[i];
    for (uint32_t i = symmetry->role_count; i-- > 0;)
        if (!puzzle->roles[symmetry->roles[i]].rows) gen->rowers_first[--back] = symmetry->roles[i];
}

void movegen_init(MoveGen *gen, const StateTable *table, Direction direction,
                  BudgetTracker *tracker) {
    const CrossingSpec *puzzle = table->layout.puzzle;
    *gen = (MoveGen){
        .table = table,
        .tracker = tracker,
        .direction = direction,
        .seats = puzzle->seats,
        .min_crew = puzzle->min_crew,
        .max_weight = puzzle->max_weight > 0 ? puzzle->max_weight : UINT32_MAX,
        .word_count = table->layout.word_count,
        .has_rules = puzzle->rule_count > 0,
        .has_symmetry = table->symmetry.family_count > 0,
    };
    gen->is_plain = !gen->has_rules && !gen->has_symmetry && gen->word_count == 1;
    rule_check_init(&gen->checker, puzzle);
    order_roles(gen);
}

static bool flush(MoveGen *gen) {
    bool keep_going = gen->visit(gen->context, &gen->batch);
    gen->batch.count = 0;
    return keep_going;
}

/* `at` is where the key begins in the batch. */
static bool sort_key(MoveGen *gen, uint32_t at) {
    const Symmetry *symmetry = &gen->table->symmetry;
    uint32_t digits[MAX_ROLES];
    for (uint32_t i = 0; i < symmetry->role_count; i++) {
        uint32_t role = symmetry->roles[i];
        const uint32_t *value = gen->table->layout.roles[role].value;
        digits[role] = gen->digits[role] +
                       gen->trip.aboard.of[role] * (value[gen->to] - value[gen->position.boat]);
    }
    memcpy(&gen->batch.unsorted_keys[at], gen->reached.words, gen->word_count * sizeof(uint64_t));
    table_sort_key(gen->table, digits, &gen->batch.keys[at]);
    return budget_add_loads(gen->tracker, symmetry->role_count / ROLES_SORTED_PER_LOAD);
}

static inline bool add_trip(MoveGen *gen, uint32_t cost) {
    TripBatch *batch = &gen->batch;
    uint32_t words = gen->word_count, at = batch->count * words;
    batch->keys[at] = gen->reached.words[0];
    for (uint32_t i = 1; i < words; i++) batch->keys[at + i] = gen->reached.words[i];
    if (gen->has_symmetry && !sort_key(gen, at)) return false;
    batch->costs[batch->count++] = cost;
    return at + words < gen->batch_words || flush(gen);
}

static inline bool examine(MoveGen *gen, Load load, const PartialLoad *partial) {
    bool is_valid = load.size >= gen->min_crew && load.weight <= gen->max_weight;
    uint32_t work = 1;
    if (partial) {
        uint32_t counted = 0;
        is_valid = is_valid && rule_check_allows(&gen->checker, &gen->trip, partial, &counted);
        work += RULE_CHECK_COST + counted / ROLES_COUNTED_PER_LOAD;
    }
    return budget_add_loads(gen->tracker, work) && (!is_valid || add_trip(gen, load.pace));
}

/* Sets `partial` to `so_far` with some or all of a candidate's figures aboard. */
static void add_candidate(const MoveGen *gen, uint32_t index, bool takes_all,
                          const PartialLoad *so_far, PartialLoad *partial) {
    uint32_t role = gen->candidates[index].role;
    *partial = *so_far;
    partial->undecided = &gen->masks_onward[index + 1];
    rule_check_board(&gen->checker, &gen->trip, role, partial);
    if (!takes_all) rule_masks_add(&partial->staying, &gen->checker.of_role[role]);
}

/* Leaves a candidate on the bank. Returns false if no later candidate can then make a safe load. */
static bool leave_behind(const MoveGen *gen, uint32_t index, PartialLoad *partial) {
    rule_masks_add(&partial->staying, &gen->checker.of_role[gen->candidates[index].role]);
    partial->undecided = &gen->masks_onward[index + 1];
    return !rule_check_must_fail(&gen->checker, &gen->trip, partial);
}

/* A fast path of `extend` for the last seat of a plain puzzle. This loop finds nearly every trip of
 * a bridge-and-torch puzzle. */
static bool fill_last_seat(MoveGen *gen, Load so_far, uint32_t first) {
    TripBatch *batch = &gen->batch;
    if (batch->count + MAX_ROLES >= MAX_TRIPS && !flush(gen)) return false;
    const uint32_t spare_weight = gen->max_weight - so_far.weight;
    const uint64_t key = gen->reached.words[0];
    const Candidate *end = &gen->candidates[gen->candidate_count];
    size_t count = batch->count;
    for (const Candidate *last = &gen->candidates[first]; last < end; last++) {
        batch->keys[count] = key + last->step;
        batch->costs[count] = last->pace > so_far.pace ? last->pace : so_far.pace;
        count += last->weight <= spare_weight;
    }
    batch->count = (uint32_t)count;
    return budget_add_loads(gen->tracker, gen->candidate_count - first);
}

/* Examines each load that adds a candidate from `first` up to `end`, and then any later candidates.
 * It modifies `decided`, which is NULL if the puzzle has no rules. */
static bool extend(MoveGen *gen, Load so_far, PartialLoad *decided, uint32_t first, uint32_t end) {
    const bool has_rules = decided != NULL;
    for (uint32_t i = first; i < end; i++) {
        const Candidate *next = &gen->candidates[i];
        if (so_far.size + next->count_onward < gen->min_crew) break;
        uint64_t *word = &gen->reached.words[next->word], word_before = *word;
        Load load = so_far;
        if (next->pace > load.pace) load.pace = next->pace;
        uint32_t most = next->count;
        if (gen->has_symmetry) {
            most = twins_max_taken(&gen->twins, &gen->trip.aboard, next->role, most);
            if (most == 0 && !budget_add_loads(gen->tracker, 1)) return false;
        }
        for (uint32_t taken = 1; taken <= most; taken++) {
            load.size++;
            load.weight += next->weight;
            *word = word_before + taken * next->step;
            gen->trip.aboard.of[next->role] = taken;
            PartialLoad storage, *partial = has_rules ? &storage : NULL;
            if (has_rules) add_candidate(gen, i, taken == next->count, decided, partial);
            if (!examine(gen, load, partial)) return false;
            if (load.size == gen->seats || load.weight > gen->max_weight) break;
            if (has_rules && rule_check_must_fail(&gen->checker, &gen->trip, partial)) continue;
            if (gen->is_plain && load.size + 1 == gen->seats
                    ? !fill_last_seat(gen, load, i + 1)
                    : !extend(gen, load, partial, i + 1, gen->candidate_count))
                return false;
        }
        gen->trip.aboard.of[next->role] = 0;
        *word = word_before;
        if (has_rules && !leave_behind(gen, i, decided)) break;
    }
    return true;
}

static void list_candidates(MoveGen *gen, Landing from, Landing to) {
    const KeyLayout *layout = &gen->table->layout;
    const Role *roles = layout->puzzle->roles;
    uint32_t listed = 0, rowers = 0;
    for (uint32_t i = 0, end = layout->puzzle->role_count; i < end; i++) {
        uint32_t role = gen->rowers_first[i], count = gen->position.at[from].of[role];
        const Role *cast = &roles[role];
        const Digit *digit = &layout->roles[role];
        /* The next role overwrites an absent one, which avoids an unpredictable branch. */
        gen->candidates[listed] = (Candidate){
            .role = role,
            .count = count,
            .weight = cast->weight,
            .pace = cast->pace,
            .word = digit->word,
            .step = digit->place_value[to] - digit->place_value[from],
        };
        listed += count > 0;
        if (cast->rows) rowers = listed;
    }
    gen->candidate_count = listed;
    gen->rower_count = rowers;
}

static void sum_onward(MoveGen *gen) {
    for (uint32_t i = gen->candidate_count, count = 0; i-- > 0;)
        gen->candidates[i].count_onward = count += gen->candidates[i].count;
    if (!gen->has_rules) return;
    RuleMasks masks = gen->masks_onward[gen->candidate_count] = (RuleMasks){0};
    for (uint32_t i = gen->candidate_count; i-- > 0;) {
        rule_masks_add(&masks, &gen->checker.of_role[gen->candidates[i].role]);
        gen->masks_onward[i] = masks;
    }
}

/* When only departures are judged, a trip from `to` is safe if it leaves a safe group there. Those
 * who wait for it are safe too, since the boat once left them, unless they are still as they began.
 * Otherwise a trip is safe in both directions or in neither. Returns false if no trip is safe. */
static bool judge_in_reverse(MoveGen *gen, Landing from, Landing to) {
    const CrossingSpec *puzzle = gen->table->layout.puzzle;
    if (puzzle->judge == JUDGE_BOTH) return true;
    if (place_in(gen->checker.unsafe_at_start, from)) gen->trip.staying_rules = (RuleSet){0};
    return !rules_broken_by(puzzle, &gen->position.at[to], to);
}

static bool visit_trips_to(MoveGen *gen, Landing to) {
    const Digit *boat = &gen->table->layout.boat;
    Landing from = gen->position.boat;
    if (gen->has_rules) {
        rule_check_begin_trip(&gen->checker, &gen->position, to, &gen->trip);
        if (gen->direction == BACKWARD && !judge_in_reverse(gen, from, to)) return true;
    }
    gen->to = to;
    uint64_t boat_step = boat->place_value[to] - boat->place_value[from];
    gen->reached.words[boat->word] += boat_step;
    list_candidates(gen, from, to);
    sum_onward(gen);
    /* Every load begins with a rower. */
    PartialLoad partial = {0};
    bool keep_going = extend(gen, (Load){0}, gen->has_rules ? &partial : NULL, 0, gen->rower_count);
    gen->reached.words[boat->word] -= boat_step;
    return keep_going;
}

static bool visit_trips(MoveGen *gen, uint32_t batch_words, TripVisitor *visit, void *context) {
    const KeyLayout *layout = &gen->table->layout;
    gen->batch_words = batch_words;
    gen->visit = visit;
    gen->context = context;
    if (gen->has_symmetry) {
        key_digits_of(layout, &gen->position, gen->digits);
        twins_find(&gen->twins, &gen->table->symmetry, gen->digits);
    }
    for (Landing to = 0; to < LANDING_COUNT; to++)
        if (trip_exists(layout->puzzle, gen->position.boat, to) && !visit_trips_to(gen, to))
            return false;
    return flush(gen);
}

void movegen_read_node(MoveGen *gen, uint32_t node) {
    table_read_key(gen->table, node, &gen->reached);
    key_unpack(&gen->table->layout, &gen->reached, &gen->position);
}

bool movegen_visit(MoveGen *gen, TripVisitor *visit, void *context) {
    return visit_trips(gen, MAX_TRIPS, visit, context);
}

bool movegen_visit_counting(MoveGen *gen, TripVisitor *visit, void *context) {
    return visit_trips(gen, gen->has_symmetry ? 1 : MAX_TRIPS, visit, context);
}

Product movegen_count_like_trips(const MoveGen *gen) {
    return symmetry_count(&gen->table->symmetry, gen->digits, gen->trip.aboard.of);
}
