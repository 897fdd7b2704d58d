#include "client/window/screens/classes/debrief/boards.h"

#include "client/core/state/hints.h"
#include "client/core/text/debrief.h"

enum { POPUP_WIDTH = 330, BOARD_HEIGHT = 130, LOW_BOARD_HEIGHT = 90, POPUP_DISTANCE = 20 };
enum { MAX_POPUP_LINES = 10 };

/* The load is those who sit in the boat. */
static CrossingState crossing_from(const CrossingSpec *puzzle, Position position, Group load) {
    CrossingState crossing = {.boat = position.boat, .heading = position.boat};
    for (uint32_t figure = 0, seat = 0; figure < puzzle->figure_count; figure++) {
        uint32_t role = crossing_role_of(puzzle, figure), landing = 0;
        while (landing < LANDING_FAR && position.at[landing].of[role] == 0) landing++;
        position.at[landing].of[role]--;
        bool boards = landing == position.boat && load.of[role] > 0 && seat < puzzle->seats;
        load.of[role] -= boards;
        crossing.places[figure] = boards ? ABOARD + seat++ : landing;
    }
    return crossing;
}

static CrossingState crossing_before(const ClassMap *map, uint32_t index) {
    const DebriefMove *move = &map->debrief->moves.items[index];
    Message cross;
    Group load = client_hints_read_move(map->scene, &move->action, &cross)
                     ? crossing_load_of(&cross)
                     : (Group){0};
    const CrossingState *before = &map->debrief->states.items[move->from].crossing;
    return crossing_from(map->scene->spec, position_of(map->scene->spec, before), load);
}

static void draw_board(const ClassMap *map, ScreenContext *ctx, CrossingState crossing, Rect box) {
    view_host_draw_mini(ctx->host, map->scene, &crossing, ctx->ui, box);
}

void board_before_move(const ClassMap *map, ScreenContext *ctx, uint32_t move, Rect box) {
    draw_board(map, ctx, crossing_before(map, move), box);
}

/* Both return the board that goes with the words. */
static CrossingState describe_node(const ClassMap *map, uint32_t index, Buffer *out) {
    const CrossingSpec *puzzle = map->scene->spec;
    const GraphNode *node = &map->view.states.graph.nodes[index];
    uint32_t pupils = map->visitors[index];
    state_map_describe_position(puzzle, &node->position, out);
    state_map_describe_cost(puzzle, node->cost_to_goal, out);
    if (pupils > 0)
        add_sentence(out, ngettext("%u pupil was here.", "%u pupils were here.", pupils), pupils);
    return crossing_from(puzzle, node->position, (Group){0});
}

static CrossingState describe_marker(const ClassMap *map, uint32_t index, Buffer *out) {
    const Debrief *debrief = map->debrief;
    const DebriefMove *move = &debrief->moves.items[index];
    const CrossingState *after = &debrief->states.items[move->to].crossing;
    if (map->moves[index].is_loss) {
        map->scene->kind->text->describe_ending(map->scene->spec, after, out);
    } else {
        const DebriefMistake *mistake = &debrief->mistakes.items[map->moves[index].mistake];
        describe_mistake_move(map->scene, debrief, mistake, out);
        describe_mistake_effect(map->scene, debrief, mistake, out);
    }
    add_sentence(out,
                 ngettext("%u pupil made this move at some time.",
                          "%u pupils made this move at some time.", move->pupils),
                 move->pupils);
    if (!map->moves[index].is_loss) return crossing_before(map, index);
    /* A game that is lost as the boat leaves stays in the middle of that trip. */
    CrossingState loss = *after;
    if (!crossing_was_lost_in_passing(&loss)) loss.motion = MOTION_NONE;
    return loss;
}

/* The popup lies above or below the spot if it fits there, and otherwise beside it. */
static Rect place_popup(const Ui *ui, MapPoint at, double width, double height) {
    Rect bounds = ui_bounds(ui), box = {at.x - width / 2, at.y + POPUP_DISTANCE, width, height};
    double bottom = bounds.y + bounds.height, right = bounds.x + bounds.width;
    if (box.y + height > bottom) box.y = at.y - POPUP_DISTANCE - height;
    if (box.y < bounds.y) {
        box.y = fmax(bounds.y, fmin(at.y - height / 2, bottom - height));
        box.x = at.x + POPUP_DISTANCE;
        if (box.x + width > right) box.x = at.x - POPUP_DISTANCE - width;
    }
    box.x = fmax(bounds.x, fmin(box.x, right - width));
    return box;
}

void board_popup(ClassMap *map, ScreenContext *ctx, uint32_t spot) {
    map->popup = (Rect){0};
    if (spot == GRAPH_NONE) return;
    Ui *ui = ctx->ui;
    Buffer text = {0};
    CrossingState crossing = spot < map->view.states.graph.node_count
                                 ? describe_node(map, spot, &text)
                                 : describe_marker(map, map->spot_moves[spot], &text);
    TextStyle style = {TEXT_SMALL, WHITE, .lines = MAX_POPUP_LINES};
    double board = ui_is_small(ui) ? LOW_BOARD_HEIGHT : BOARD_HEIGHT,
           width = fmin(POPUP_WIDTH, ui_bounds(ui).width),
           words = ui_measure(ui, buffer_text(&text), style, width - 2 * GAP).height;
    map->popup = place_popup(ui, map->spots[spot], width, board + words + 3 * GAP);
    Rect rest = rect_grown(map->popup, -GAP);
    ui->is_floating = true;
    ui_box(ui, map->popup, COLOUR_DARK | 0xFF, CORNER_RADIUS);
    draw_board(map, ctx, crossing, rect_cut_top(&rest, board, GAP));
    ui->section = SECTION_NEWS;
    ui_text(ui, rest, buffer_text(&text), style);
    ui->section = SECTION_OTHER;
    ui->is_floating = false;
    buffer_free(&text);
}
