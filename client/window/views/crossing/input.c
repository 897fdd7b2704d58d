#include "client/window/ui/widgets.h"
#include "client/window/views/crossing/view_state.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { NUMBER_KEYS = 10, CAP_SIZE = 18 };

/* Where areas overlap, the pointer is on the figure whose middle is closest. */
static int under_pointer(const River *river, const Ui *ui) {
    if (ui->pointer_is_taken) return PICK_NOTHING;
    bool is_on_boat = ui_points_at(ui, river_boat_area(river, ui)) ||
                      ui_points_at(ui, river_torch_area(river, ui));
    int best = is_on_boat ? PICK_BOAT : PICK_NOTHING;
    double least = INFINITY;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        Rect area = river_figure_area(river, ui, figure);
        double distance = hypot(area.x + area.width / 2 - ui->pointer_x,
                                area.y + area.height / 2 - ui->pointer_y);
        if (!ui_points_at(ui, area) || distance >= least) continue;
        least = distance;
        best = (int)figure;
    }
    return best;
}

/* The figure that is next to the left or the right on the screen, going round at the ends. */
static int neighbour(const River *river, const Ui *ui, double direction) {
    double from = direction > 0 ? -1 : ui->width + 1, least = INFINITY;
    if (river->chosen != PICK_NOTHING)
        from = river_figure_area(river, ui, (uint32_t)river->chosen).x + river->chosen * 1e-3;
    int best = river->chosen;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        double gap = direction * (river_figure_area(river, ui, figure).x + figure * 1e-3 - from);
        if (gap <= 0) gap += 4 * ui->width;
        if (gap >= least) continue;
        least = gap;
        best = (int)figure;
    }
    return best;
}

/* The nearest in a row further up or down the screen, if there is one. */
static int next_in_depth(const River *river, const Ui *ui, double direction) {
    if (river->chosen == PICK_NOTHING) return 0;
    const Glide *figures = river->motions.figures;
    Rect from = river_figure_area(river, ui, (uint32_t)river->chosen);
    int best = river->chosen;
    double least = INFINITY;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        Rect area = river_figure_area(river, ui, figure);
        double distance = hypot(area.x - from.x, area.y - from.y);
        if (direction * (figures[river->chosen].at.z - figures[figure].at.z) < 0.5 ||
            distance >= least)
            continue;
        least = distance;
        best = (int)figure;
    }
    return best;
}

static Message action_for(const River *river, const Crossing *crossing, int pick) {
    if (pick == PICK_BOAT) return (Message){.type = MSG_SAIL};
    uint32_t figure = (uint32_t)pick, role = puzzle_role_of(river->puzzle, figure);
    return crossing->places[figure] >= ABOARD ? (Message){MSG_LAND, .land = {role, figure + 1}}
                                              : (Message){MSG_BOARD, .board = {role, figure + 1}};
}

static int pick_by_key(River *river, Ui *ui) {
    for (int direction = -1; direction <= 1 && !ui->is_typing; direction += 2) {
        if (ui_key(ui, direction < 0 ? SDLK_LEFT : SDLK_RIGHT))
            river->chosen = neighbour(river, ui, direction);
        else if (ui_key(ui, direction < 0 ? SDLK_UP : SDLK_DOWN))
            river->chosen = next_in_depth(river, ui, direction);
        else
            continue;
        ui_focus(ui, NULL);
    }
    if (river->chosen != PICK_NOTHING && ui_command(ui, BIND_ACT)) return river->chosen;
    int number = ui_digit(ui, river->puzzle->figure_count, 1);
    if (number < 0) return PICK_NOTHING;
    river->chosen = number;
    return number;
}

