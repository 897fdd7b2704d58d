#include "client/window/views/crossing/input.h"

#include "client/window/platform/accessibility.h"
#include "client/window/ui/widgets/widgets.h"
#include "client/window/views/crossing/hit_boxes.h"
#include "client/window/views/crossing/overlay.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { NUMBER_KEYS = 10, KEY_BOX_SIZE = 18 };

/* Where hit boxes overlap, the figure whose centre is closest to the pointer wins. */
static int under_pointer(const CrossingView *view, const Ui *ui) {
    if (ui->pointer_is_taken) return PICK_NOTHING;
    bool is_on_boat =
        ui_is_hovered(ui, hit_box_boat(view, ui)) || ui_is_hovered(ui, hit_box_torch(view, ui));
    int best = is_on_boat ? PICK_BOAT : PICK_NOTHING;
    double nearest = INFINITY;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        Rect area = hit_box_figure(view, ui, figure);
        double distance = hypot(area.x + area.width / 2 - ui->pointer_x,
                                area.y + area.height / 2 - ui->pointer_y);
        if (!ui_is_hovered(ui, area) || distance >= nearest) continue;
        nearest = distance;
        best = (int)figure;
    }
    return best;
}

/* Returns the next figure to the left or right on the screen, wrapping around at the ends. */
static int next_sideways(const CrossingView *view, const Ui *ui, double direction) {
    double from = direction > 0 ? -1 : ui->width + 1, nearest = INFINITY;
    if (view->chosen != PICK_NOTHING)
        from = hit_box_figure(view, ui, (uint32_t)view->chosen).x + view->chosen * 1e-3;
    int best = view->chosen;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        double gap = direction * (hit_box_figure(view, ui, figure).x + figure * 1e-3 - from);
        if (gap <= 0) gap += 4 * ui->width;
        if (gap >= nearest) continue;
        nearest = gap;
        best = (int)figure;
    }
    return best;
}

/* Returns the nearest figure in a row further up or down the screen, if there is one. */
static int next_in_depth(const CrossingView *view, const Ui *ui, double direction) {
    if (view->chosen == PICK_NOTHING) return 0;
    const SmoothedPoint *figures = view->animation.figures;
    Rect from = hit_box_figure(view, ui, (uint32_t)view->chosen);
    int best = view->chosen;
    double nearest = INFINITY;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        Rect area = hit_box_figure(view, ui, figure);
        double distance = hypot(area.x - from.x, area.y - from.y);
        if (direction * (figures[view->chosen].at.z - figures[figure].at.z) < 0.5 ||
            distance >= nearest)
            continue;
        nearest = distance;
        best = (int)figure;
    }
    return best;
}

static Message action_for(const CrossingView *view, const CrossingState *crossing, int pick) {
    if (pick == PICK_BOAT) return (Message){.type = MSG_SAIL};
    uint32_t figure = (uint32_t)pick, role = crossing_role_of(view->puzzle, figure);
    return crossing->places[figure] >= ABOARD ? (Message){MSG_LAND, .land = {role, figure + 1}}
                                              : (Message){MSG_BOARD, .board = {role, figure + 1}};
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
    if (view->chosen != PICK_NOTHING && ui_command(ui, BIND_ACT)) return view->chosen;
    int number = ui_digit(ui, view->puzzle->figure_count, 1);
    if (number < 0) return PICK_NOTHING;
    view->chosen = number;
    return number;
}

/* The number goes beneath the feet, unless it would cover the faces of the row in front. */
static Rect number_key_box(const CrossingView *view, const CrossingState *crossing, const Ui *ui,
                           uint32_t figure) {
    Rect area = hit_box_figure(view, ui, figure);
    bool goes_above = layout_is_behind(&view->layout, crossing->places[figure], figure);
    double tag = view->layout.has_name_tags && !view->layout.is_crowd ? NAME_TAG_HEIGHT + 2 : 0;
    return (Rect){area.x + (area.width - KEY_BOX_SIZE) / 2,
                  goes_above ? area.y - KEY_BOX_SIZE - 6 - tag : area.y + area.height + 2 + tag,
                  KEY_BOX_SIZE, KEY_BOX_SIZE};
}

