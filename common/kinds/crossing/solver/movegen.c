#include "common/kinds/crossing/solver/movegen.h"

/* A load that takes longer to judge counts as more, so that the budget also bounds the time. */
enum { JUDGING_PRICE = 1, ROLES_COUNTED_PER_LOAD = 2 };

typedef struct {
    uint32_t size, weight, pace;
} Load;

void trip_finder_make(TripFinder *finder, const Table *table, Meter *meter, TripVisitor *visit,
                      void *context) {
    const Puzzle *puzzle = table->layout.puzzle;
    *finder = (TripFinder){
        .table = table,
        .meter = meter,
        .visit = visit,
        .context = context,
        .seats = puzzle->seats,
        .min_crew = puzzle->min_crew,
        .most_weight = puzzle->max_weight > 0 ? puzzle->max_weight : UINT32_MAX,
        .word_count = table->layout.word_count,
        .has_rules = puzzle->rule_count > 0,
    };
    judge_make(&finder->judge, puzzle);
    uint32_t front = 0, back = puzzle->role_count;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        finder->rowers_first[puzzle->roles[role].rows ? front++ : --back] = role;
}

static bool flush(TripFinder *finder) {
    bool carries_on = finder->visit(finder->context, &finder->batch);
    finder->batch.count = 0;
    return carries_on;
}

static inline bool add_trip(TripFinder *finder, uint32_t cost) {
    Trips *batch = &finder->batch;
    uint32_t words = finder->word_count, at = batch->count * words;
    batch->keys[at] = finder->reached.words[0];
    for (uint32_t i = 1; i < words; i++) batch->keys[at + i] = finder->reached.words[i];
    batch->costs[batch->count++] = cost;
    return at + words < MOST_TRIPS || flush(finder);
}

static inline bool examine(TripFinder *finder, Load load, const Split *split) {
    bool sails = load.size >= finder->min_crew && load.weight <= finder->most_weight;
    uint32_t price = 1;
    if (split) {
        uint32_t counted = 0;
        sails = sails && judge_allows(&finder->judge, split, &finder->heads, &counted);
        price += JUDGING_PRICE + counted / ROLES_COUNTED_PER_LOAD;
    }
    return meter_add_loads(finder->meter, price) && (!sails || add_trip(finder, load.pace));
}

/* Makes `split` from `so_far`, with some or all of a candidate aboard. */
static void split_candidate(const TripFinder *finder, uint32_t index, bool takes_all,
                            const Split *so_far, Split *split) {
    const Parts *parts = &finder->judge.of_role[finder->candidates[index].role];
    *split = *so_far;
    split->undecided = finder->parts_onward[index + 1];
    parts_add(&split->aboard, parts);
    if (!takes_all) parts_add(&split->staying, parts);
}

/* Gives false if, with this candidate left behind, no later one can make a safe load. */
static bool pass_over(const TripFinder *finder, uint32_t index, Split *split) {
    parts_add(&split->staying, &finder->judge.of_role[finder->candidates[index].role]);
    split->undecided = finder->parts_onward[index + 1];
    return !judge_is_hopeless(&finder->judge, split);
}

/* What `extend` does for the last seat, when there are no rules and a key is one word. Nearly every
 * trip of a bridge and torch is found by this loop. */
static bool fill_last_seat(TripFinder *finder, Load so_far, uint32_t first) {
    Trips *batch = &finder->batch;
    if (batch->count + MAX_ROLES >= MOST_TRIPS && !flush(finder)) return false;
    const uint32_t spare_weight = finder->most_weight - so_far.weight;
    const uint64_t key = finder->reached.words[0];
    const Candidate *end = &finder->candidates[finder->candidate_count];
    size_t count = batch->count;
    for (const Candidate *last = &finder->candidates[first]; last < end; last++) {
        batch->keys[count] = key + last->step;
        batch->costs[count] = last->pace > so_far.pace ? last->pace : so_far.pace;
        count += last->weight <= spare_weight;
    }
    batch->count = (uint32_t)count;
    return meter_add_loads(finder->meter, finder->candidate_count - first);
}

/* Examines each load that adds a candidate from `first` up to `end`, and then any later ones.
 * It uses up `decided`. That is NULL if there are no rules. */
