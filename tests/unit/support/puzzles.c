/* A copy of a role or a rule is written from the same seed as its original. */
#include "tests/unit/support/puzzles.h"

#include "protocol/protocol.h"

enum { MAX_PLACEMENTS = 150, MAX_SYMMETRIC_PLACEMENTS = 300, MAX_KINDS = 7, MAX_COPIES = 4 };

/* The cast has `copies[family]` roles of each kind in a family. Family 0 is not copied. */
typedef struct {
    uint32_t family, count;
    uint64_t seed;
} Kind;

typedef struct {
    uint64_t *seed;
    PuzzleShape shape;
    bool island;
    Kind kinds[MAX_KINDS];
    uint32_t kind_count, copies[3];
    uint32_t max_pace;
    uint32_t until_flaw; /* counts copies down to the one that is made afresh */
    Buffer keys;
} Maker;

static bool one_in(uint64_t *seed, uint32_t odds) {
    return random_below(seed, odds) == 0;
}

static const char *flag(bool value) {
    return value ? "true" : "false";
}

static uint64_t new_seed(Maker *maker) {
    return random_below(maker->seed, UINT32_MAX);
}

static uint64_t seed_of_copy(Maker *maker, uint64_t seed) {
    return maker->shape == PUZZLE_NEARLY_SYMMETRIC && maker->until_flaw-- == 0 ? new_seed(maker)
                                                                               : seed;
}

static void choose_kinds(Maker *maker) {
    bool has_copies = maker->shape >= PUZZLE_SYMMETRIC;
    uint32_t wanted = 1 + random_below(maker->seed, MAX_KINDS), placements = 1;
    uint32_t max_count = 1 + random_below(maker->seed, has_copies ? 2 : 4);
    maker->copies[0] = 1;
    maker->copies[1] = 2 + random_below(maker->seed, MAX_COPIES - 1);
    maker->copies[2] = 2;
    while (maker->kind_count < wanted) {
        Kind kind = {.count = 1 + random_below(maker->seed, max_count)};
        kind.seed = new_seed(maker);
        if (has_copies)
            kind.family = maker->kind_count == 0 || one_in(maker->seed, 2)
                              ? 1
                              : 2 * random_below(maker->seed, 2);
        for (uint32_t copy = 0; copy < maker->copies[kind.family]; copy++)
            placements *= maker->island ? (kind.count + 1) * (kind.count + 2) / 2 : kind.count + 1;
        bool is_too_large = placements > (has_copies ? MAX_SYMMETRIC_PLACEMENTS : MAX_PLACEMENTS);
        if (is_too_large && maker->kind_count > 0) return;
        if (is_too_large) kind.count = 1;
        maker->kinds[maker->kind_count++] = kind;
    }
}

static void write_route(Maker *maker, uint64_t *seed, uint32_t odds) {
    static const char *const names[] = {"any", "near", "far", "island"};
    if (maker->shape == PUZZLE_USUAL) return;
    uint32_t landings = maker->island ? 3 : 2;
    if (one_in(seed, 2 * odds))
        buffer_printf(&maker->keys, "'start':'%s',", names[1 + random_below(seed, landings)]);
    if (one_in(seed, odds))
        buffer_printf(&maker->keys, "'goal':'%s',", names[random_below(seed, landings + 1)]);
}

static void write_role(Maker *maker, uint32_t kind, uint32_t copy) {
    uint64_t seed = seed_of_copy(maker, maker->kinds[kind].seed);
    buffer_printf(&maker->keys, "{'role':'r%u-%u','count':%u,", kind, copy,
                  maker->kinds[kind].count);
    buffer_printf(&maker->keys, "'rows':%s,", flag(!one_in(&seed, 4)));
    buffer_printf(&maker->keys, "'weight':%u,", random_below(&seed, 4));
    buffer_printf(&maker->keys, "'pace':%u,", 1 + random_below(&seed, maker->max_pace));
    write_route(maker, &seed, 4);
    buffer_append_text(&maker->keys, "},");
}

/* The roles are shuffled, so that the solver cannot rely on their order. */
static void write_cast(Maker *maker) {
    uint32_t order[MAX_KINDS * MAX_COPIES] = {0}, count = 0;
    for (uint32_t kind = 0; kind < maker->kind_count; kind++) {
        for (uint32_t copy = 0; copy < maker->copies[maker->kinds[kind].family]; copy++) {
            uint32_t at = random_below(maker->seed, count + 1);
            order[count++] = order[at];
            order[at] = kind * MAX_COPIES + copy;
        }
    }
    buffer_append_text(&maker->keys, "'cast':[");
    for (uint32_t i = 0; i < count; i++)
        write_role(maker, order[i] / MAX_COPIES, order[i] % MAX_COPIES);
    buffer_append_text(&maker->keys, "],");
}

enum { FIRST_PART, SECOND_PART, GUARD, PART_ODDS = 6 };

/* In one copy of a rule, a kind's own copy in family 1 may play another part than its others. */
typedef struct {
    uint32_t copy;
    uint32_t own[MAX_KINDS], others[MAX_KINDS];
} Parts;

/* With amounts, it writes the object of a sum, and otherwise a list. Returns the roles' count. */
static uint32_t write_part(const Maker *maker, const Parts *parts, uint32_t part, const char *key,
                           bool with_amounts, Buffer *rule) {
    Buffer roles = {0};
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < maker->kind_count; kind++) {
        uint32_t family = maker->kinds[kind].family;
        for (uint32_t copy = 0; copy < maker->copies[family]; copy++) {
            uint32_t played =
                family == 1 && copy == parts->copy ? parts->own[kind] : parts->others[kind];
            if (!with_amounts && played != part) continue;
            buffer_printf(&roles, "'r%u-%u'", kind, copy);
            if (with_amounts) buffer_printf(&roles, ":%d", (int)played - 2);
            buffer_append_byte(&roles, ',');
            count++;
        }
    }
    if (count > 0)
        buffer_printf(rule, with_amounts ? "'%s':{%s}," : "'%s':[%s],", key, buffer_text(&roles));
    buffer_free(&roles);
    return count;
}

