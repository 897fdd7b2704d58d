#include "client/ctl/env/moves.h"

#include "common/json/values.h"
#include "common/json/writer.h"

/* More than any load weighs, and small enough to add to. */
enum { IMPOSSIBLE_WEIGHT = 1 << 30 };

/* The figures of one role that stand beside the boat. */
typedef struct {
    const Role *role;
    uint32_t count, taken;
    /* The least weight of exactly N figures of this role and the later ones, as [N][needs_rower].
     * N goes up to the boat's smallest crew. */
    uint32_t lightest[MAX_PLAYED_FIGURES + 1][2];
} Choice;

/* A depth-first search that decides on one role at a time. */
typedef struct {
    const CrossingSpec *puzzle;
    Choice choices[MAX_PLAYED_FIGURES + 1]; /* the one after the last has no figures */
    uint32_t choice_count;
    const char *destinations[LANDING_COUNT]; /* a single NULL lists bare loads */
    uint32_t destination_count;
    size_t listed;
    Buffer text; /* a state is written for every step, and text is far cheaper than a tree */
} LoadSearch;

typedef struct {
    uint32_t size, weight;
    bool needs_rower;
} PartialLoad;

static void find_lightest(Choice *choice, const Choice *next, uint32_t size, bool needs_rower) {
    uint32_t least = IMPOSSIBLE_WEIGHT;
    for (uint32_t taken = 0; taken <= choice->count && taken <= size; taken++) {
        bool still_needs_rower = needs_rower && !(taken > 0 && choice->role->rows);
        uint32_t weight =
            taken * choice->role->weight + next->lightest[size - taken][still_needs_rower];
        if (weight < least) least = weight;
    }
    choice->lightest[size][needs_rower] = least;
}

static void prepare_choices(LoadSearch *search, const Group *available) {
    const CrossingSpec *puzzle = search->puzzle;
    Choice *end = search->choices;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        end->role = &puzzle->roles[role];
        end->count = available->of[role];
        if (end->count > 0) end++;
    }
    search->choice_count = (uint32_t)(end - search->choices);
    for (uint32_t size = 0; size <= puzzle->min_crew; size++) {
        end->lightest[size][false] = size == 0 ? 0 : IMPOSSIBLE_WEIGHT;
        end->lightest[size][true] = IMPOSSIBLE_WEIGHT;
    }
    for (Choice *choice = end; choice > search->choices; choice--)
        for (uint32_t size = 0; size <= puzzle->min_crew; size++) {
            find_lightest(choice - 1, choice, size, false);
            find_lightest(choice - 1, choice, size, true);
        }
}

/* The answer is exact, so every branch that the search enters ends in a load. */
static bool can_complete(const CrossingSpec *puzzle, PartialLoad load, const Choice *next) {
    uint32_t missing =
        load.size < puzzle->min_crew ? puzzle->min_crew - load.size : (uint32_t)load.needs_rower;
    uint32_t max_weight = puzzle->max_weight ? puzzle->max_weight : IMPOSSIBLE_WEIGHT - 1;
    return load.size + missing <= puzzle->seats &&
           load.weight + next->lightest[missing][load.needs_rower] <= max_weight;
}

static void write_load(LoadSearch *search) {
    Buffer *text = &search->text;
    uint8_t separator = '{';
    for (uint32_t i = 0; i < search->choice_count; i++) {
        const Choice *choice = &search->choices[i];
        if (choice->taken == 0) continue;
        buffer_append_byte(text, separator);
        json_write_text(text, choice->role->name);
        buffer_append_byte(text, ':');
        json_format_real(text, choice->taken);
        separator = ',';
    }
    buffer_append_byte(text, '}');
}

static void write_item(LoadSearch *search, const char *destination) {
    Buffer *text = &search->text;
    if (search->listed++ > 0) buffer_append_byte(text, ',');
    if (destination) {
        buffer_append_text(text, "{\"to\":\"");
        buffer_append_text(text, destination);
        buffer_append_text(text, "\",\"load\":");
    }
    write_load(search);
    if (destination) buffer_append_byte(text, '}');
}

static void extend_load(LoadSearch *search, uint32_t index, PartialLoad load) {
    Choice *choice = &search->choices[index];
    if (search->listed > MAX_LISTED_MOVES || !can_complete(search->puzzle, load, choice)) return;
    if (index == search->choice_count) {
        for (uint32_t i = 0; i < search->destination_count; i++)
            write_item(search, search->destinations[i]);
        return;
    }
    for (choice->taken = 0; choice->taken <= choice->count; choice->taken++) {
        extend_load(search, index + 1, load);
        load = (PartialLoad){load.size + 1, load.weight + choice->role->weight,
                             load.needs_rower && !choice->role->rows};
    }
}

static void add_list(LoadSearch *search, const Group *available, const char *key, cJSON *object) {
    const CrossingSpec *puzzle = search->puzzle;
    buffer_append_byte(&search->text, '[');
    if (search->destination_count > 0 && group_size(puzzle, available) >= puzzle->min_crew) {
        prepare_choices(search, available);
        extend_load(search, 0, (PartialLoad){.needs_rower = true});
    }
    buffer_append_byte(&search->text, ']');
    if (search->listed > MAX_LISTED_MOVES || search->text.failed)
        cJSON_AddNullToObject(object, key);
    else
        cJSON_AddRawToObject(object, key, buffer_text(&search->text));
    buffer_free(&search->text);
}

void add_json_moves(const CrossingSpec *puzzle, const CrossingState *crossing, cJSON *object) {
    LoadSearch search = {.puzzle = puzzle};
    bool is_playing = crossing_status(puzzle, crossing) == STATUS_PLAYING;
    for (Landing to = 0; to < LANDING_COUNT && is_playing; to++)
        if (trip_exists(puzzle, crossing->boat, to))
            search.destinations[search.destination_count++] = landing_names[to];
    Group available = crossing_counted_group(puzzle, crossing, crossing->boat);
    add_list(&search, &available, "moves", object);
}

void add_json_loads(const CrossingSpec *puzzle, cJSON *object) {
    LoadSearch search = {.puzzle = puzzle, .destination_count = 1};
    Group everyone = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        everyone.of[role] = puzzle->roles[role].count;
    add_list(&search, &everyone, "loads", object);
}
