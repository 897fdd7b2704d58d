#include "client/window/views/crossing/overlay.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/crossing/goal_marks.h"
#include "client/window/views/crossing/hit_boxes.h"
#include "client/window/views/crossing/name_tags.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"

enum { MAX_SEATS_WITHOUT_GAUGE = 4, MIN_GAUGE_WIDTH = 130, MAX_SIGN_LINES = 5, MAX_SIGN_STEPS = 8 };

/* A label that looks for free space, starting above or below what it is about. */
typedef struct {
    const char *text;
    TextStyle style;
    uint32_t background;
    Rect about;
    bool is_above;
    double max_width;           /* or 0 for that of the window */
    const CrossingView *avoids; /* the view whose figures it should not hide, or NULL */
} Sign;

/* Sets the top of the frame. If a `view` is given, the sign also keeps clear of its figures, and
 * may go further to do so. */
static bool find_space(const CrossingView *view, const Ui *ui, const Sign *sign, Rect *frame) {
    int steps = view ? 2 * MAX_SIGN_STEPS : MAX_SIGN_STEPS;
    for (int step = 0; step < 2 * steps; step++) {
        double gap = 4 + GAP * (step % steps);
        bool is_above = sign->is_above == (step < steps);
        frame->y = round(is_above ? sign->about.y - gap - frame->height
                                  : sign->about.y + sign->about.height + gap);
        if (world_label_fits(ui, *frame) && !(view && covers_a_figure(view, ui, *frame)))
            return true;
    }
    return false;
}

static void draw_sign(Ui *ui, Sign sign) {
    Rect bounds = ui_bounds(ui);
    vec2s middle = centre_of(sign.about);
    if (!rect_contains(ui->safe, middle.x, middle.y)) return;
    double side = sign.style.size * 0.7;
    double max_width =
        (sign.max_width > 0 ? fmin(sign.max_width, bounds.width) : bounds.width) - 2 * side;
    sign.style.lines = MAX_SIGN_LINES;
    Rect words = ui_measure(ui, sign.text, sign.style, max_width);
    Rect frame = {0, 0, ceil(words.width + 2 * side), ceil(words.height + side)};
    frame.x = round(
        fmax(fmin(middle.x - frame.width / 2, bounds.x + bounds.width - frame.width), bounds.x));
    if (!(sign.avoids && find_space(sign.avoids, ui, &sign, &frame)) &&
        !find_space(NULL, ui, &sign, &frame))
        return;
    ui_box(ui, frame, sign.background, fmin(frame.height / 2, CORNER_RADIUS));
    ui_label(ui, rect_centred(frame, max_width, frame.height), sign.text, sign.style);
    ui_report_area(ui, "labels", frame);
}

static void add_separator(Buffer *text) {
    if (text->size > 0) buffer_append_text(text, " · ");
}

static void describe_load(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *text) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    uint32_t crew = group_size(puzzle, &load), weight = 0, rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        weight += load.of[role] * puzzle->roles[role].weight;
        if (puzzle->roles[role].rows) rowers += load.of[role];
    }
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (puzzle->seats > MAX_SEATS_WITHOUT_GAUGE || is_bridge)
        buffer_printf(text, is_bridge ? _("%u of %u places") : _("%u of %u seats"), crew,
                      puzzle->seats);
    if (puzzle->max_weight > 0) {
        add_separator(text);
        buffer_printf(text, _("Weight %u of %u"), weight, puzzle->max_weight);
    }
    if (crew > 0 && crossing_has_paces(puzzle)) {
        add_separator(text);
        buffer_append_text(text, cost_text(UNIT_MINUTES, trip_cost(puzzle, &load)).text);
    }
    if (crew > 0 &&
        cost_is_over_limit(puzzle, (uint64_t)crossing->cost + trip_cost(puzzle, &load))) {
        add_separator(text);
        buffer_printf(text, _("Only %u left"), puzzle->max_cost - crossing->cost);
    }
    if (!is_at_goal(crossing->boat, puzzle->boat_goal) && !crossing_has_usual_goal(puzzle)) {
        add_separator(text);
        buffer_printf(text, _("Must end at %s"), landing_text(puzzle->boat_goal));
    }
    if (puzzle->min_crew > 1 && crew < puzzle->min_crew) {
        add_separator(text);
        buffer_printf(text, _("At least %u must go"), puzzle->min_crew);
    } else if (crew > 0 && rowers == 0) {
        add_separator(text);
        buffer_append_text(text, is_bridge ? _("Add someone who has a lantern")
                                           : _("Add someone who has an oar"));
    }
}

