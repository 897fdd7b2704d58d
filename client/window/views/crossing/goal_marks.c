#include "client/window/views/crossing/goal_marks.h"

#include "client/window/ui/widgets/icons.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/crossing/hit_boxes.h"

enum { MIN_MARK_SIZE = 15, MAX_MARK_SIZE = 24, MIN_PORTRAIT = 24, MAX_PORTRAIT = 40 };
enum { MAX_SIGN_PORTRAITS = 6, SIGN_PADDING = 4, FLAG_SIZE = 18 };

void goal_mark_draw(Ui *ui, Rect square, bool has_arrived, double angle) {
    double size = square.width;
    ui_box(ui, square, has_arrived ? WHITE : COLOUR_TEXT, size / 2);
    ui_box(ui, rect_grown(square, -1), has_arrived ? COLOUR_GOOD : GOLD, size / 2 - 1);
    if (has_arrived) {
        icon_draw(ui, ICON_CHECK, rect_grown(square, -size / 7), WHITE);
        return;
    }
    vec2s middle = centre_of(square);
    double x = cos(angle) * size / 10, y = sin(angle) * size / 10;
    Rect shaft = rect_centred(rect_of_circle(middle.x - x, middle.y - y, 0), size * 0.42, size / 7);
    ui_shape(ui, (Shape2d){shaft, COLOUR_TEXT, .rotation = angle + 2 * PI});
    ui_shape(ui, (Shape2d){rect_of_circle(middle.x + x, middle.y + y, size * 0.28), COLOUR_TEXT,
                           .rotation = angle + PI / 2, .form = FORM_TRIANGLE});
}

/* An arrow to a bank points straight across the river. */
static double angle_to(const CrossingView *view, const Ui *ui, uint32_t goal, vec2s from) {
    const Layout *layout = &view->layout;
    if (goal != LANDING_ISLAND) return (goal == LANDING_FAR ? PI : 0) + layout->is_upright * PI / 2;
    vec2s island = screen_point(view, ui, layout->landings[LANDING_ISLAND].middle);
    return atan2f(island.y - from.y, island.x - from.x);
}

/* The mark lies on the top right corner of `body`. */
static void place_mark(const CrossingView *view, Ui *ui, Rect body, uint32_t goal,
                       bool has_arrived) {
    double size = clamp(round(body.width * 0.36), MIN_MARK_SIZE, MAX_MARK_SIZE);
    Rect square = {round(body.x + body.width - size * 0.8), round(body.y), size, size};
    if (!world_label_fits(ui, square)) return;
    goal_mark_draw(ui, square, has_arrived, angle_to(view, ui, goal, centre_of(body)));
    ui_report_area(ui, "labels", square);
    ui_report_area(ui, has_arrived ? "goal_ticks" : "goal_arrows", square);
}

void goal_marks_draw(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    const CrossingSpec *puzzle = view->puzzle;
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t goal = figure_role(view, figure)->goal;
        if (goal != ANY_LANDING && figure_leader(view, figure) == figure)
            place_mark(view, ui, hit_box_figure(view, ui, figure), goal,
                       crossing_counts_with(crossing, figure, goal));
    }
    if (puzzle->boat_goal == ANY_LANDING) return;
    Rect boat = hit_box_boat(view, ui);
    rect_cut_top(&boat, boat.height * 0.45, 0);
    place_mark(view, ui, boat, puzzle->boat_goal,
               crossing_is_docked(crossing) && crossing->boat == puzzle->boat_goal);
}

/* The sign goes above the landing's spots, unless that would be on the water. */
static bool find_sign_space(const CrossingView *view, const Ui *ui, uint32_t landing, Rect *frame) {
    Rect crowd = hit_box_landing(view, ui, landing);
    bool is_beneath = view->layout.is_upright && landing == LANDING_NEAR;
    frame->x = round(centre_of(crowd).x - frame->width / 2);
    frame->y = round(is_beneath ? crowd.y + crowd.height : crowd.y - frame->height - GAP / 2.0);
    return world_label_fits(ui, *frame) && !covers_a_figure(view, ui, *frame);
}

static void draw_sign(const CrossingView *view, Ui *ui, uint32_t landing) {
    const CrossingSpec *puzzle = view->puzzle;
    uint32_t roles[MAX_ROLES], count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].goal == landing) roles[count++] = role;
    if (count == 0 || count > MAX_SIGN_PORTRAITS) return;
    double metre = screen_metre(view, ui, view->layout.landings[landing].middle);
    double size = clamp(round(0.7 * metre), MIN_PORTRAIT, MAX_PORTRAIT);
    Rect frame = {0, 0, FLAG_SIZE + count * size + 3 * SIGN_PADDING, size + 2 * SIGN_PADDING};
    if (!find_sign_space(view, ui, landing, &frame)) return;
    ui_box(ui, frame, COLOUR_CARD, CORNER_RADIUS);
    ui_report_area(ui, "labels", frame);
    ui_report_area(ui, "goal_signs", frame);
    Rect rest = rect_grown(frame, -SIGN_PADDING);
    icon_draw(ui, ICON_FLAG, rect_cut_left(&rest, FLAG_SIZE, 0), COLOUR_ACCENT);
    for (uint32_t i = 0; i < count; i++)
        portraits_draw(&view->portraits, puzzle, roles[i], ui, rect_cut_left(&rest, size, 0));
}

void goal_signs_draw(const CrossingView *view, Ui *ui) {
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) draw_sign(view, ui, landing);
}