static Parts random_parts(uint64_t *seed, uint32_t copy, uint32_t odds) {
    Parts parts = {.copy = copy};
    for (uint32_t kind = 0; kind < MAX_KINDS; kind++) {
        parts.own[kind] = random_below(seed, odds);
        parts.others[kind] = random_below(seed, odds);
    }
    return parts;
}

static void write_sum(const Maker *maker, uint64_t *seed, const Parts *parts, Buffer *rule) {
    Parts amounts = random_parts(seed, parts->copy, PART_ODDS);
    write_part(maker, &amounts, 0, "sum", true, rule);
    if (one_in(seed, 2)) write_part(maker, parts, FIRST_PART, "when", false, rule);
    uint32_t bounds = 1 + random_below(seed, 7);
    if (bounds & 1) buffer_printf(rule, "'at_most':%u,", random_below(seed, 9));
    if (bounds & 2) buffer_printf(rule, "'at_least':%d,", 1 - (int)random_below(seed, 7));
    if (bounds & 4) buffer_printf(rule, "'not':%d,", (int)random_below(seed, 7) - 2);
}

static void write_places(const Maker *maker, uint64_t *seed, Buffer *rule) {
    static const char *const names[] = {"near", "far", "boat", "island"};
    if (maker->shape == PUZZLE_USUAL || one_in(seed, 2)) {
        buffer_printf(rule, "'in_boat':%s,", flag(!one_in(seed, 3)));
        return;
    }
    uint32_t places = 1 + random_below(seed, maker->island ? 15 : 7);
    buffer_append_text(rule, "'where':[");
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (places >> i & 1) buffer_printf(rule, "'%s',", names[i]);
    buffer_append_text(rule, "],");
}

/* Returns false, and writes nothing, if the rule would lack a victim or a threat. */
static bool write_rule(Maker *maker, uint64_t seed, uint32_t copy) {
    uint32_t odds = 3 + random_below(&seed, PART_ODDS - 2);
    Parts parts = random_parts(&seed, copy, odds);
    bool is_sum = maker->shape != PUZZLE_USUAL && one_in(&seed, 3);
    bool by_numbers = !is_sum && one_in(&seed, 3), is_whole = true;
    Buffer rule = {0};
    if (is_sum)
        write_sum(maker, &seed, &parts, &rule);
    else
        is_whole = write_part(maker, &parts, FIRST_PART, "victim", false, &rule) > 0 &&
                   write_part(maker, &parts, SECOND_PART, by_numbers ? "outnumbered_by" : "threat",
                              false, &rule) > 0;
    if (!by_numbers) write_part(maker, &parts, GUARD, "unless", false, &rule);
    write_places(maker, &seed, &rule);
    if (is_whole) buffer_printf(&maker->keys, "{%s},", buffer_text(&rule));
    buffer_free(&rule);
    return is_whole;
}

static void write_rules(Maker *maker) {
    enum { TRIES = 12 };
    uint32_t copies = maker->shape >= PUZZLE_SYMMETRIC ? maker->copies[1] : 1;
    uint32_t wanted = random_below(maker->seed, 4);
    buffer_append_text(&maker->keys, "'rules':[");
    for (uint32_t tries = 0; wanted > 0 && tries < TRIES; tries++) {
        uint64_t seed = new_seed(maker);
        if (!write_rule(maker, seed, 0)) continue;
        for (uint32_t copy = 1; copy < copies; copy++)
            write_rule(maker, seed_of_copy(maker, seed), copy);
        wanted--;
    }
    buffer_append_text(&maker->keys, "]");
}

static void write_river_and_boat(Maker *maker) {
    uint64_t *seed = maker->seed;
    Buffer *keys = &maker->keys;
    bool is_wide = maker->shape != PUZZLE_USUAL;
    if (is_wide && one_in(seed, 6))
        buffer_printf(keys, "'max_cost':%u,", 1 + random_below(seed, 20));
    buffer_printf(keys, "'river':{'island':%s,'direct':%s,", flag(maker->island),
                  flag(!one_in(seed, 3)));
    if (is_wide && one_in(seed, 2)) buffer_append_text(keys, "'judge':'departure',");
    if (is_wide && one_in(seed, 2)) buffer_append_text(keys, "'judge_passing':true,");
    uint32_t seats = 1 + random_below(seed, 4);
    if (seats == 1 && !one_in(seed, 4)) seats = 2;
    buffer_printf(keys, "},'boat':{'seats':%u,", seats);
    if (one_in(seed, 3)) buffer_printf(keys, "'max_weight':%u,", 2 + random_below(seed, 6));
    if (one_in(seed, 4)) buffer_printf(keys, "'min_crew':%u,", 1 + random_below(seed, seats));
    write_route(maker, seed, 5);
    buffer_append_text(keys, "},");
}

Buffer random_crossing_keys(uint64_t *seed, PuzzleShape shape) {
    Maker maker = {.seed = seed, .shape = shape};
    maker.island = one_in(seed, 3);
    maker.max_pace = 1 + 3 * random_below(seed, 3);
    maker.until_flaw = random_below(seed, 10);
    choose_kinds(&maker);
    write_cast(&maker);
    write_river_and_boat(&maker);
    write_rules(&maker);
    return maker.keys;
}