static bool extend(TripFinder *finder, Load so_far, Split *decided, uint32_t first, uint32_t end) {
    const bool has_rules = decided != NULL;
    for (uint32_t i = first; i < end; i++) {
        const Candidate *next = &finder->candidates[i];
        if (so_far.size + next->count_onward < finder->min_crew) break;
        uint64_t *word = &finder->reached.words[next->word], word_before = *word;
        Load load = so_far;
        if (next->pace > load.pace) load.pace = next->pace;
        for (uint32_t taken = 1; taken <= next->count; taken++) {
            load.size++;
            load.weight += next->weight;
            *word = word_before + taken * next->step;
            finder->heads.aboard.of[next->role] = taken;
            Split room, *split = has_rules ? &room : NULL;
            if (has_rules) split_candidate(finder, i, taken == next->count, decided, split);
            if (!examine(finder, load, split)) return false;
            if (load.size == finder->seats || load.weight > finder->most_weight) break;
            if (has_rules && judge_is_hopeless(&finder->judge, split)) continue;
            bool is_plain = !has_rules && finder->word_count == 1 && load.size + 1 == finder->seats;
            if (is_plain ? !fill_last_seat(finder, load, i + 1)
                         : !extend(finder, load, split, i + 1, finder->candidate_count))
                return false;
        }
        finder->heads.aboard.of[next->role] = 0;
        *word = word_before;
        if (has_rules && !pass_over(finder, i, decided)) break;
    }
    return true;
}

static void list_candidates(TripFinder *finder, Landing from, Landing to) {
    const KeyLayout *layout = &finder->table->layout;
    uint32_t listed = 0, rowers = 0;
    for (uint32_t i = 0; i < layout->puzzle->role_count; i++) {
        uint32_t role = finder->rowers_first[i], count = finder->heads.here->of[role];
        const Role *cast = &layout->puzzle->roles[role];
        const Digit *digit = &layout->roles[role];
        /* An absent role is written over by the next, which spares a branch that is a toss-up. */
        finder->candidates[listed] = (Candidate){
            .role = role,
            .count = count,
            .weight = cast->weight,
            .pace = cast->pace,
            .word = digit->word,
            .step = digit->worth[to] - digit->worth[from],
        };
        listed += count > 0;
        if (cast->rows) rowers = listed;
    }
    finder->candidate_count = listed;
    finder->rower_count = rowers;
}

static void sum_onward(TripFinder *finder) {
    finder->parts_onward[finder->candidate_count] = (Parts){0};
    for (uint32_t i = finder->candidate_count, count = 0; i-- > 0;) {
        Candidate *candidate = &finder->candidates[i];
        count += candidate->count;
        candidate->count_onward = count;
        if (!finder->has_rules) continue;
        finder->parts_onward[i] = finder->parts_onward[i + 1];
        parts_add(&finder->parts_onward[i], &finder->judge.of_role[candidate->role]);
    }
}

bool trips_visit(TripFinder *finder, uint32_t node) {
    const KeyLayout *layout = &finder->table->layout;
    Position position;
    table_read_key(finder->table, node, &finder->reached);
    key_unpack(layout, &finder->reached, &position);
    Landing from = position.boat;
    bool carries_on = true;
    for (Landing to = 0; carries_on && to < LANDING_COUNT; to++) {
        if (!trip_exists(layout->puzzle, from, to)) continue;
        finder->heads.here = &position.at[from];
        finder->heads.there = &position.at[to];
        uint64_t boat_step = layout->boat.worth[to] - layout->boat.worth[from];
        finder->reached.words[layout->boat.word] += boat_step;
        list_candidates(finder, from, to);
        sum_onward(finder);
        Split split = {0};
        if (finder->has_rules) split.waiting = judge_parts_of(&finder->judge, &position.at[to]);
        /* Every load begins with a rower. */
        carries_on =
            extend(finder, (Load){0}, finder->has_rules ? &split : NULL, 0, finder->rower_count);
        finder->reached.words[layout->boat.word] -= boat_step;
    }
    finder->heads.here = finder->heads.there = NULL;
    return carries_on && flush(finder);
}
