/* What is written on and beside each figure: its badge, its name, and its weight or pace. */
#include "client/window/views/crossing/view_state.h"

#include "common/kinds/crossing/text_phrases.h"

#include <stdio.h>
#include <string.h>

enum { ICON = 9, ICON_GAP = 3, SMALLEST_BADGE = 13, LARGEST_BADGE = 22, ROOMY = 46 };

typedef enum { ICON_NONE, ICON_WEIGHT, ICON_CLOCK } Icon;

typedef struct {
    Icon icon;
    char text[MAX_LABEL + 1];
    double width;
} Piece;

typedef struct {
    Piece pieces[3];
    size_t count;
    Style style;
    double width, gap;
} Plate;

static void add_piece(Plate *plate, Ui *ui, Icon icon, const char *text) {
    Piece *piece = &plate->pieces[plate->count++];
    *piece = (Piece){icon, .width = ui_measure(ui, text, plate->style, 0).width +
                                    (icon ? ICON + ICON_GAP : 0)};
    snprintf(piece->text, sizeof piece->text, "%s", text);
    plate->width += piece->width + plate->gap;
}

/* `name` may be NULL. */
static Plate plate_of(const Puzzle *puzzle, const Role *role, Ui *ui, double room, const char *name,
                      bool with_measures) {
    Plate plate = {.style = {room < ROOMY ? 10 : 12, WHITE, .bold = true},
                   .gap = room < ROOMY ? 2 : 6};
    plate.width = plate.gap;
    if (name) add_piece(&plate, ui, ICON_NONE, name);
    char number[16];
    snprintf(number, sizeof number, "%u", role->weight);
    if (with_measures && puzzle->max_weight > 0) add_piece(&plate, ui, ICON_WEIGHT, number);
    snprintf(number, sizeof number, "%u", role->pace);
    if (with_measures && puzzle_has_paces(puzzle)) add_piece(&plate, ui, ICON_CLOCK, number);
    return plate;
}

static const Role *longest_named(const Puzzle *puzzle) {
    const Role *longest = puzzle->roles;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (strlen(role->looks.label) >= strlen(longest->looks.label)) longest = role;
    return longest;
}

/* The fullest that fits. Short of room, a name matters more than a number only if rules use it. */
static Plate plate_within(const River *river, uint32_t figure, Ui *ui, double room, bool is_named) {
    const Puzzle *puzzle = river->puzzle;
    const Role *role = river_role_of(river, figure);
    const char *mark = river->marks.of[role - puzzle->roles];
    bool has_measures = puzzle->max_weight > 0 || puzzle_has_paces(puzzle);
    if (is_named && has_measures && puzzle->rule_count == 0) {
        const Role *longest = longest_named(puzzle);
        is_named =
            plate_of(puzzle, longest, ui, room, role_label(longest).text, true).width <= room;
    }
    if (!is_named) return plate_of(puzzle, role, ui, room, NULL, true);
    Plate plate = plate_of(puzzle, role, ui, room, role_label(role).text, true);
    /* One who speaks for the rest may overlap their room. */
    bool speaks = role->count > 1 && !has_measures && !role_has_a_double(puzzle, role);
    if (plate.width <= (speaks ? 2 * room : room)) return plate;
    /* A mark adds nothing, if its looks already say who it is. */
    if (role_is_recognisable(puzzle, role)) return plate_of(puzzle, role, ui, room, NULL, true);
    plate = plate_of(puzzle, role, ui, room, mark, true);
    return plate.width <= room ? plate : plate_of(puzzle, role, ui, room, mark, false);
}

static void draw_icon(Ui *ui, Icon icon, double x, double y) {
    if (icon == ICON_WEIGHT) {
        ui_shape(ui, (Shape2d){{x + 2, y - 1, 5, 5}, GOLD, .radius = 2.5, .outline = 1.2});
        ui_box(ui, (Rect){x, y + 2.5, ICON, 6.5}, GOLD, 2);
        return;
    }
    ui_box(ui, (Rect){x - 0.5, y - 0.5, ICON + 1, ICON + 1}, GOLD, 5);
    ui_box(ui, (Rect){x + 4, y + 1, 1.2, 4}, INK, 0);
    ui_box(ui, (Rect){x + 4, y + 4, 3.5, 1.2}, INK, 0);
}

