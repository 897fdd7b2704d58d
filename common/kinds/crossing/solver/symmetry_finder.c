#include "common/kinds/crossing/solver/symmetry_finder.h"

#include "common/math/hash.h"

#include <string.h>

enum {
    REFINEMENTS = 4,       /* how many rules apart the roles of one block may be */
    MIN_PLACEMENTS = 2048, /* with no more than this, a search is quicker than finding families */
    MIN_SAVING = 16,       /* states for each class, at which searching classes is no slower */
};

/* A hash for each role of all that is known of it. Interchangeable roles have the same colour. */
typedef struct {
    uint64_t of[MAX_ROLES];
} Colours;

/* A permutation of the roles that is its own inverse. */
typedef struct {
    uint8_t image[MAX_ROLES];
    RoleSet moved;
} Swap;

/* ---- What bears on play ---- */

typedef struct {
    uint32_t count, rows, weight, pace, start, goal;
} RoleTraits;

typedef struct {
    uint32_t form, places;
    int32_t bounds[BOUND_COUNT]; /* INT32_MIN for none */
} RuleTraits;

static RoleTraits role_traits(const CrossingSpec *puzzle, uint32_t index) {
    const Role *role = &puzzle->roles[index];
    uint32_t weight = puzzle->max_weight > 0 ? role->weight : 0;
    return (RoleTraits){role->count, role->rows, weight, role->pace, role->start, role->goal};
}

static RuleTraits rule_traits(const Rule *rule) {
    RuleTraits traits = {.form = rule->form, .places = rule->places};
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++)
        traits.bounds[kind] = rule->sum.has_bound[kind] ? rule->sum.bounds[kind] : INT32_MIN;
    return traits;
}

static RoleSet roles_named_by(const Rule *rule) {
    RoleSet when = rule->sum.when == EVERY_ROLE ? 0 : rule->sum.when;
    return rule->victims | rule->threats | rule->guards | rule->sum.roles | when;
}

/* Encodes the part that a role plays in a rule. */
static uint64_t part_in(const Rule *rule, uint32_t role) {
    uint64_t part = (uint32_t)rule->sum.amounts[role];
    part = part << 1 | role_in(rule->victims, role);
    part = part << 1 | role_in(rule->threats, role);
    part = part << 1 | role_in(rule->guards, role);
    return part << 1 | role_in(rule->sum.when, role);
}

/* ---- Checking a swap ---- */

static bool maps_rule_to(const CrossingSpec *puzzle, const Swap *swap, const Rule *rule,
                         const Rule *other) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (part_in(rule, role) != part_in(other, swap->image[role])) return false;
    RuleTraits traits = rule_traits(rule), other_traits = rule_traits(other);
    return memcmp(&traits, &other_traits, sizeof traits) == 0;
}

static bool keeps_the_puzzle(const CrossingSpec *puzzle, const Swap *swap) {
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        RoleTraits traits = role_traits(puzzle, role),
                   other = role_traits(puzzle, swap->image[role]);
        if (memcmp(&traits, &other, sizeof traits) != 0) return false;
    }
    const Rule *end = puzzle->rules + puzzle->rule_count;
    for (const Rule *rule = puzzle->rules; rule < end; rule++) {
        const Rule *other = puzzle->rules;
        while (other < end && !maps_rule_to(puzzle, swap, rule, other)) other++;
        if (other == end) return false;
    }
    return true;
}

/* ---- Guessing a swap ---- */

static uint64_t mix(uint64_t colour, uint64_t value) {
    return hash_scramble(colour + hash_scramble(value + 1));
}

/* Colours each rule by its roles, and then each role by its rules. Adding ignores their order. */
static void refine(const CrossingSpec *puzzle, Colours *colours) {
    for (uint32_t round = 0; round < REFINEMENTS; round++) {
        Colours next = *colours;
        for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++) {
            RuleTraits traits = rule_traits(rule);
            uint64_t colour = hash_bytes((Bytes){(const uint8_t *)&traits, sizeof traits});
            RoleSet roles = roles_named_by(rule);
            for (RoleSet left = roles; left; left &= left - 1) {
                uint32_t role = (uint32_t)__builtin_ctzll(left);
                colour += mix(colours->of[role], part_in(rule, role));
            }
            for (RoleSet left = roles; left; left &= left - 1) {
                uint32_t role = (uint32_t)__builtin_ctzll(left);
                next.of[role] += mix(colour, part_in(rule, role));
            }
        }
        *colours = next;
    }
}

static Colours colours_of(const CrossingSpec *puzzle) {
    Colours colours = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        RoleTraits traits = role_traits(puzzle, role);
        colours.of[role] = hash_bytes((Bytes){(const uint8_t *)&traits, sizeof traits});
    }
    refine(puzzle, &colours);
    return colours;
}

static Colours colours_with_marks(const CrossingSpec *puzzle, const Colours *plain, uint32_t first,
                                  uint32_t second) {
    Colours colours = *plain;
    colours.of[first] = mix(colours.of[first], 1);
    colours.of[second] = mix(colours.of[second], 2);
    refine(puzzle, &colours);
    return colours;
}

/* Marks two roles, and then marks them the other way round. The roles whose colours change places
 * with theirs, such as their wives, must be swapped with them. */
static bool find_swap(const CrossingSpec *puzzle, const Colours *plain, uint32_t a, uint32_t b,
                      Swap *swap) {
    Colours before = colours_with_marks(puzzle, plain, a, b);
    Colours after = colours_with_marks(puzzle, plain, b, a);
    swap->moved = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (role_in(swap->moved, role)) continue;
        uint32_t other = role;
        while (role_in(swap->moved, other) || before.of[other] != after.of[role])
            if (++other == puzzle->role_count) return false;
        swap->image[role] = (uint8_t)other;
        swap->image[other] = (uint8_t)role;
        if (other != role) swap->moved |= role_bit(role) | role_bit(other);
    }
    return swap->moved != 0 && keeps_the_puzzle(puzzle, swap);
}

