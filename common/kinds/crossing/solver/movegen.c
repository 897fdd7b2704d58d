#include "common/kinds/crossing/solver/movegen.h"

/* A load that takes longer to check costs more, so that the budget also bounds the time. */
enum { RULE_CHECK_COST = 1, ROLES_COUNTED_PER_LOAD = 2 };

typedef struct {
    uint32_t size, weight, pace;
} Load;

void movegen_init(MoveGen *gen, const StateTable *table, BudgetTracker *tracker, TripVisitor *visit,
                  void *context) {
    const CrossingSpec *puzzle = table->layout.puzzle;
    *gen = (MoveGen){
        .table = table,
        .tracker = tracker,
        .visit = visit,
        .context = context,
        .seats = puzzle->seats,
        .min_crew = puzzle->min_crew,
        .max_weight = puzzle->max_weight > 0 ? puzzle->max_weight : UINT32_MAX,
        .word_count = table->layout.word_count,
        .has_rules = puzzle->rule_count > 0,
    };
    rule_check_init(&gen->checker, puzzle);
    uint32_t front = 0, back = puzzle->role_count;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        gen->rowers_first[puzzle->roles[role].rows ? front++ : --back] = role;
}

static bool flush(MoveGen *gen) {
    bool keep_going = gen->visit(gen->context, &gen->batch);
    gen->batch.count = 0;
    return keep_going;
}

static inline bool add_trip(MoveGen *gen, uint32_t cost) {
    TripBatch *batch = &gen->batch;
    uint32_t words = gen->word_count, at = batch->count * words;
    batch->keys[at] = gen->reached.words[0];
    for (uint32_t i = 1; i < words; i++) batch->keys[at + i] = gen->reached.words[i];
    batch->costs[batch->count++] = cost;
    return at + words < MAX_TRIPS || flush(gen);
}

static inline bool examine(MoveGen *gen, Load load, const PartialLoad *partial) {
    bool is_valid = load.size >= gen->min_crew && load.weight <= gen->max_weight;
    uint32_t work = 1;
    if (partial) {
        uint32_t counted = 0;
        is_valid =
            is_valid && rule_check_allows(&gen->checker, partial, &gen->head_counts, &counted);
        work += RULE_CHECK_COST + counted / ROLES_COUNTED_PER_LOAD;
    }
    return budget_add_loads(gen->tracker, work) && (!is_valid || add_trip(gen, load.pace));
}

/* Sets `partial` to `so_far` with some or all of a candidate's figures aboard. */
static void add_candidate(const MoveGen *gen, uint32_t index, bool takes_all,
                          const PartialLoad *so_far, PartialLoad *partial) {
    const RuleMasks *masks = &gen->checker.of_role[gen->candidates[index].role];
    *partial = *so_far;
    partial->undecided = gen->masks_onward[index + 1];
    rule_masks_add(&partial->aboard, masks);
    if (!takes_all) rule_masks_add(&partial->staying, masks);
}

/* Leaves a candidate on the bank. Returns false if no later candidate can then make a safe load. */
static bool leave_behind(const MoveGen *gen, uint32_t index, PartialLoad *partial) {
    rule_masks_add(&partial->staying, &gen->checker.of_role[gen->candidates[index].role]);
    partial->undecided = gen->masks_onward[index + 1];
    return !rule_check_must_fail(&gen->checker, partial);
}

/* A fast path of `extend` for the last seat, when there are no rules and a key is one word. This
 * loop finds nearly every trip of a bridge-and-torch puzzle. */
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
        for (uint32_t taken = 1; taken <= next->count; taken++) {
            load.size++;
            load.weight += next->weight;
            *word = word_before + taken * next->step;
            gen->head_counts.aboard.of[next->role] = taken;
            PartialLoad storage, *partial = has_rules ? &storage : NULL;
            if (has_rules) add_candidate(gen, i, taken == next->count, decided, partial);
            if (!examine(gen, load, partial)) return false;
            if (load.size == gen->seats || load.weight > gen->max_weight) break;
            if (has_rules && rule_check_must_fail(&gen->checker, partial)) continue;
            bool is_plain = !has_rules && gen->word_count == 1 && load.size + 1 == gen->seats;
            if (is_plain ? !fill_last_seat(gen, load, i + 1)
                         : !extend(gen, load, partial, i + 1, gen->candidate_count))
                return false;
        }
        gen->head_counts.aboard.of[next->role] = 0;
        *word = word_before;
        if (has_rules && !leave_behind(gen, i, decided)) break;
    }
    return true;
}

static void list_candidates(MoveGen *gen, Landing from, Landing to) {
    const KeyLayout *layout = &gen->table->layout;
    uint32_t listed = 0, rowers = 0;
    for (uint32_t i = 0; i < layout->puzzle->role_count; i++) {
        uint32_t role = gen->rowers_first[i], count = gen->head_counts.here->of[role];
        const Role *cast = &layout->puzzle->roles[role];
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
    gen->masks_onward[gen->candidate_count] = (RuleMasks){0};
    for (uint32_t i = gen->candidate_count, count = 0; i-- > 0;) {
        Candidate *candidate = &gen->candidates[i];
        count += candidate->count;
        candidate->count_onward = count;
        if (!gen->has_rules) continue;
        gen->masks_onward[i] = gen->masks_onward[i + 1];
        rule_masks_add(&gen->masks_onward[i], &gen->checker.of_role[candidate->role]);
    }
}

bool movegen_visit(MoveGen *gen, uint32_t node) {
    const KeyLayout *layout = &gen->table->layout;
    Position position;
    table_read_key(gen->table, node, &gen->reached);
    key_unpack(layout, &gen->reached, &position);
    Landing from = position.boat;
    bool keep_going = true;
    for (Landing to = 0; keep_going && to < LANDING_COUNT; to++) {
        if (!trip_exists(layout->puzzle, from, to)) continue;
        gen->head_counts.here = &position.at[from];
        gen->head_counts.there = &position.at[to];
        uint64_t boat_step = layout->boat.place_value[to] - layout->boat.place_value[from];
        gen->reached.words[layout->boat.word] += boat_step;
        list_candidates(gen, from, to);
        sum_onward(gen);
        PartialLoad partial = {0};
        if (gen->has_rules) partial.waiting = rule_check_masks_of(&gen->checker, &position.at[to]);
        /* Every load begins with a rower. */
        keep_going = extend(gen, (Load){0}, gen->has_rules ? &partial : NULL, 0, gen->rower_count);
        gen->reached.words[layout->boat.word] -= boat_step;
    }
    gen->head_counts.here = gen->head_counts.there = NULL;
    return keep_going && flush(gen);
}
