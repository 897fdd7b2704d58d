#include "client/window/views/crossing/view.h"

#include "client/window/views/crossing/mini_view.h"
#include "client/window/views/crossing/view_state.h"
#include "client/window/views/parts/confetti.h"

#include <stdio.h>
#include <stdlib.h>

static Mesh build_ring(uint32_t colour) {
    Model model = {0};
    model_ring(&model, placed(v3(0, 0.04, 0), cube_of(0.74)), 0.075, 1, rgb(colour));
    return mesh_from(&model);
}

static Holding holding_of(const River *river, uint32_t role) {
    const Puzzle *puzzle = river->puzzle;
    for (uint32_t other = 0; puzzle->roles[role].rows && other < puzzle->role_count; other++)
        if (!puzzle->roles[other].rows) return river->layout.is_bridge ? HOLDS_LANTERN : HOLDS_OAR;
    return HOLDS_NOTHING;
}

static void *create(const Scene *scene) {
    River *river = calloc(1, sizeof *river);
    if (!river) return NULL;
    river->puzzle = scene->spec;
    river->picked = river->chosen = PICK_NOTHING;
    river->layout = layout_for(river->puzzle);
    river->scenery = scenery_build(&river->layout);
    if (river->layout.is_bridge)
        river->bridge = bridge_build(&river->layout);
    else
        river->boat = boat_build(&river->layout);
    river->marks = marks_for(river->puzzle);
    for (uint32_t role = 0; role < river->puzzle->role_count; role++)
        river->figures[role] =
            figure_build(&river->puzzle->roles[role].looks, holding_of(river, role));
    river->pick_ring = build_ring(0xFFD65A);
    river->blame_ring = build_ring(0xFF3B24);
    river->guide_ring = build_ring(GUIDE_COLOUR);
    river->confetti = confetti_build();
    return river;
}

static void destroy(void *self) {
    River *river = self;
    scenery_free(&river->scenery);
    boat_free(&river->boat);
    bridge_free(&river->bridge);
    for (uint32_t role = 0; role < river->puzzle->role_count; role++)
        figure_free(&river->figures[role]);
    mesh_free(&river->pick_ring);
    mesh_free(&river->blame_ring);
    mesh_free(&river->guide_ring);
    map_free(&river->map);
    mesh_free(&river->confetti);
    free(river);
}

static size_t counters(void *self, const ViewMoment *moment, Counter *shown) {
    const Crossing *crossing = moment->game->state;
    shown[0].name = _("Crossings");
    snprintf(shown[0].text, sizeof shown[0].text, "%u", crossing->crossings);
    shown[1].name = _("Cost");
    snprintf(shown[1].text, sizeof shown[1].text, "%u", crossing->cost);
    return puzzle_has_paces(((River *)self)->puzzle) ? 2 : 1;
}

static bool prepare_map(void *self, Refusal *why) {
    River *river = self;
    return chart_make(&river->map.chart, river->puzzle, why);
}

static void draw_map(void *self, const ViewMoment *moment, Ui *ui, Rect area) {
    map_draw(&((River *)self)->map, moment, ui, area);
}

const View crossing_window_view = {
    .kind = "crossing",
    .heading = N_("River crossings"),
    .keys =
        N_("Click a figure, or press its number, or choose it with the arrows and press {act}."),
    .lessons =
        (const Lesson[]){
            {"board",
             {N_("Click a figure to take it along, or press its number"),
              N_("Choose a figure with the left stick, and press {act}")},
             .action = MSG_BOARD},
            {"sail", {N_("Send them across with the button below")}, .action = MSG_SAIL},
            {0}},
    .create = create,
    .destroy = destroy,
    .compose = river_compose,
    .sketch = river_sketch,
    .buttons = river_buttons,
    .handle = river_handle,
    .counters = counters,
    .prepare_map = prepare_map,
    .draw_map = draw_map,
};
