#include "common/kinds/crossing/state_map.h"

#include "common/kinds/crossing/kind.h"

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
        if ((node != GRAPH_NONE || with_loss) && !LIST_PUSH(map->path, node)) return false;
    }
    return true;
}

uint32_t state_map_last_node(const StateMap *map, uint32_t fallback) {
    return map->path.count > 0 ? map->path.items[map->path.count - 1] : fallback;
}