static void draw_plate(Ui *ui, const Plate *plate, Rect frame) {
    ui_box(ui, frame, NIGHT & 0xFFFFFFC8, fmin(plate->gap + 2, frame.height / 2));
    rect_cut_left(&frame, plate->gap, 0);
    for (size_t i = 0; i < plate->count; i++) {
        const Piece *piece = &plate->pieces[i];
        Rect box = rect_cut_left(&frame, piece->width, plate->gap);
        if (piece->icon)
            draw_icon(ui, piece->icon, rect_cut_left(&box, ICON, ICON_GAP).x,
                      box.y + (box.height - ICON) / 2);
        box.width += GAP;
        ui_label(ui, box, piece->text, plate->style);
    }
}

static void draw_badge(const River *river, Ui *ui, uint32_t figure) {
    const Looks *looks = &river_role_of(river, figure)->looks;
    double size = fmin(round(river_figure_area(river, ui, figure).width * 0.36), LARGEST_BADGE);
    size = fmax(size, SMALLEST_BADGE);
    Style style = {round(size * 0.68), INK, true, true, 1};
    double width = fmax(size, ui_measure(ui, looks->badge, style, 0).width + 4);
    vec3s breast = glms_vec3_scale(v3(-0.36, 0.36, -0.45), (float)river_size_of(river, figure));
    vec2s at = river_on_screen(river, ui, glms_vec3_add(river->motions.figures[figure].at, breast));
    Rect disc = {round(at.x - width / 2), round(at.y - size / 2), width, size};
    ui_box(ui, rect_grown(disc, 1.5), INK, size / 2 + 1.5);
    ui_box(ui, disc, WHITE, size / 2);
    ui_label(ui, rect_grown(disc, 4), looks->badge, style);
}

/* Of figures that nobody else resembles, the first in each place speaks for the rest. */
static bool is_named(const River *river, const Crossing *crossing, uint32_t figure) {
    const Role *role = river_role_of(river, figure);
    if (!river->layout.has_names) return false;
    if (role_has_a_double(river->puzzle, role)) return true;
    for (uint32_t other = figure; other-- > 0 && river_role_of(river, other) == role;)
        if (crossing->places[other] == crossing->places[figure] ||
            (crossing->places[other] >= ABOARD && crossing->places[figure] >= ABOARD))
            return false;
    return true;
}

static void place_plate(const River *river, const Crossing *crossing, Ui *ui, uint32_t figure) {
    const Layout *layout = &river->layout;
    uint32_t place = crossing->places[figure];
    Rect area = river_figure_area(river, ui, figure);
    vec3s at = river->motions.figures[figure].at;
    double room =
        river_on_screen(river, ui, moved(at, layout_spacing(layout, place, figure), 0, 0)).x -
        river_on_screen(river, ui, at).x - 2;
    Plate plate = plate_within(river, figure, ui, room, is_named(river, crossing, figure));
    if (plate.count == 0) return;
    double height = room < ROOMY ? PLATE_HEIGHT - 5 : PLATE_HEIGHT;
    bool is_afloat = place >= ABOARD && !layout->is_bridge;
    /* In a crowd it lies over the feet, since there are faces above and below. */
    double y = layout->is_crowd ? area.y + area.height - height * 0.3
               : layout_is_behind(layout, place, figure)
                   ? area.y - height - 5
                   : area.y + area.height * (is_afloat ? 1.2 : 1) + 2;
    draw_plate(
        ui, &plate,
        (Rect){round(area.x + (area.width - plate.width) / 2), round(y), plate.width, height});
}

void river_draw_plates(const River *river, const ViewMoment *moment, Ui *ui) {
    const Crossing *crossing = moment->game->state;
    /* They would be left hanging as the figures jump for joy. */
    if (moment->game->status == STATUS_WON) return;
    ui->draws_beneath = true;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++)
        if (river_role_of(river, figure)->looks.badge[0]) draw_badge(river, ui, figure);
    for (uint32_t figure = 0; river->layout.has_plates && figure < river->puzzle->figure_count;
         figure++)
        place_plate(river, crossing, ui, figure);
    ui->draws_beneath = false;
}
