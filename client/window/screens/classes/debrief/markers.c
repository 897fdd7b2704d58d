#include "client/window/screens/classes/debrief/markers.h"

#include "client/window/ui/labels.h"

enum { AREA_FOR_A_NUMBER = 95 * 95, SMALL_MAP_SIDE = 300 };
enum { NUMBER_RADIUS = 12, SMALL_NUMBER_RADIUS = 9 };
enum { DIRECTIONS = 24, RINGS = 5, MAX_OBSTACLES = 300 };

/* Something that a marker should keep clear of: a line, or a dot if its ends are the same. */
typedef struct {
    MapPoint from, to;
    double radius;
    double weight; /* the penalty for each unit of overlap */
} Obstacle;

typedef struct {
    MapPoint anchor;
    double radius, reach;
    Obstacle obstacles[MAX_OBSTACLES];
    size_t count;
} Search;

static bool is_small(const ClassMap *map) {
    return fmin(map->placed_in.width, map->placed_in.height) < SMALL_MAP_SIDE;
}

bool marker_has_number(const ClassMap *map, uint32_t move) {
    return map->moves[move].mistake <
           map->placed_in.width * map->placed_in.height / AREA_FOR_A_NUMBER;
}

double marker_cross_radius(const ClassMap *map, const MapCanvas *canvas, uint32_t move) {
    double line = class_map_line_width(map, canvas, map->debrief->moves.items[move].pupils);
    return fmax(clamp(canvas->radius, 2.5, is_small(map) ? 3 : 4.5), 0.9 * line);
}

double marker_number_radius(const ClassMap *map) {
    return is_small(map) ? SMALL_NUMBER_RADIUS : NUMBER_RADIUS;
}

static double marker_radius(const ClassMap *map, const MapCanvas *canvas, uint32_t move) {
    return marker_has_number(map, move) ? marker_number_radius(map)
                                        : marker_cross_radius(map, canvas, move);
}

MapPoint marker_anchor(const ClassMap *map, const MapCanvas *canvas, uint32_t move) {
    return map->moves[move].is_loss ? map_node_position(canvas, map->moves[move].from)
                                    : class_map_point_along(map, canvas, move, 0.5);
}

static double distance_to_line(MapPoint at, MapPoint from, MapPoint to) {
    double dx = to.x - from.x, dy = to.y - from.y, squared = dx * dx + dy * dy;
    double along =
        squared > 0 ? clamp(((at.x - from.x) * dx + (at.y - from.y) * dy) / squared, 0, 1) : 0;
    double right = from.x + along * dx - at.x, down = from.y + along * dy - at.y;
    return sqrt(right * right + down * down);
}

static void add_if_near(Search *search, Obstacle obstacle) {
    if (search->count < MAX_OBSTACLES &&
        distance_to_line(search->anchor, obstacle.from, obstacle.to) <
            search->reach + search->radius + obstacle.radius)
        search->obstacles[search->count++] = obstacle;
}

/* The markers before `spot` have been placed. */
static void find_obstacles(Search *search, const ClassMap *map, const MapCanvas *canvas,
                           uint32_t spot) {
    const StateGraph *graph = canvas->graph;
    for (uint32_t i = 0; i < graph->node_count; i++)
        add_if_near(search, (Obstacle){map->spots[i], map->spots[i], canvas->radius + 4, 8});
    for (uint32_t i = graph->node_count; i < spot; i++) {
        uint32_t move = map->spot_moves[i];
        MapPoint at = map->spots[i];
        add_if_near(search, (Obstacle){at, at, marker_radius(map, canvas, move) + 2, 20});
        add_if_near(search, (Obstacle){marker_anchor(map, canvas, move), at, 3, 2});
    }
    for (uint32_t i = 0; i < map->debrief->moves.count; i++) {
        const MapMove *move = &map->moves[i];
        if (move->from == GRAPH_NONE || move->is_loss) continue;
        double width = class_map_line_width(map, canvas, map->debrief->moves.items[i].pupils);
        add_if_near(search, (Obstacle){map->spots[move->from], map->spots[move->to], width / 2 + 5,
                                       fmin(0.3 * width, 2)});
    }
}

static double penalty_at(const Search *search, MapPoint at) {
    double penalty = 0;
    for (const Obstacle *it = search->obstacles; it < search->obstacles + search->count; it++) {
        penalty += it->weight *
                   fmax(search->radius + it->radius - distance_to_line(at, it->from, it->to), 0);
        /* The marker's own line should not run through a dot either. */
        if (it->from.x == it->to.x && it->from.y == it->to.y)
            penalty += 2 * fmax(it->radius - distance_to_line(it->from, search->anchor, at), 0);
    }
    return penalty;
}

static MapPoint find_place(const ClassMap *map, const MapCanvas *canvas, uint32_t spot) {
    uint32_t move = map->spot_moves[spot];
    Search search = {marker_anchor(map, canvas, move), .radius = marker_radius(map, canvas, move)};
    double step = search.radius + 4, least = INFINITY,
           nearest = search.radius + clamp(canvas->spacing * 0.5, 9, 36);
    search.reach = nearest + RINGS * step;
    find_obstacles(&search, map, canvas, spot);
    Rect room = rect_grown(map->placed_in, -search.radius - 2);
    MapPoint best = search.anchor;
    for (int ring = 0; ring < RINGS && ring * step / 2 < least; ring++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            /* Of equal places, it takes the one that is most nearly across the map's direction. */
            double angle = 2 * PI * direction / DIRECTIONS, out = nearest + ring * step,
                   along = canvas->is_upright ? sin(angle) : cos(angle);
            MapPoint at = {search.anchor.x + out * cos(angle), search.anchor.y - out * sin(angle)};
            if (!rect_contains(room, at.x, at.y)) continue;
            double penalty = penalty_at(&search, at) + ring * step / 2 + fabs(along - 0.3);
            if (penalty >= least) continue;
            least = penalty;
            best = at;
        }
    }
    return (MapPoint){round(best.x), round(best.y)};
}

void markers_place(ClassMap *map, const MapCanvas *canvas, Rect bounds) {
    Rect *last = &map->placed_in;
    if (last->x == bounds.x && last->y == bounds.y && last->width == bounds.width &&
        last->height == bounds.height)
        return;
    *last = bounds;
    for (uint32_t spot = 0; spot < map->spot_count; spot++)
        map->spots[spot] = spot < canvas->graph->node_count ? map_node_position(canvas, spot)
                                                            : find_place(map, canvas, spot);
}

void marker_draw_number(Ui *ui, MapPoint at, double radius, uint32_t mistake, bool is_loss) {
    map_draw_dot(ui, at, is_loss ? radius : radius - 1, is_loss ? COLOUR_BAD : WHITE, 0);
    if (!is_loss) map_draw_dot(ui, at, radius, COLOUR_BAD, 2);
    double size = round(radius * (mistake < 9 ? 1.25 : mistake < 99 ? 1.1 : 0.8));
    ui_label(ui, rect_of_circle(at.x, at.y, radius + GAP), FORMAT("%u", mistake + 1),
             bold_centred(size, is_loss ? WHITE : COLOUR_BAD));
}

void marker_draw_cross(Ui *ui, MapPoint at, double radius, uint32_t colour) {
    double arm = 0.8 * radius, width = fmax(radius / 2, 1.5);
    for (int side = -1; side <= 1; side += 2)
        map_draw_line(ui, (MapPoint){at.x - arm, at.y - side * arm},
                      (MapPoint){at.x + arm, at.y + side * arm}, width, colour);
}