/* Beneath the feet, unless that is where the faces of the row in front are. */
static Rect number_cap(const River *river, const Crossing *crossing, const Ui *ui,
                       uint32_t figure) {
    Rect area = river_figure_area(river, ui, figure);
    bool goes_above = layout_is_behind(&river->layout, crossing->places[figure], figure);
    double plate = river->layout.has_plates && !river->layout.is_crowd ? PLATE_HEIGHT + 2 : 0;
    return (Rect){area.x + (area.width - CAP_SIZE) / 2,
                  goes_above ? area.y - CAP_SIZE - 6 - plate : area.y + area.height + 2 + plate,
                  CAP_SIZE, CAP_SIZE};
}

static void draw_boat_tag(const River *river, const Crossing *crossing, Ui *ui, double top) {
    if (!crossing_is_docked(crossing)) return;
    Rect area = river_boat_area(river, ui);
    const Puzzle *puzzle = river->puzzle;
    const char *text = puzzle->island && (puzzle->direct || crossing->boat == LANDING_ISLAND)
                           ? _("Choose a landing")
                       : river->layout.is_bridge ? _("Walk across")
                                                 : _("Sail across");
    bubble(ui, area.x + area.width / 2, top + 30, text, NIGHT, TEXT_SMALL);
}

static void describe_figure(const River *river, const Crossing *crossing, uint32_t figure,
                            Buffer *text) {
    const Role *role = river_role_of(river, figure);
    uint32_t place = crossing->places[figure];
    bool walks = river->layout.is_bridge;
    buffer_append_text(text, role_label(role).text);
    if (river->puzzle->max_weight > 0) buffer_printf(text, _(", weighs %u"), role->weight);
    if (puzzle_has_paces(river->puzzle)) buffer_printf(text, _(", takes %u"), role->pace);
    if (!role->rows)
        buffer_append_text(text, walks ? _(", cannot carry the torch") : _(", cannot row"));
    if (place >= ABOARD)
        buffer_append_text(text, walks ? _(" · step off") : _(" · step ashore"));
    else if (place == crossing->boat)
        buffer_append_text(text, walks ? _(" · step onto the bridge") : _(" · board"));
    else
        buffer_printf(text, _(" · %s is not here"), carrier_words(river->puzzle));
}

static void draw_tag(const River *river, const Crossing *crossing, Ui *ui, bool with_numbers) {
    uint32_t figure = (uint32_t)river->picked, place = crossing->places[figure];
    Rect area = river_figure_area(river, ui, figure);
    double bottom = area.y - 12;
    for (uint32_t i = 0; with_numbers && i < river->puzzle->figure_count && i < NUMBER_KEYS; i++)
        if (crossing->places[i] == place)
            bottom = fmin(bottom, number_cap(river, crossing, ui, i).y - 4);
    Buffer text = {0};
    describe_figure(river, crossing, figure, &text);
    bubble(ui, area.x + area.width / 2, bottom, buffer_text(&text), NIGHT, TEXT_SMALL);
    buffer_free(&text);
}

static void draw_numbers(const River *river, const Crossing *crossing, Ui *ui) {
    for (uint32_t figure = 0; figure < river->puzzle->figure_count && figure < NUMBER_KEYS;
         figure++) {
        Rect cap = number_cap(river, crossing, ui, figure);
        char digit[] = {(char)('0' + (figure + 1) % 10), 0};
        ui_box(ui, cap, PAPER, 5);
        ui_label(ui, cap, digit, (Style){11, INK, true, true, 1});
        ui_report_target(ui, digit, cap.x + cap.width / 2, cap.y + cap.height / 2);
    }
}

static void mark_the_loss(const River *river, const Crossing *crossing, Ui *ui) {
    double left = INFINITY, right = -INFINITY, top = INFINITY;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        if (!crossing_counts_with(crossing, figure, crossing->broken_at)) continue;
        Rect area = river_figure_area(river, ui, figure);
        left = fmin(left, area.x);
        right = fmax(right, area.x + area.width);
        top = fmin(top, area.y);
    }
    const Rule *rule = &river->puzzle->rules[crossing->broken_rule - 1];
    const char *cry = rule->by_numbers ? _("Outnumbered!")
                      : rule->guards   ? _("Left unguarded!")
                                       : _("Left together!");
    if (river->layout.has_plates && !river->layout.is_crowd) top -= PLATE_HEIGHT - 6;
    if (left < right) bubble(ui, (left + right) / 2, top - 18, cry, BAD, TEXT_BODY);
}

