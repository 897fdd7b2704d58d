/* The part of ui.h that knows which widget has the keys. */
#include "client/window/ui/ui.h"
#include "common/math/hash.h"

#include <math.h>

/* How much a step aside counts against a step in the direction that was asked for. */
static const double SIDEWAYS_WEIGHT = 4;

uint64_t ui_id(const char *id) {
    return hash_bytes(bytes_of_text(id));
}

void ui_focus(Ui *ui, const char *id) {
    ui->focus = id ? ui_id(id) : 0;
}

bool ui_has_focus(const Ui *ui, const char *id) {
    return ui->focus == ui_id(id);
}

bool ui_focusable(Ui *ui, const char *id, Rect area) {
    if (ui->is_disabled) return false;
    TabStop stop = {ui_id(id), area};
    (void)LIST_PUSH(ui->tab_order, stop);
    ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    ui_report_area(ui, "controls", area);
    if (ui->focus == stop.id && ui->report) cJSON_AddStringToObject(ui->report, "focus", id);
    if (ui_is_hovered(ui, area)) ui->pointer_is_taken = true;
    return ui->focus == stop.id;
}

/* Looking to the right. Anything that is not wholly that way is infinitely far. */
static double distance_rightward(Rect from, Rect to) {
    double ahead = to.x - (from.x + from.width),
           aside = fmax(to.y - (from.y + from.height), from.y - (to.y + to.height));
    if (ahead < -1) return INFINITY;
    return ahead + SIDEWAYS_WEIGHT * fmax(aside + 1, 0) + fabs(to.y - from.y) / 100;
}

/* As it lies when the window is turned so that the arrow points right. */
static Rect rotate_for_arrow(SDL_Keycode arrow, Rect area) {
    if (arrow == SDLK_UP || arrow == SDLK_DOWN)
        area = (Rect){area.y, area.x, area.height, area.width};
    if (arrow == SDLK_UP || arrow == SDLK_LEFT) area.x = -area.x - area.width;
    return area;
}

static size_t nearest_towards(const Ui *ui, size_t at, SDL_Keycode arrow) {
    const TabStop *stops = ui->tab_order.items;
    size_t best = at;
    double least = INFINITY;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        double distance = distance_rightward(rotate_for_arrow(arrow, stops[at].area),
                                             rotate_for_arrow(arrow, stops[i].area));
        if (distance < least) least = distance, best = i;
    }
    return best;
}

void ui_move_focus(Ui *ui) {
    static const SDL_Keycode arrows[] = {SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN};
    size_t count = ui->tab_order.count, at = 0;
    if (count == 0) return;
    while (at < count && ui->tab_order.items[at].id != ui->focus) at++;
    size_t next = ui_has_shift(ui) ? (at + count - 1) % count : at == count ? 0 : (at + 1) % count;
    if (ui_key(ui, SDLK_TAB)) ui->focus = ui->tab_order.items[next].id;
    GamepadMode mode = ui_gamepad_mode(ui);
    if (mode == GAMEPAD_MODE_MOVE || (mode == GAMEPAD_MODE_SELECT && at == count)) return;
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (ui_key(ui, arrows[i]))
            ui->focus =
                ui->tab_order.items[at == count ? 0 : nearest_towards(ui, at, arrows[i])].id;
}

void ui_update_focus_ring(Ui *ui) {
    FocusRing *ringed = &ui->focus_ring;
    ringed->is_shown = ringed->is_in_a_list = false;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        Rect area = ui->tab_order.items[i].area;
        if (ui->tab_order.items[i].id == ui->focus)
            *ringed =
                (FocusRing){area.x + area.width / 2, area.y + area.height / 2, .is_shown = true};
    }
    for (size_t i = 0; ui->focus && i < ui->list_count; i++)
        ringed->is_in_a_list |= rect_contains(ui->lists[i], ringed->x, ringed->y);
}

bool ui_list_takes_page_keys(Ui *ui, Rect list) {
    if (!ui->is_disabled && ui->list_count < MAX_LISTS) ui->lists[ui->list_count++] = list;
    return !ui->focus_ring.is_in_a_list || rect_contains(list, ui->focus_ring.x, ui->focus_ring.y);
}
