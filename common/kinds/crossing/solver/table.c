#include "common/kinds/crossing/solver/table.h"

#include <stdlib.h>
#include <string.h>

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

enum {
    FIRST_CAPACITY = 64,
    MAX_NODES = 1 << 30,
    SMALL_RANGE = 1 << 15,
    FEW_RULES = 3,
    NODE_BYTES = sizeof(Distance) + sizeof(uint32_t),
    PROBE_COST = 3, /* in loads, because probing a large table misses the cache */
};

static size_t key_bytes(const StateTable *table) {
    return table->layout.word_count * sizeof(uint64_t);
}

static uint64_t *words_of(const StateTable *table, uint32_t node) {
    return &table->keys[(size_t)node * table->layout.word_count];
}

static uint32_t first_slot(const StateTable *table, const uint64_t *key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < table->layout.word_count; i++) {
        hash = (hash ^ key[i]) * GOLDEN_RATIO;
        hash = (hash ^ hash >> 32) * GOLDEN_RATIO;
    }
    return (uint32_t)(hash >> 32) & (2 * table->capacity - 1);
}

/* Returns the slot that holds the key, or else the empty slot where it belongs. */
static uint32_t *slot_for(const StateTable *table, const uint64_t *key) {
    uint32_t word_count = table->layout.word_count, mask = 2 * table->capacity - 1;
    for (uint32_t at = first_slot(table, key);; at = (at + 1) & mask) {
        uint32_t *slot = &table->slots[at];
        if (*slot == 0) return slot;
        const uint64_t *held = words_of(table, *slot - 1);
        uint32_t same = 0;
        while (same < word_count && held[same] == key[same]) same++;
        if (same == word_count) return slot;
    }
}

static bool grow(StateTable *table, BudgetTracker *tracker) {
    uint32_t old = table->capacity, capacity = old > 0 ? 2 * old : FIRST_CAPACITY;
    if (capacity > MAX_NODES) return error_out_of_memory(tracker->err);
    budget_free(tracker, table->slots, old, 2 * sizeof *table->slots);
    table->slots = NULL;
    if (!budget_grow(tracker, &table->keys, old, capacity, key_bytes(table)) ||
        !budget_grow(tracker, &table->distances, old, capacity, sizeof *table->distances) ||
        !budget_grow(tracker, &table->previous, old, capacity, sizeof *table->previous))
        return false;
    if (table->symmetry.family_count > 0 &&
        !budget_grow(tracker, &table->unsorted_keys, old, capacity, key_bytes(table)))
        return false;
    table->slots = budget_alloc(tracker, capacity, 2 * sizeof *table->slots);
    if (!table->slots) return false;
    table->capacity = capacity;
    for (uint32_t node = 0; node < table->node_count; node++)
        *slot_for(table, words_of(table, node)) = node + 1;
    return true;
}

/* With many rules or a symmetry, most keys are never used, and a large array would be wasted. */
static bool should_be_dense(const StateTable *table, const BudgetTracker *tracker) {
    const KeyLayout *layout = &table->layout;
    if (table->symmetry.family_count > 0) return false;
    uint64_t max = layout->puzzle->rule_count <= FEW_RULES ? MAX_NODES : SMALL_RANGE;
    uint64_t bytes_left = tracker->budget.limit.bytes - tracker->done.bytes;
    return layout->range <= max && layout->range * NODE_BYTES <= bytes_left / 2;
}

bool table_init(StateTable *table, const CrossingSpec *puzzle, SymmetryUse use,
                BudgetTracker *tracker) {
    *table = (StateTable){0};
    key_layout_init(&table->layout, puzzle);
    symmetry_find(&table->symmetry, puzzle, use);
    table->is_dense = should_be_dense(table, tracker);
    if (!table->is_dense) return grow(table, tracker);
    table->node_count = table->capacity = (uint32_t)table->layout.range;
    table->distances = budget_alloc(tracker, table->capacity, sizeof *table->distances);
    table->previous = budget_alloc(tracker, table->capacity, sizeof *table->previous);
    return table->distances && table->previous;
}

void table_free(StateTable *table) {
    free(table->distances);
    free(table->previous);
    free(table->keys);
    free(table->unsorted_keys);
    free(table->slots);
    free(table->goals.items);
    *table = (StateTable){0};
}

size_t table_size(const StateTable *table) {
    size_t index_bytes = table->is_dense ? 0 : key_bytes(table) + 2 * sizeof *table->slots;
    if (table->unsorted_keys) index_bytes += key_bytes(table);
    return table->capacity * (NODE_BYTES + index_bytes);
}

