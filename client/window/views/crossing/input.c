#include "client/window/views/crossing/input.h"

#include "client/window/platform/accessibility.h"
#include "client/window/ui/labels.h"
#include "client/window/views/crossing/hit_boxes.h"
#include "client/window/views/crossing/overlay.h"
#include "client/window/views/crossing/press.h"

/* Returns the next figure or group to the left or right, wrapping around at the ends. */
static int next_sideways(const CrossingView *view, const Ui *ui, double direction) {
    static const double FAR_AWAY = 1e6;
    double from = -direction * FAR_AWAY / 2, nearest = INFINITY;
    if (view->chosen != PICK_NOTHING) {
        uint32_t leader = figure_leader(view, (uint32_t)view->chosen);
        from = centre_of(hit_box_figure(view, ui, leader)).x + leader * 1e-3;
    }
    int best = view->chosen;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        double gap =
            direction * (centre_of(hit_box_figure(view, ui, figure)).x + figure * 1e-3 - from);
        if (gap <= 0) gap += FAR_AWAY;
        if (gap >= nearest || figure_leader(view, figure) != figure) continue;
        nearest = gap;
        best = (int)figure;
    }
    return best;
}

/* Returns the nearest figure or group in a row further up or down the screen, if there is one. */
static int next_in_depth(const CrossingView *view, const Ui *ui, double direction) {
    if (view->chosen == PICK_NOTHING) return 0;
    const SmoothedPoint *figures = view->animation.figures;
    vec2s from = centre_of(hit_box_figure(view, ui, (uint32_t)view->chosen));
    int best = view->chosen;
    double nearest = INFINITY;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        double distance = glms_vec2_distance(centre_of(hit_box_figure(view, ui, figure)), from);
        if (direction * (figures[view->chosen].at.z - figures[figure].at.z) < 0.5 ||
            distance >= nearest || figure_leader(view, figure) != figure)
            continue;
        nearest = distance;
        best = (int)figure;
    }
    return best;
}

/* A tap on a group names only the role, so that quick taps move one figure each. */
static Message action_for(const CrossingView *view, const CrossingState *crossing,
                          PressResult used) {
    if (used.pick == PICK_BOAT) return (Message){MSG_SAIL, .sail = {used.landing}};
    uint32_t figure = (uint32_t)used.pick, role = crossing_role_of(view->puzzle, figure);
    uint32_t wanted = used.is_tap && view->animation.groups[figure].count > 1 ? 0 : figure + 1;
    return crossing->places[figure] >= ABOARD ? (Message){MSG_LAND, .land = {role, wanted}}
                                              : (Message){MSG_BOARD, .board = {role, wanted}};
}

/* The choice follows a lone figure, but stays with a group for as long as it has anyone left. */
static int take_chosen(CrossingView *view) {
    uint32_t leader = figure_leader(view, (uint32_t)view->chosen);
    for (uint32_t figure = leader + 1; figure < view->puzzle->figure_count; figure++)
        if (figure_leader(view, figure) == leader) view->chosen = (int)figure;
    return (int)leader;
}

static int pick_by_key(CrossingView *view, Ui *ui) {
    for (int direction = -1; direction <= 1 && !ui->is_typing; direction += 2) {
        if (ui_key(ui, direction < 0 ? KEY_LEFT : KEY_RIGHT))
            view->chosen = next_sideways(view, ui, direction);
        else if (ui_key(ui, direction < 0 ? KEY_UP : KEY_DOWN))
            view->chosen = next_in_depth(view, ui, direction);
        else
            continue;
        ui_focus(ui, NULL);
    }
    if (view->chosen != PICK_NOTHING && ui_command(ui, BIND_ACT)) return take_chosen(view);
    int number = ui_digit(ui, view->puzzle->figure_count, 1);
    if (number < 0) return PICK_NOTHING;
    view->chosen = number;
    return number;
}

typedef struct {
    char text[24];
} FigureId;

static FigureId figure_id(uint32_t figure) {
    FigureId id;
    snprintf(id.text, sizeof id.text, "figure %u", figure);
    return id;
}

/* Offers each figure to a screen reader as a button, and returns the one that was pressed. */
static int pick_by_screen_reader(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    int pick = PICK_NOTHING;
    Buffer label = {0};
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        buffer_clear(&label);
        overlay_describe_figure(view, crossing, figure, true, &label);
        if (accessible_button(ui, figure_id(figure).text, buffer_text(&label),
                              hit_box_figure(view, ui, figure)))
            pick = (int)figure;
    }
    buffer_free(&label);
    return pick;
}

static void report_targets(const CrossingView *view, Ui *ui) {
    for (uint32_t figure = 0; ui->reports && figure < view->puzzle->figure_count; figure++) {
        Rect area = hit_box_figure(view, ui, figure);
        ui_report_target(ui, figure_id(figure).text, centre_of(area).x, centre_of(area).y);
        if (figure_leader(view, figure) == figure) ui_report_area(ui, "figure_areas", area);
    }
    Rect boat = hit_box_boat(view, ui);
    ui_report_target(ui, "boat", boat.x + boat.width / 2, boat.y + boat.height * 0.88);
    if (view->fire > 0) ui_report_area(ui, "lit_torches", hit_box_torch(view, ui));
}

