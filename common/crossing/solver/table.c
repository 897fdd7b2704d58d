#include "common/crossing/solver/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64,
    MOST_NODES = 1 << 30,
    SMALL_RANGE = 1 << 15,
    NODE_BYTES = sizeof(Distance) + sizeof(uint32_t),
    PROBE_PRICE = 3, /* in loads: a probe of a large table misses the cache */
};

static size_t key_bytes(const Table *table) {
    return table->layout.word_count * sizeof(uint64_t);
}

static uint64_t *words_of(const Table *table, uint32_t node) {
    return &table->keys[(size_t)node * table->layout.word_count];
}

/* The slot that holds the key, or else the empty one where it belongs. */
static uint32_t *slot_for(const Table *table, const uint64_t *words) {
    uint32_t word_count = table->layout.word_count, mask = 2 * table->capacity - 1;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < word_count; i++) {
        hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15U;
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    }
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *slot = &table->slots[at & mask];
        if (*slot == 0) return slot;
        const uint64_t *held = words_of(table, *slot - 1);
        uint32_t same = 0;
        while (same < word_count && held[same] == words[same]) same++;
        if (same == word_count) return slot;
    }
}

static bool grow(Table *table, Meter *meter) {
    uint32_t old = table->capacity, capacity = old > 0 ? 2 * old : FIRST_CAPACITY;
    if (capacity > MOST_NODES) return refuse_for_memory(meter->why);
    meter_release(meter, table->slots, old, 2 * sizeof *table->slots);
    table->slots = NULL;
    if (!meter_grow(meter, &table->keys, old, capacity, key_bytes(table)) ||
        !meter_grow(meter, &table->distances, old, capacity, sizeof *table->distances) ||
        !meter_grow(meter, &table->previous, old, capacity, sizeof *table->previous))
        return false;
    table->slots = meter_take(meter, capacity, 2 * sizeof *table->slots);
    if (!table->slots) return false;
    table->capacity = capacity;
    for (uint32_t node = 0; node < table->node_count; node++)
        *slot_for(table, words_of(table, node)) = node + 1;
    return true;
}

/* Rules leave most keys unused, and then a wide array is mostly waste. */
static bool suits_dense(const KeyLayout *layout, const Meter *meter) {
    uint64_t most = layout->puzzle->rule_count == 0 ? MOST_NODES : SMALL_RANGE;
    uint64_t bytes_left = meter->effort.budget.bytes - meter->done.bytes;
    return layout->range <= most && layout->range * NODE_BYTES <= bytes_left / 2;
}

bool table_make(Table *table, const Puzzle *puzzle, Meter *meter) {
    *table = (Table){0};
    key_layout_make(&table->layout, puzzle);
    table->is_dense = suits_dense(&table->layout, meter);
    if (!table->is_dense) return grow(table, meter);
    table->node_count = table->capacity = (uint32_t)table->layout.range;
    table->distances = meter_take(meter, table->capacity, sizeof *table->distances);
    table->previous = meter_take(meter, table->capacity, sizeof *table->previous);
    return table->distances && table->previous;
}

void table_free(Table *table) {
    free(table->distances);
    free(table->previous);
    free(table->keys);
    free(table->slots);
    *table = (Table){0};
}

size_t table_size(const Table *table) {
    size_t index_bytes = table->is_dense ? 0 : key_bytes(table) + 2 * sizeof *table->slots;
    return table->capacity * (NODE_BYTES + index_bytes);
}

uint32_t table_add_hashed(Table *table, const Key *key, Meter *meter) {
    if (!meter_add_loads(meter, PROBE_PRICE)) return NO_NODE;
    uint32_t *slot = slot_for(table, key->words);
    if (*slot > 0) return *slot - 1;
    if (table->node_count == table->capacity) {
        if (!grow(table, meter)) return NO_NODE;
        slot = slot_for(table, key->words);
    }
    uint32_t node = table->node_count++;
    memcpy(words_of(table, node), key->words, key_bytes(table));
    table->distances[node] = UNREACHED;
    *slot = node + 1;
    return node;
}

uint32_t table_find(const Table *table, const Key *key) {
    if (table->is_dense)
        return table->distances[key->words[0]] == UNREACHED ? NO_NODE : (uint32_t)key->words[0];
    uint32_t slot = *slot_for(table, key->words);
    return slot == 0 ? NO_NODE : slot - 1;
}

uint32_t table_find_position(const Table *table, const Position *position) {
    Key key = key_of(&table->layout, position);
    return table_find(table, &key);
}

Key table_key(const Table *table, uint32_t node) {
    Key key = {{node}};
    if (!table->is_dense) memcpy(key.words, words_of(table, node), key_bytes(table));
    return key;
}

Position table_position(const Table *table, uint32_t node) {
    Key key = table_key(table, node);
    Position position = {0};
    key_unpack(&table->layout, &key, &position);
    return position;
}