/* On an upright river the gauge lies on the open water, towards the middle. */
static void draw_gauge(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    const Layout *layout = &view->layout;
    Rect boat = hit_box_boat(view, ui);
    bool is_above = layout->is_upright && crossing->heading == LANDING_NEAR;
    if (is_above) {
        vec3s seat = v3_offset(view->animation.boat.at, 0, BANK_HEIGHT, layout->seats.half.z);
        double top = screen_point(view, ui, glms_vec3_muladds(layout_up(layout), 1.7F, seat)).y;
        if (layout->is_bridge) top = fmin(top, hit_box_torch(view, ui).y);
        boat = (Rect){boat.x, top, boat.width, boat.y + boat.height - top};
    }
    bool has_narrow_lane = layout->is_upright && view->puzzle->island;
    Buffer text = {0};
    describe_load(view->puzzle, crossing, &text);
    if (text.size > 0)
        draw_sign(ui, (Sign){buffer_text(&text), bold_centred(TEXT_TINY, COLOUR_TEXT), COLOUR_CARD,
                             boat, is_above,
                             has_narrow_lane ? fmax(boat.width, MIN_GAUGE_WIDTH) : 0, view});
    buffer_free(&text);
}

/* Appends a few words for the cause of a loss that the state shows. */
static void describe_loss(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *text) {
    if (!crossing->broken_rule) {
        buffer_append_text(text, puzzle->setting == SETTING_BRIDGE ? _("The torch is out!")
                                 : crossing_has_paces(puzzle)      ? _("Out of time!")
                                                                   : _("No crossings left!"));
        return;
    }
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    if (rule->form != RULE_SUM) {
        buffer_append_text(text, rule->form == RULE_OUTNUMBERED           ? _("Outnumbered!")
                                 : crossing_was_lost_in_passing(crossing) ? _("Met in passing!")
                                 : rule->guards                           ? _("Left alone!")
                                                                          : _("Left together!"));
        return;
    }
    Group there = crossing_counted_group(puzzle, crossing, crossing->broken_at);
    BoundKind bound = sum_broken_bound(&rule->sum, sum_total(&rule->sum, &there));
    bool counts_heads = sum_counts_heads(&rule->sum);
    if (bound == BOUND_AT_MOST)
        buffer_append_text(text, counts_heads ? _("Too many!") : _("Too much!"));
    else if (bound == BOUND_AT_LEAST)
        buffer_append_text(text, counts_heads ? _("Too few!") : _("Too little!"));
    else
        buffer_printf(text, _("Exactly %d!"), rule->sum.bounds[BOUND_NOT]);
}

/* The label is above those who broke a rule, or those whose trip cost too much. */
static void draw_loss_label(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
    uint32_t place = crossing->broken_rule ? crossing->broken_at : ABOARD;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        bool looks_on = place != ABOARD && crossing->places[figure] >= ABOARD &&
                        !ending_involves(&view->ending, figure);
        if (looks_on || !crossing_counts_with(crossing, figure, place)) continue;
        Rect area = hit_box_figure(view, ui, figure);
        left = fmin(left, area.x);
        right = fmax(right, area.x + area.width);
        top = fmin(top, area.y - area.height * 0.35);
        bottom = fmax(bottom, area.y + area.height);
    }
    Buffer text = {0};
    describe_loss(view->puzzle, crossing, &text);
    if (left < right)
        draw_sign(ui, (Sign){buffer_text(&text),
                             bold_centred(TEXT_BODY, WHITE),
                             COLOUR_BAD,
                             {left, top, right - left, bottom - top},
                             .is_above = true});
    buffer_free(&text);
}

static void draw_arrow(Ui *ui, double x, double tip) {
    static const struct {
        double thickness;
        uint32_t colour;
    } layers[] = {{9, COLOUR_DARK | 0xFF}, {5, HINT_COLOUR << 8 | 0xFF}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        double thickness = layers[i].thickness, length = thickness + 11;
        for (int side = -1; side <= 1; side += 2)
            ui_shape(ui, (Shape2d){{round(x) + 4 * side - length / 2,
                                    round(tip) - 8 - thickness / 2, length, thickness},
                                   layers[i].colour,
                                   .radius = thickness / 2,
                                   .rotation = -side * PI / 4});
    }
}

/* Returns how many of the group that the figure leads must hop, and sets `first` to the first. */
static uint32_t hinted_in_group(const CrossingView *view, uint32_t leader, uint32_t *first) {
    uint32_t count = 0;
    for (uint32_t figure = view->puzzle->figure_count; figure-- > 0;)
        if (view->hint.must_hop[figure] && figure_leader(view, figure) == leader)
            count++, *first = figure;
    return count;
}