/* The last passengers step ashore by themselves. Any other move would be refused or undone. */
static bool is_needless(const CrossingView *view, const ViewFrame *frame, const Message *action) {
    return frame->may_play && frame->game->status == STATUS_PLAYING &&
           crossing_all_have_arrived(view->puzzle, frame->game->state) &&
           (frame->game->busy || action->type != MSG_LAND);
}

static void show_pick(CrossingView *view, const ViewFrame *frame, Ui *ui, bool accepts_input) {
    int pointed = press_pointed(view, ui);
    view->uses_keys = !ui->pointer_moved_last && view->chosen != PICK_NOTHING && !ui->is_typing;
    view->picked = !accepts_input ? PICK_NOTHING : view->uses_keys ? view->chosen : pointed;
    if (accepts_input && pointed != PICK_NOTHING) ui->pointer_is_on_target = true;
    overlay_draw(view, frame, ui, accepts_input);
    if (view->picked != PICK_NOTHING && !frame->game->busy && !view->press.is_drag)
        overlay_draw_tooltip(view, frame->game->state, ui);
}

bool crossing_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    /* The layout depends on the window's size in units, which `draw` is not told. */
    ui->is_unsettled |= view->window_height != ui->height;
    view->window_height = ui->height;
    view->is_touched = ui->device == DEVICE_TOUCH;
    if (frame->game->status == STATUS_WON && !frame->settings->reduces_motion &&
        view->animation.ended_for < CELEBRATION_SECONDS)
        ui_animate(ui);

    bool accepts_input =
        frame->may_play && frame->game->status == STATUS_PLAYING && !ui->is_disabled;
    PressResult used = press_handle(view, frame, ui, accepts_input);
    if (used.pick == PICK_NOTHING && accepts_input && accessibility_is_available())
        used = (PressResult){.pick = pick_by_screen_reader(view, crossing, ui)};
    if (used.pick == PICK_NOTHING) used = (PressResult){.pick = pick_by_key(view, ui)};
    show_pick(view, frame, ui, accepts_input);
    report_targets(view, ui);
    if (used.pick == PICK_NOTHING) return false;
    *action = action_for(view, crossing, used);
    return !is_needless(view, frame, action);
}

/* Its arrow points the way that the boat would go on the screen. */
static Button landing_button(const CrossingView *view, uint32_t from, uint32_t to) {
    static const Button buttons[] = {{"go near", N_("Near"), .key = BIND_NEAR},
                                     {"go island", N_("Island"), .key = BIND_ISLAND},
                                     {"go far", N_("Far"), .key = BIND_FAR}};
    if (!view->puzzle->island) return (Button){"go", _("Go"), .key = BIND_GO};
    Button spec = buttons[to];
    spec.label = _(spec.label);
    if (to != LANDING_ISLAND)
        spec.icon = view->layout.is_upright ? (to > from ? ICON_UP : ICON_DOWN)
                                            : (to > from ? ICON_BACK : ICON_FORWARD);
    return spec;
}

/* Returns the landing, counted from 1, that the hint names, or else the goal of the first passenger
 * who has yet to reach it. Returns 0 if there is neither. */
static uint32_t likely_landing(const CrossingView *view, const CrossingState *crossing) {
    if (view->hint.landing) return view->hint.landing;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        uint32_t goal = figure_role(view, figure)->goal;
        if (crossing->places[figure] >= ABOARD && !is_at_goal(crossing->boat, goal))
            return goal + 1;
    }
    return 0;
}

bool crossing_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    const CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    uint32_t choices[LANDING_COUNT], count = 0, primary = 0;
    for (uint32_t landing = LANDING_COUNT; landing-- > 0;) {
        if (!trip_exists(view->puzzle, crossing->boat, landing)) continue;
        if (likely_landing(view, crossing) == landing + 1) primary = count;
        choices[count++] = landing;
    }
    double width = (bar->width - GAP * (count - 1.0)) / count;
    bool pressed = false;
    for (uint32_t i = 0; i < count; i++) {
        Button spec = landing_button(view, crossing->boat, choices[i]);
        spec.look = LOOK_RAISED;
        spec.primary = i == primary;
        spec.dimmed = !frame->may_play || frame->game->status != STATUS_PLAYING;
        /* After a win, the same key may be used to ask for the next scene. */
        if (frame->game->status == STATUS_WON) spec.key = BIND_NONE;
        if (!button(ui, rect_cut_left(bar, width, GAP), spec)) continue;
        *action = (Message){MSG_SAIL, .sail = {choices[i] + 1}};
        pressed = true;
    }
    return pressed && !is_needless(view, frame, action);
}
