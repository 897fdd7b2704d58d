#include "tests/unit/support/puzzles.h"

#include "protocol/protocol.h"

enum { MAX_PLACEMENTS = 150 };

static const char *flag(uint64_t *seed, uint32_t false_one_in) {
    return random_below(seed, false_one_in) > 0 ? "true" : "false";
}

static uint32_t write_cast(uint64_t *seed, bool island, Buffer *keys) {
    uint32_t wanted = 1 + random_below(seed, 7), roles = 0, placements = 1;
    uint32_t max_count = 1 + random_below(seed, 4), max_pace = 1 + 3 * random_below(seed, 3);
    buffer_append_text(keys, "'cast':[");
    for (; roles < wanted; roles++) {
        uint32_t count = 1 + random_below(seed, max_count);
        placements *= island ? (count + 1) * (count + 2) / 2 : count + 1;
        if (placements > MAX_PLACEMENTS) break;
        buffer_printf(keys, "{'role':'r%u','count':%u,", roles, count);
        buffer_printf(keys, "'rows':%s,", flag(seed, 4));
        buffer_printf(keys, "'weight':%u,", random_below(seed, 4));
        buffer_printf(keys, "'pace':%u},", 1 + random_below(seed, max_pace));
    }
    buffer_append_text(keys, "],");
    return roles;
}

static void write_rule(uint64_t *seed, uint32_t roles, Buffer *keys) {
    bool by_numbers = random_below(seed, 3) == 0;
    const char *names[] = {"victim", by_numbers ? "outnumbered_by" : "threat", "unless"};
    uint32_t parts[MAX_ROLES], first = random_below(seed, roles);
    for (uint32_t i = 0; i < roles; i++)
        parts[(first + i) % roles] = i < 2 || (i == 2 && !by_numbers) ? i : random_below(seed, 7);
    buffer_append_text(keys, "{");
    for (uint32_t part = 0; part < (by_numbers ? 2 : 3); part++) {
        buffer_printf(keys, "'%s':[", names[part]);
        for (uint32_t role = 0; role < roles; role++)
            if (parts[role] == part) buffer_printf(keys, "'r%u',", role);
        buffer_append_text(keys, "],");
    }
    buffer_printf(keys, "'in_boat':%s},", flag(seed, 3));
}

Buffer random_crossing_keys(uint64_t *seed) {
    Buffer keys = {0};
    bool island = random_below(seed, 3) == 0;
    uint32_t roles = write_cast(seed, island, &keys), seats = 1 + random_below(seed, 4);
    if (seats == 1 && random_below(seed, 4) > 0) seats = 2;
    buffer_printf(&keys, "'river':{'island':%s,'direct':%s},'boat':{'seats':%u,",
                  island ? "true" : "false", flag(seed, 2), seats);
    if (random_below(seed, 3) == 0)
        buffer_printf(&keys, "'max_weight':%u,", 2 + random_below(seed, 6));
    if (random_below(seed, 4) == 0)
        buffer_printf(&keys, "'min_crew':%u,", 1 + random_below(seed, seats));
    buffer_append_text(&keys, "},'rules':[");
    for (uint32_t rules = roles > 1 ? random_below(seed, 4) : 0; rules > 0; rules--)
        write_rule(seed, roles, &keys);
    buffer_append_text(&keys, "]");
    return keys;
}