static void draw_boat_tooltip(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                              double top) {
    if (!crossing_is_docked(crossing)) return;
    Rect area = hit_box_boat(view, ui);
    const CrossingSpec *puzzle = view->puzzle;
    const char *text = puzzle->island && (puzzle->direct || crossing->boat == LANDING_ISLAND)
                           ? _("Choose a landing")
                       : view->layout.is_bridge ? _("Walk across")
                                                : _("Sail across");
    tooltip(ui, area.x + area.width / 2, top + 30, text, COLOUR_DARK, TEXT_SMALL);
}

static void describe_figure(const CrossingView *view, const CrossingState *crossing,
                            uint32_t figure, bool with_place, Buffer *text) {
    const Role *role = figure_role(view, figure);
    uint32_t place = crossing->places[figure];
    bool is_bridge = view->layout.is_bridge;
    buffer_append_text(text, role_label(role).text);
    if (with_place)
        buffer_printf(text, ", %s",
                      place >= ABOARD ? aboard_text(view->puzzle) : landing_text(place));
    if (view->puzzle->max_weight > 0) buffer_printf(text, _(", weighs %u"), role->weight);
    if (crossing_has_paces(view->puzzle)) buffer_printf(text, _(", takes %u"), role->pace);
    if (!role->rows)
        buffer_append_text(text, is_bridge ? _(", cannot carry the torch") : _(", cannot row"));
    if (place >= ABOARD)
        buffer_append_text(text, is_bridge ? _(" · step off") : _(" · step ashore"));
    else if (place == crossing->boat)
        buffer_append_text(text, is_bridge ? _(" · step onto the bridge") : _(" · board"));
    else
        buffer_printf(text, _(" · %s is not here"), carrier_text(view->puzzle));
}

static void draw_figure_tooltip(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                                bool with_numbers) {
    uint32_t figure = (uint32_t)view->picked, place = crossing->places[figure];
    Rect area = hit_box_figure(view, ui, figure);
    double bottom = area.y - 12;
    for (uint32_t i = 0; with_numbers && i < view->puzzle->figure_count && i < NUMBER_KEYS; i++)
        if (crossing->places[i] == place)
            bottom = fmin(bottom, number_key_box(view, crossing, ui, i).y - 4);
    Buffer text = {0};
    describe_figure(view, crossing, figure, false, &text);
    tooltip(ui, area.x + area.width / 2, bottom, buffer_text(&text), COLOUR_DARK, TEXT_SMALL);
    buffer_free(&text);
}

static void draw_numbers(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    for (uint32_t figure = 0; figure < view->puzzle->figure_count && figure < NUMBER_KEYS;
         figure++) {
        Rect box = number_key_box(view, crossing, ui, figure);
        char digit[] = {(char)('0' + (figure + 1) % 10), 0};
        ui_box(ui, box, COLOUR_CARD, 5);
        ui_label(ui, box, digit, (TextStyle){11, COLOUR_TEXT, true, true, .lines = 1});
        ui_report_target(ui, digit, box.x + box.width / 2, box.y + box.height / 2);
    }
}

static void draw_loss_label(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    double left = INFINITY, right = -INFINITY, top = INFINITY;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        if (!crossing_counts_with(crossing, figure, crossing->broken_at)) continue;
        Rect area = hit_box_figure(view, ui, figure);
        left = fmin(left, area.x);
        right = fmax(right, area.x + area.width);
        top = fmin(top, area.y);
    }
    const Rule *rule = &view->puzzle->rules[crossing->broken_rule - 1];
    const char *label = rule->by_numbers ? _("Outnumbered!")
                        : rule->guards   ? _("Left unguarded!")
                                         : _("Left together!");
    if (view->layout.has_name_tags && !view->layout.is_crowd) top -= NAME_TAG_HEIGHT - 6;
    if (left < right) tooltip(ui, (left + right) / 2, top - 18, label, COLOUR_BAD, TEXT_BODY);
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
        describe_figure(view, crossing, figure, true, &label);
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
        ui_report_target(ui, figure_id(figure).text, area.x + area.width / 2,
                         area.y + area.height / 2);
    }
    Rect boat = hit_box_boat(view, ui);
    ui_report_target(ui, "boat", boat.x + boat.width / 2, boat.y + boat.height * 0.88);
}