void table_sort_key(const StateTable *table, const uint32_t *digits, uint64_t *key) {
    const Symmetry *symmetry = &table->symmetry;
    uint32_t sorted[MAX_ROLES];
    symmetry_sort(symmetry, digits, sorted);
    for (uint32_t i = 0; i < symmetry->role_count; i++) {
        uint32_t role = symmetry->roles[i];
        const Digit *digit = &table->layout.roles[role];
        key[digit->word] +=
            ((uint64_t)sorted[role] - digits[role]) * digit->place_value[LANDING_FAR];
    }
}

Key table_key_of(const StateTable *table, const Position *position) {
    Key key = key_of(&table->layout, position);
    uint32_t digits[MAX_ROLES];
    key_digits_of(&table->layout, position, digits);
    table_sort_key(table, digits, key.words);
    return key;
}

/* Prefetches the memory that the lookups will need, so that the cache misses overlap. Sets `places`
 * to each key's node if the table is dense, and otherwise to its first slot. */
static void prefetch_keys(const StateTable *table, const uint64_t *keys, uint32_t count,
                          uint32_t *places) {
    if (table->is_dense) {
        for (uint32_t i = 0; i < count; i++) {
            places[i] = (uint32_t)keys[i];
            __builtin_prefetch(&table->distances[places[i]]);
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++, keys += table->layout.word_count) {
        places[i] = first_slot(table, keys);
        __builtin_prefetch(&table->slots[places[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = table->slots[places[i]], node = slot - (slot > 0);
        __builtin_prefetch(words_of(table, node));
        __builtin_prefetch(&table->distances[node]);
    }
}

bool table_add(StateTable *table, const uint64_t *keys, uint32_t count, uint32_t *nodes,
               BudgetTracker *tracker) {
    prefetch_keys(table, keys, count, nodes);
    if (table->is_dense) return true;
    for (uint32_t i = 0; i < count; i++, keys += table->layout.word_count) {
        if (table->node_count == table->capacity && !grow(table, tracker)) return false;
        uint32_t *slot = slot_for(table, keys);
        if (*slot == 0) {
            memcpy(words_of(table, table->node_count), keys, key_bytes(table));
            table->distances[table->node_count] = UNREACHED;
            *slot = ++table->node_count;
        }
        nodes[i] = *slot - 1;
    }
    return budget_add_loads(tracker, (uint64_t)count * PROBE_COST);
}

void table_find(const StateTable *table, const uint64_t *keys, uint32_t count, uint32_t *nodes) {
    prefetch_keys(table, keys, count, nodes);
    for (uint32_t i = 0; i < count; i++, keys += table->layout.word_count) {
        /* An empty slot gives NO_NODE. */
        uint32_t node = table->is_dense ? nodes[i] : *slot_for(table, keys) - 1;
        nodes[i] = node == NO_NODE || table->distances[node] == UNREACHED ? NO_NODE : node;
    }
}

uint32_t table_find_position(const StateTable *table, const Position *position) {
    uint32_t node;
    table_find(table, table_key_of(table, position).words, 1, &node);
    return node;
}

void table_read_key(const StateTable *table, uint32_t node, Key *key) {
    if (table->is_dense)
        key->words[0] = node;
    else
        memcpy(key->words, words_of(table, node), key_bytes(table));
}

Position table_position(const StateTable *table, uint32_t node) {
    Key key;
    table_read_key(table, node, &key);
    Position position = {0};
    key_unpack(&table->layout, &key, &position);
    return position;
}

static Position unsorted_position(const StateTable *table, uint32_t node) {
    if (!table->unsorted_keys) return table_position(table, node);
    Key key;
    memcpy(key.words, &table->unsorted_keys[(size_t)node * table->layout.word_count],
           key_bytes(table));
    Position position = {0};
    key_unpack(&table->layout, &key, &position);
    return position;
}

/* Returns the move that is to `from` as the trip between the other two is to `before`. */
static Move like_move(const StateTable *table, Position before, Position after,
                      const Position *from) {
    Move known = move_between(table->layout.puzzle, &before, &after), move = known;
    uint32_t known_digits[MAX_ROLES], digits[MAX_ROLES];
    key_digits_of(&table->layout, &before, known_digits);
    key_digits_of(&table->layout, from, digits);
    symmetry_map(&table->symmetry, known_digits, digits, known.load.of, move.load.of);
    return move;
}

Move table_move_to(const StateTable *table, uint32_t node, const Position *from) {
    return like_move(table, table_position(table, table->previous[node]),
                     unsorted_position(table, node), from);
}

Move table_move_from(const StateTable *table, uint32_t node, const Position *from) {
    return like_move(table, unsorted_position(table, node),
                     table_position(table, table->previous[node]), from);
}