/* ---- Making families of the swaps ---- */

typedef struct {
    Swap items[MAX_ROLES];
    uint32_t count;
} Swaps;

static RoleSet image_of(const Swap *swap, RoleSet roles) {
    RoleSet image = 0;
    for (; roles; roles &= roles - 1) image |= role_bit(swap->image[__builtin_ctzll(roles)]);
    return image;
}

/* Returns a bit for each swap that exchanges the block with a further one, and moves nothing else.
 * Together those swaps can put the blocks in any order. */
static uint64_t swaps_of_block(const Swaps *swaps, RoleSet block) {
    uint64_t chosen = 0;
    RoleSet taken = block;
    for (uint32_t i = 0; i < swaps->count; i++) {
        RoleSet image = image_of(&swaps->items[i], block);
        if (image & taken || swaps->items[i].moved != (block | image)) continue;
        taken |= image;
        chosen |= (uint64_t)1 << i;
    }
    return chosen;
}

/* Two swaps of one family have its first block in common. With one swap, either half will do. */
static RoleSet choose_first_block(const Swaps *swaps) {
    const Swap *first = &swaps->items[0];
    RoleSet best = 0;
    for (uint32_t role = 0; role < MAX_ROLES; role++)
        if (role_in(first->moved, role) && role < first->image[role]) best |= role_bit(role);
    for (uint32_t i = 1; i < swaps->count; i++) {
        RoleSet block = swaps->items[i - 1].moved & swaps->items[i].moved;
        if (__builtin_popcountll(swaps_of_block(swaps, block)) >
            __builtin_popcountll(swaps_of_block(swaps, best)))
            best = block;
    }
    return best;
}

static void add_member(Symmetry *symmetry, uint32_t role) {
    symmetry->roles[symmetry->role_count++] = (uint8_t)role;
    symmetry->members |= role_bit(role);
}

static void add_family(Symmetry *symmetry, const CrossingSpec *puzzle, const Swaps *swaps) {
    RoleSet block = choose_first_block(swaps);
    uint64_t chosen = swaps_of_block(swaps, block);
    Family *family = &symmetry->families[symmetry->family_count++];
    *family = (Family){(uint8_t)symmetry->role_count, (uint8_t)__builtin_popcountll(block),
                       (uint8_t)(__builtin_popcountll(chosen) + 1)};
    for (int rows = 1; rows >= 0; rows--)
        for (uint32_t role = 0; role < puzzle->role_count; role++)
            if (role_in(block, role) && puzzle->roles[role].rows == rows)
                add_member(symmetry, role);
    for (; chosen; chosen &= chosen - 1) {
        const Swap *swap = &swaps->items[__builtin_ctzll(chosen)];
        for (uint32_t slot = 0; slot < family->block_size; slot++)
            add_member(symmetry, swap->image[symmetry->roles[family->first + slot]]);
    }
}

static void find_families(Symmetry *symmetry, const CrossingSpec *puzzle) {
    Colours colours = colours_of(puzzle);
    RoleSet hopeless = 0; /* a role of the same colour had no swap, which bounds the guesses */
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (role_in(symmetry->members | hopeless, role)) continue;
        Swaps swaps = {0};
        RoleSet alike = 0;
        for (uint32_t other = role + 1; other < puzzle->role_count; other++) {
            if (colours.of[other] != colours.of[role] || role_in(symmetry->members, other))
                continue;
            alike |= role_bit(other);
            Swap *swap = &swaps.items[swaps.count];
            swaps.count += find_swap(puzzle, &colours, role, other, swap) &&
                           !(swap->moved & symmetry->members);
        }
        if (swaps.count > 0)
            add_family(symmetry, puzzle, &swaps);
        else
            hopeless |= alike;
    }
}

/* ---- Whether it is worth using ---- */

static double count_placements(const CrossingSpec *puzzle, RoleSet roles) {
    double placements = 1;
    for (uint32_t role = 0; role < puzzle->role_count && placements < UINT32_MAX; role++)
        if (role_in(roles, role)) placements *= role_placements(puzzle, &puzzle->roles[role]);
    return placements;
}

/* Returns the mean number of placements in a class, ignoring the rules. */
static double saving_of(const Symmetry *symmetry, const CrossingSpec *puzzle) {
    double saving = 1;
    const Family *end = symmetry->families + symmetry->family_count;
    for (const Family *family = symmetry->families; family < end; family++) {
        RoleSet block = 0;
        for (uint32_t slot = 0; slot < family->block_size; slot++)
            block |= role_bit(symmetry->roles[family->first + slot]);
        double placements = count_placements(puzzle, block);
        for (uint32_t i = 1; i <= family->block_count; i++)
            saving *= placements * i / (placements + i - 1);
    }
    return saving;
}

void symmetry_find(Symmetry *symmetry, const CrossingSpec *puzzle, SymmetryUse use) {
    *symmetry = (Symmetry){0};
    bool is_optional = use == SYMMETRY_IF_FASTER;
    if (use == SYMMETRY_NEVER ||
        (is_optional && count_placements(puzzle, EVERY_ROLE) <= MIN_PLACEMENTS))
        return;
    find_families(symmetry, puzzle);
    if (is_optional && saving_of(symmetry, puzzle) < MIN_SAVING) *symmetry = (Symmetry){0};
}