static void draw_hint(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    double bob = 3 * fabs(sin(frame->decor_seconds * 4));
    bool is_loaded = true;
    for (uint32_t leader = 0; leader < view->puzzle->figure_count; leader++) {
        uint32_t figure, count = hinted_in_group(view, leader, &figure);
        if (count == 0) continue;
        is_loaded = false;
        Rect area = hit_box_figure(view, ui, leader);
        vec2s middle = centre_of(area);
        bool goes = view->hint.goes[figure], is_group = view->animation.groups[leader].count > 1;
        if (goes && !is_group)
            draw_arrow(ui, middle.x, area.y + 6 - bob);
        else
            draw_sign(
                ui, (Sign){!is_group ? _("Off") : FORMAT(goes ? _("Take %u") : _("%u off"), count),
                           bold_centred(TEXT_SMALL, COLOUR_TEXT), HINT_COLOUR << 8 | 0xFF, area,
                           .is_above = true});
        ui_report_target(ui, FORMAT("%s %u", goes ? "take" : "leave", figure), middle.x, middle.y);
    }
    if (is_loaded && view->hint.landing) {
        vec3s dock = view->layout.docks[view->hint.landing - 1];
        vec2s at = screen_point(view, ui, v3_offset(dock, 0, BANK_HEIGHT, 0));
        draw_arrow(ui, at.x, at.y - bob);
        ui_report_target(ui, "hinted landing", at.x, at.y);
    }
    if (view->hint.landing && !frame->settings->reduces_motion) ui_animate(ui);
}

void overlay_draw(const CrossingView *view, const ViewFrame *frame, Ui *ui, bool accepts_input) {
    const CrossingState *crossing = frame->game->state;
    Status status = frame->game->status;
    ui->draws_beneath = true;
    /* The label waits for a leap to end, so that it does not hide it. */
    if (crossing_is_lost(view->puzzle, crossing) && view->animation.ended_for > ENDING_SECONDS / 2)
        draw_loss_label(view, crossing, ui);
    /* The winners dance, and their tags would not follow them. */
    if (status != STATUS_WON) name_tags_draw(view, crossing, ui);
    bool shows_goals = status <= STATUS_PAUSED && !crossing_has_usual_goal(view->puzzle);
    if (shows_goals) goal_marks_draw(view, crossing, ui);
    if (accepts_input && ui->shows_keys && ui->device == DEVICE_KEYBOARD && view->uses_keys)
        name_tags_draw_keys(view, crossing, ui);
    if (accepts_input) draw_hint(view, frame, ui);
    if (status <= STATUS_PAUSED && crossing_is_docked(crossing)) draw_gauge(view, crossing, ui);
    if (shows_goals) goal_signs_draw(view, ui);
    ui->draws_beneath = false;
}

void overlay_describe_figure(const CrossingView *view, const CrossingState *crossing,
                             uint32_t figure, bool with_place, Buffer *text) {
    const Role *role = figure_role(view, figure);
    uint32_t place = crossing->places[figure];
    bool is_bridge = view->layout.is_bridge;
    buffer_append_text(text, role_label(role).text);
    if (with_place)
        buffer_printf(text, ", %s",
                      place >= ABOARD ? aboard_text(view->puzzle) : landing_text(place));
    if (view->puzzle->max_weight > 0) buffer_printf(text, _(", weighs %u"), role->weight);
    if (crossing_has_paces(view->puzzle))
        buffer_printf(text, _(", takes %s"), cost_text(UNIT_MINUTES, role->pace).text);
    const char *amount = view->sum_labels[role - view->puzzle->roles].text;
    if (amount[0]) buffer_printf(text, " (%s)", amount);
    if (!crossing_has_usual_goal(view->puzzle))
        buffer_append_text(text, role->goal == ANY_LANDING
                                     ? _(", may end anywhere")
                                     : FORMAT(_(", must end on %s"), landing_text(role->goal)));
    if (!role->rows)
        buffer_append_text(text, is_bridge ? _(", cannot carry the torch") : _(", cannot row"));
    if (place >= ABOARD)
        buffer_append_text(text, is_bridge ? _(" · step off") : _(" · step ashore"));
    else if (place == crossing->boat)
        buffer_append_text(text, is_bridge ? _(" · step onto the bridge") : _(" · board"));
    else
        buffer_printf(text, _(" · %s is not here"), carrier_text(view->puzzle));
}

void overlay_draw_tooltip(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    const CrossingSpec *puzzle = view->puzzle;
    if (view->picked == PICK_BOAT) {
        Rect boat = hit_box_boat(view, ui);
        const char *text = puzzle->island && (puzzle->direct || crossing->boat == LANDING_ISLAND)
                               ? _("Drag it to where it should go")
                           : view->layout.is_bridge ? _("Walk across")
                                                    : _("Sail across");
        tooltip(ui, centre_of(boat).x, boat.y + boat.height + 32, text, COLOUR_DARK, TEXT_SMALL);
        return;
    }
    Rect area = hit_box_figure(view, ui, (uint32_t)view->picked);
    Buffer text = {0};
    overlay_describe_figure(view, crossing, (uint32_t)view->picked, false, &text);
    /* It leaves room for a number or a name above the head. */
    tooltip(ui, centre_of(area).x, area.y - 26, buffer_text(&text), COLOUR_DARK, TEXT_SMALL);
    buffer_free(&text);
}
