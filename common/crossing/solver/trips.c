#include "common/crossing/solver/trips.h"

/* Judging this many rules, or roles in a rule about numbers, takes as long as making up a load. */
enum { CHECKS_PER_LOAD = 4 };

/* The figures of one role that stand beside the boat. */
typedef struct {
    uint32_t role, count, weight, pace;
    uint32_t count_onward; /* these and those of all later candidates */
    uint32_t word;
    uint64_t step; /* what carrying one of them over adds to that word of the key */
} Candidate;

/* What is known of the load so far. It is passed by value, so nothing has to undo it. */
typedef struct {
    uint32_t size, weight, pace;
    RoleSet aboard, left; /* the roles with anyone in the boat, and anyone still ashore */
} Load;

typedef struct {
    const Puzzle *puzzle;
    Meter *meter;
    uint32_t load_price, most_weight;
    TripVisitor *visit;
    void *context;

    Candidate candidates[MAX_ROLES]; /* the rowers first */
    uint32_t candidate_count, rower_count;
    const Group *here, *there;
    RoleSet roles_there;
    Group aboard;
    Key reached;
} Loading;

static uint32_t lowest_role(RoleSet roles) {
    return (uint32_t)__builtin_ctzll(roles);
}

/* The heads in `ashore`, with those aboard added (1) or taken away (-1). */
static int count_heads(const Loading *loading, const Group *ashore, int sign, RoleSet roles) {
    int heads = 0;
    for (; roles; roles &= roles - 1) {
        uint32_t role = lowest_role(roles);
        heads += (int)ashore->of[role] + sign * (int)loading->aboard.of[role];
    }
    return heads;
}

/* rules_broken_by, for a place where it is already known which roles are present. */
static inline bool breaks(const Loading *loading, const Rule *rule, RoleSet present,
                          const Group *ashore, int sign) {
    RoleSet victims = present & rule->victims, threats = present & rule->threats;
    if (!victims || !threats || (present & rule->guards)) return false;
    return !rule->by_numbers || count_heads(loading, ashore, sign, threats) >
                                    count_heads(loading, ashore, sign, victims);
}

static bool is_safe(const Loading *loading, const Load *load) {
    static const Group nobody = {0};
    const Puzzle *puzzle = loading->puzzle;
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++) {
        /* Both landings were safe, and a rule about nobody aboard finds them unchanged. */
        if (!(load->aboard & (rule->victims | rule->threats | rule->guards))) continue;
        if (breaks(loading, rule, load->left, loading->here, -1) ||
            breaks(loading, rule, load->aboard | loading->roles_there, loading->there, 1) ||
            (rule->in_boat && breaks(loading, rule, load->aboard, &nobody, 1)))
            return false;
    }
    return true;
}

static bool examine(Loading *loading, const Load *load) {
    if (!meter_add_loads(loading->meter, loading->load_price)) return false;
    if (load->size < loading->puzzle->min_crew || load->weight > loading->most_weight) return true;
    return !is_safe(loading, load) ||
           loading->visit(loading->context, &loading->reached, load->pace);
}

/* Examines each load that adds a candidate from `first` up to `end`, and then any later ones. */
static bool extend(Loading *loading, const Load *so_far, uint32_t first, uint32_t end) {
    const Puzzle *puzzle = loading->puzzle;
    for (uint32_t i = first; i < end; i++) {
        const Candidate *next = &loading->candidates[i];
        if (so_far->size + next->count_onward < puzzle->min_crew) break;
        uint64_t *word = &loading->reached.words[next->word], word_before = *word;
        Load load = *so_far;
        load.aboard |= (RoleSet)1 << next->role;
        if (next->pace > load.pace) load.pace = next->pace;
        for (uint32_t taken = 1; taken <= next->count; taken++) {
            load.size++;
            load.weight += next->weight;
            if (taken == next->count) load.left &= ~((RoleSet)1 << next->role);
            loading->aboard.of[next->role] = taken;
            *word += next->step;
            if (!examine(loading, &load)) return false;
            if (load.size == puzzle->seats || load.weight > loading->most_weight) break;
            if (!extend(loading, &load, i + 1, loading->candidate_count)) return false;
        }
        loading->aboard.of[next->role] = 0;
        *word = word_before;
    }
    return true;
}

static void add_candidates(Loading *loading, bool rowers) {
    for (uint32_t role = 0; role < loading->puzzle->role_count; role++) {
        const Role *cast = &loading->puzzle->roles[role];
        uint32_t count = loading->here->of[role];
        if (count > 0 && cast->rows == rowers)
            loading->candidates[loading->candidate_count++] =
                (Candidate){role, count, cast->weight, cast->pace, 0, 0, 0};
    }
}

static void list_candidates(Loading *loading) {
    loading->candidate_count = 0;
    add_candidates(loading, true);
    loading->rower_count = loading->candidate_count;
    add_candidates(loading, false);
    for (uint32_t i = loading->candidate_count, onward = 0; i-- > 0;) {
        onward += loading->candidates[i].count;
        loading->candidates[i].count_onward = onward;
    }
}

static RoleSet roles_present(const Puzzle *puzzle, const Group *group) {
    RoleSet present = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        present |= (RoleSet)(group->of[role] > 0) << role;
    return present;
}

static uint32_t price_of_load(const Puzzle *puzzle) {
    uint32_t checks = 0;
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++)
        checks +=
            rule->by_numbers ? (uint32_t)__builtin_popcountll(rule->victims | rule->threats) : 1;
    return 1 + checks / CHECKS_PER_LOAD;
}

static bool load_for(Loading *loading, const KeyLayout *layout, Landing from, Landing to) {
    loading->reached.words[layout->boat.word] += layout->boat.worth[to] - layout->boat.worth[from];
    for (uint32_t i = 0; i < loading->candidate_count; i++) {
        Candidate *candidate = &loading->candidates[i];
        const Digit *digit = &layout->roles[candidate->role];
        candidate->word = digit->word;
        candidate->step = digit->worth[to] - digit->worth[from];
    }
    loading->roles_there = roles_present(loading->puzzle, loading->there);
    Load empty = {.left = roles_present(loading->puzzle, loading->here)};
    /* Every load begins with a rower. */
    return extend(loading, &empty, 0, loading->rower_count);
}

bool trips_visit(const Table *table, uint32_t node, Meter *meter, TripVisitor *visit,
                 void *context) {
    const Puzzle *puzzle = table->layout.puzzle;
    Key key = table_key(table, node);
    Position position;
    key_unpack(&table->layout, &key, &position);
    Loading loading = {
        .puzzle = puzzle,
        .meter = meter,
        .load_price = price_of_load(puzzle),
        .most_weight = puzzle->max_weight > 0 ? puzzle->max_weight : UINT32_MAX,
        .visit = visit,
        .context = context,
        .here = &position.at[position.boat],
    };
    list_candidates(&loading);
    for (Landing to = 0; to < LANDING_COUNT; to++) {
        if (!trip_exists(puzzle, position.boat, to)) continue;
        loading.there = &position.at[to];
        loading.reached = key;
        if (!load_for(&loading, &table->layout, position.boat, to)) return false;
    }
    return true;
}
