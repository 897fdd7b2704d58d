#include "common/kinds/crossing/state_map.h"

#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdlib.h>

bool state_map_build(StateMap *map, const Scene *scene, SearchWork limit, Error *err) {
    *map = (StateMap){0};
    if (scene->kind != &crossing_kind)
        return error_set(err, REASON_BAD_COMMAND, "Only a river crossing has a map.");
    if (!graph_build(scene->spec, &(SearchBudget){.limit = limit}, &map->graph, err)) return false;
    map->scene = scene;
    return true;
}

void state_map_free(StateMap *map) {
    graph_free(&map->graph);
    free(map->path.items);
    *map = (StateMap){0};
}

/* Each position is a view of the game, with its length in front. */
static bool read_position(const Scene *scene, Stream *positions, CrossingState *crossing) {
    Bytes bytes = {0};
    stream_bytes(positions, &bytes, MAX_VIEW);
    if (!stream_ok(positions)) return false;
    Stream view = stream_reader(bytes);
    scene_stream_view(scene, crossing, &view);
    return stream_ok(&view);
}

bool state_map_set_path(StateMap *map, Bytes positions, bool with_loss) {
    if (positions.size > 0) map->path.count = 0;
    Stream stream = stream_reader(positions);
    for (CrossingState crossing = {0}; read_position(map->scene, &stream, &crossing);) {
        uint32_t node = graph_find(&map->graph, &crossing);
        map->spent = crossing.cost;
        if ((node != GRAPH_NONE || with_loss) && !LIST_PUSH(map->path, node)) return false;
    }
    return true;
}

uint32_t state_map_last_node(const StateMap *map, uint32_t fallback) {
    return map->path.count > 0 ? map->path.items[map->path.count - 1] : fallback;
}

void state_map_describe_position(const CrossingSpec *puzzle, const Position *position,
                                 Buffer *out) {
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !puzzle->island) continue;
        Phrase who = phrase_group(puzzle, &position->at[landing], EVERY_ROLE);
        if (position->boat == landing)
            add_sentence(out, _("On %s, with %s: %s."), landing_text(landing), carrier_text(puzzle),
                         who.text);
        else
            add_sentence(out, _("On %s: %s."), landing_text(landing), who.text);
    }
}

void state_map_describe_cost(const CrossingSpec *puzzle, uint32_t cost_to_goal, Buffer *out) {
    if (cost_to_goal == GRAPH_NONE)
        add_sentence(out, _("There is no way to win."));
    else if (cost_to_goal == 0)
        add_sentence(out, _("This is the goal."));
    else
        add_sentence(out, _("You can finish in %s."),
                     cost_text(crossing_cost_unit(puzzle), cost_to_goal).text);
}