/* The last passengers step ashore by themselves. Any other move would be refused or undone. */
static bool is_needless(const CrossingView *view, const ViewFrame *frame, const Message *action) {
    return frame->may_play && frame->game->status == STATUS_PLAYING &&
           crossing_all_have_arrived(view->puzzle, frame->game->state) &&
           (frame->game->busy || action->type != MSG_LAND);
}

bool crossing_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    bool accepts_input =
        frame->may_play && frame->game->status == STATUS_PLAYING && !ui->is_disabled;
    overlay_draw_name_tags(view, frame, ui);
    double beneath_boat = overlay_draw_gauge(view, frame, ui);
    uint32_t landing = accepts_input ? overlay_landing_signs(view, frame, ui) : 0;
    if (accepts_input) overlay_draw_hint(view, frame, ui);
    int pointed = under_pointer(view, ui), used = PICK_NOTHING;
    if (accepts_input && accessibility_is_available())
        used = pick_by_screen_reader(view, crossing, ui);
    if (used == PICK_NOTHING) used = pick_by_key(view, ui);
    if (pointed != PICK_NOTHING && ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        used = pointed;

    bool uses_keys = !ui->pointer_moved_last && view->chosen != PICK_NOTHING && !ui->is_typing;
    view->picked = !accepts_input ? PICK_NOTHING : uses_keys ? view->chosen : pointed;
    if (accepts_input && pointed != PICK_NOTHING) ui->pointer_is_on_target = true;
    /* In a crowd only ten figures could have numbers, and those would hide the rest. */
    bool has_numbers = accepts_input && uses_keys && !view->layout.is_crowd;
    if (has_numbers) draw_numbers(view, crossing, ui);
    if (view->picked == PICK_BOAT && !frame->game->busy)
        draw_boat_tooltip(view, crossing, ui, beneath_boat);
    else if (view->picked != PICK_NOTHING && !frame->game->busy)
        draw_figure_tooltip(view, crossing, ui, has_numbers);
    if (crossing->broken_rule && !ui->is_disabled) draw_loss_label(view, crossing, ui);
    report_targets(view, ui);
    if (used != PICK_NOTHING) *action = action_for(view, crossing, used);
    if (landing) *action = (Message){MSG_SAIL, .sail = {landing}};
    return (used != PICK_NOTHING || landing) && !is_needless(view, frame, action);
}

bool crossing_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    const CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    static const Button to_landing[] = {{"go near", N_("Near"), true, .key = BIND_NEAR},
                                        {"go island", N_("Island"), true, .key = BIND_ISLAND},
                                        {"go far", N_("Far"), true, .key = BIND_FAR}};
    uint32_t choices[LANDING_COUNT], count = 0;
    for (uint32_t landing = LANDING_COUNT; landing-- > 0;)
        if (trip_exists(view->puzzle, crossing->boat, landing)) choices[count++] = landing;
    double width = (bar->width - GAP * (count - 1.0)) / count;
    bool pressed = false;
    for (uint32_t i = 0; i < count; i++) {
        Button spec = view->puzzle->island ? to_landing[choices[i]]
                                           : (Button){"go", N_("Go"), true, .key = BIND_GO};
        spec.dimmed = !frame->may_play || frame->game->status != STATUS_PLAYING;
        spec.label = _(spec.label);
        /* After a win, the same key may be used to ask for the next scene. */
        if (frame->game->status == STATUS_WON) spec.key = BIND_NONE;
        if (!button(ui, rect_cut_left(bar, width, GAP), spec)) continue;
        *action = (Message){MSG_SAIL, .sail = {choices[i] + 1}};
        pressed = true;
    }
    return pressed && !is_needless(view, frame, action);
}
