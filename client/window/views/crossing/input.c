#include "client/window/ui/widgets.h"
#include "client/window/views/crossing/river.h"
#include "client/window/views/parts/tags.h"

#include <stdio.h>

enum { NUMBER_KEYS = 10, CAP_SIZE = 18 };

static vec2s on_screen(const River *river, const Ui *ui, vec3s point) {
    vec2s at;
    point_on_screen(&river->camera, ui, point, &at);
    return at;
}

static Rect between(const River *river, const Ui *ui, vec3s top_left, vec3s bottom_right) {
    vec2s first = on_screen(river, ui, top_left), last = on_screen(river, ui, bottom_right);
    return (Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

static Rect figure_area(const River *river, const Ui *ui, uint32_t figure) {
    vec3s at = river->motions.figures[figure].at;
    double size = river_size_of(river, figure);
    Rect area = between(river, ui, moved(at, 0, 1.55 * size, 0), moved(at, 0, 0, -0.4 * size));
    vec2s middle = on_screen(river, ui, moved(at, 0, FIGURE_MIDDLE * size, 0));
    double half =
        on_screen(river, ui, moved(at, 0.64 * size, FIGURE_MIDDLE * size, 0)).x - middle.x;
    /* The side of the boat hides a passenger's feet, and a click there is meant for the boat. */
    if (at.y < BANK_HEIGHT / 1.5) area.height *= 0.8;
    return (Rect){middle.x - half, area.y, 2 * half, area.height};
}

static Rect boat_area(const River *river, const Ui *ui) {
    vec3s at = river->motions.boat.at, hull = river->layout.hull;
    Rect side = between(river, ui, moved(at, -hull.x, hull.y, 0), moved(at, hull.x, hull.y, 0));
    Rect deep = between(river, ui, moved(at, 0, hull.y, hull.z), moved(at, 0, -0.2, -hull.z));
    return (Rect){side.x, deep.y, side.width, deep.height};
}

/* Where areas overlap, the pointer is on the figure whose middle is closest. */
static int under_pointer(const River *river, const Ui *ui) {
    if (ui->pointer_is_taken) return PICK_NOTHING;
    int best = ui_points_at(ui, boat_area(river, ui)) ? PICK_BOAT : PICK_NOTHING;
    double least = INFINITY;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        Rect area = figure_area(river, ui, figure);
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
        from = figure_area(river, ui, (uint32_t)river->chosen).x + river->chosen * 1e-3;
    int best = river->chosen;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        double gap = direction * (figure_area(river, ui, figure).x + figure * 1e-3 - from);
        if (gap <= 0) gap += 4 * ui->width;
        if (gap >= least) continue;
        least = gap;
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
    for (int direction = -1; direction <= 1; direction += 2) {
        if (ui->is_typing || !ui_key(ui, direction < 0 ? SDLK_LEFT : SDLK_RIGHT)) continue;
        river->chosen = neighbour(river, ui, direction);
        ui_focus(ui, NULL);
    }
    if (river->chosen != PICK_NOTHING && ui_shortcut(ui, SDLK_SPACE)) return river->chosen;
    if (ui->event.type != SDL_KEYDOWN) return PICK_NOTHING;
    /* By position, since some layouts have their digits behind Shift. */
    SDL_Keysym key = ui->event.key.keysym;
    int number = (int)key.scancode -
                 (key.scancode >= SDL_SCANCODE_KP_1 ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1);
    bool names_one =
        number >= 0 && number < NUMBER_KEYS && number < (int)river->puzzle->figure_count;
    if (!names_one || !ui_shortcut(ui, key.sym)) return PICK_NOTHING;
    river->chosen = number;
    return number;
}

/* Beneath the feet, unless that is where the faces of the row in front are. */
static Rect number_cap(const River *river, const Crossing *crossing, const Ui *ui,
                       uint32_t figure) {
    Rect area = figure_area(river, ui, figure);
    bool goes_above = layout_is_behind(&river->layout, crossing->places[figure], figure);
    return (Rect){area.x + (area.width - CAP_SIZE) / 2,
                  goes_above ? area.y - CAP_SIZE - 6 : area.y + area.height + 2, CAP_SIZE,
                  CAP_SIZE};
}

static void draw_tag(const River *river, const Crossing *crossing, Ui *ui, bool with_numbers) {
    char text[MAX_LABEL + 64];
    if (river->picked == PICK_BOAT) {
        Rect area = boat_area(river, ui);
        if (crossing_is_docked(crossing))
            bubble(ui, area.x + area.width / 2, area.y + area.height + 30, "Sail across", NIGHT,
                   TEXT_SMALL);
        return;
    }
    uint32_t figure = (uint32_t)river->picked, place = crossing->places[figure];
    const char *deed = place >= ABOARD           ? "step ashore"
                       : place == crossing->boat ? "board"
                                                 : "the boat is not here";
    snprintf(text, sizeof text, "%s · %s", river_role_of(river, figure)->looks.label, deed);
    Rect area = figure_area(river, ui, figure);
    double bottom = area.y - 12;
    for (uint32_t i = 0; with_numbers && i < river->puzzle->figure_count && i < NUMBER_KEYS; i++)
        if (crossing->places[i] == place)
            bottom = fmin(bottom, number_cap(river, crossing, ui, i).y - 4);
    bubble(ui, area.x + area.width / 2, bottom, text, NIGHT, TEXT_SMALL);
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
        Rect area = figure_area(river, ui, figure);
        left = fmin(left, area.x);
        right = fmax(right, area.x + area.width);
        top = fmin(top, area.y);
    }
    bool by_numbers = river->puzzle->rules[crossing->broken_rule - 1].by_numbers;
    if (left < right)
        bubble(ui, (left + right) / 2, top - 18, by_numbers ? "Outnumbered!" : "Left unguarded!",
               BAD, TEXT_BODY);
}

static void report_targets(const River *river, Ui *ui) {
    for (uint32_t figure = 0; ui->reports && figure < river->puzzle->figure_count; figure++) {
        char id[24];
        snprintf(id, sizeof id, "figure %u", figure);
        Rect area = figure_area(river, ui, figure);
        ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    }
    Rect boat = boat_area(river, ui);
    ui_report_target(ui, "boat", boat.x + boat.width / 2, boat.y + boat.height * 0.8);
}

bool river_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    River *river = self;
    const Crossing *crossing = moment->game->state;
    int pointed = under_pointer(river, ui), used = pick_by_key(river, ui);
    if (pointed != PICK_NOTHING && ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}))
        used = pointed;

    bool invites = moment->may_play && moment->game->status == STATUS_PLAYING && !ui->is_inert;
    bool uses_keys = !ui->pointer_moved_last && river->chosen != PICK_NOTHING && !ui->is_typing;
    river->picked = !invites ? PICK_NOTHING : uses_keys ? river->chosen : pointed;
    if (invites && pointed != PICK_NOTHING) ui->pointer_is_on_target = true;
    if (invites && uses_keys) draw_numbers(river, crossing, ui);
    if (river->picked != PICK_NOTHING && !moment->game->busy)
        draw_tag(river, crossing, ui, uses_keys);
    if (crossing->broken_rule && !ui->is_inert) mark_the_loss(river, crossing, ui);
    report_targets(river, ui);
    if (used != PICK_NOTHING) *action = action_for(river, crossing, used);
    return used != PICK_NOTHING;
}

bool river_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    const River *river = self;
    const Crossing *crossing = moment->game->state;
    static const Button to_landing[] = {{"go near", "Near", true, .key = SDLK_n},
                                        {"go island", "Island", true, .key = SDLK_i},
                                        {"go far", "Far", true, .key = SDLK_f}};
    uint32_t choices[LANDING_COUNT], count = 0;
    for (uint32_t landing = LANDING_COUNT; landing-- > 0;)
        if (trip_exists(river->puzzle, crossing->boat, landing)) choices[count++] = landing;
    double width = (bar->width - GAP * (count - 1.0)) / count;
    bool pressed = false;
    for (uint32_t i = 0; i < count; i++) {
        Button spec =
            count > 1 ? to_landing[choices[i]] : (Button){"go", "Go", true, .key = SDLK_g};
        spec.dimmed = !moment->may_play || moment->game->status != STATUS_PLAYING;
        if (!button(ui, rect_cut_left(bar, width, GAP), spec)) continue;
        *action = (Message){MSG_SAIL, .sail = {choices[i] + 1}};
        pressed = true;
    }
    return pressed;
}