static void report_targets(const River *river, Ui *ui) {
    for (uint32_t figure = 0; ui->reports && figure < river->puzzle->figure_count; figure++) {
        char id[24];
        snprintf(id, sizeof id, "figure %u", figure);
        Rect area = river_figure_area(river, ui, figure);
        ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    }
    Rect boat = river_boat_area(river, ui);
    ui_report_target(ui, "boat", boat.x + boat.width / 2, boat.y + boat.height * 0.88);
}

bool river_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    River *river = self;
    const Crossing *crossing = moment->game->state;
    bool invites = moment->may_play && moment->game->status == STATUS_PLAYING && !ui->is_inert;
    river_draw_plates(river, moment, ui);
    double beneath_boat = river_draw_gauge(river, moment, ui);
    uint32_t landing = invites ? river_offer_landings(river, moment, ui) : 0;
    if (invites) river_draw_guide(river, moment, ui);
    int pointed = under_pointer(river, ui), used = pick_by_key(river, ui);
    if (pointed != PICK_NOTHING && ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        used = pointed;

    bool uses_keys = !ui->pointer_moved_last && river->chosen != PICK_NOTHING && !ui->is_typing;
    river->picked = !invites ? PICK_NOTHING : uses_keys ? river->chosen : pointed;
    if (invites && pointed != PICK_NOTHING) ui->pointer_is_on_target = true;
    /* In a crowd, numbers for ten of them would only hide the rest. */
    bool has_numbers = invites && uses_keys && !river->layout.is_crowd;
    if (has_numbers) draw_numbers(river, crossing, ui);
    if (river->picked == PICK_BOAT && !moment->game->busy)
        draw_boat_tag(river, crossing, ui, beneath_boat);
    else if (river->picked != PICK_NOTHING && !moment->game->busy)
        draw_tag(river, crossing, ui, has_numbers);
    if (crossing->broken_rule && !ui->is_inert) mark_the_loss(river, crossing, ui);
    report_targets(river, ui);
    if (used != PICK_NOTHING) *action = action_for(river, crossing, used);
    if (landing) *action = (Message){MSG_SAIL, .sail = {landing}};
    return used != PICK_NOTHING || landing;
}

bool river_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    const River *river = self;
    const Crossing *crossing = moment->game->state;
    static const Button to_landing[] = {{"go near", N_("Near"), true, .key = BIND_NEAR},
                                        {"go island", N_("Island"), true, .key = BIND_ISLAND},
                                        {"go far", N_("Far"), true, .key = BIND_FAR}};
    uint32_t choices[LANDING_COUNT], count = 0;
    for (uint32_t landing = LANDING_COUNT; landing-- > 0;)
        if (trip_exists(river->puzzle, crossing->boat, landing)) choices[count++] = landing;
    double width = (bar->width - GAP * (count - 1.0)) / count;
    bool pressed = false;
    for (uint32_t i = 0; i < count; i++) {
        Button spec = river->puzzle->island ? to_landing[choices[i]]
                                            : (Button){"go", N_("Go"), true, .key = BIND_GO};
        spec.dimmed = !moment->may_play || moment->game->status != STATUS_PLAYING;
        spec.label = _(spec.label);
        /* Once it is won, the same key may ask for the next scene. */
        if (moment->game->status == STATUS_WON) spec.key = BIND_NONE;
        if (!button(ui, rect_cut_left(bar, width, GAP), spec)) continue;
        *action = (Message){MSG_SAIL, .sail = {choices[i] + 1}};
        pressed = true;
    }
    return pressed;
}
