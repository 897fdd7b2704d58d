#include "client/window/ui/layout_report.h"

#include "client/window/ui/contrast.h"

#include <math.h>

/* The ratio that WCAG 2 asks of ordinary text. */
static const double MIN_CONTRAST = 4.5;

static cJSON *member(const Ui *ui, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(ui->report, name);
}

static void add_to_list(Ui *ui, const char *name, cJSON *item) {
    cJSON *list = member(ui, name);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(ui->report, name), item);
}

static int in_points(const Ui *ui, double units) {
    return (int)lround(units * ui->points_per_unit);
}

static cJSON *sides_of(const Ui *ui, Rect area) {
    int sides[] = {in_points(ui, area.x), in_points(ui, area.y), in_points(ui, area.x + area.width),
                   in_points(ui, area.y + area.height)};
    return cJSON_CreateIntArray(sides, COUNT_OF(sides));
}

void layout_report_begin_pass(Ui *ui) {
    static const char *const lists[] = {"texts", "text_areas", "shortened", "faint",
                                        "cards", "controls",   "small",     "pictures"};
    cJSON_Delete(ui->report);
    ui->report = ui->reports ? cJSON_CreateObject() : NULL;
    if (!ui->report) return;
    int size[] = {in_points(ui, ui->width), in_points(ui, ui->height)};
    cJSON_AddItemToObject(ui->report, "size", cJSON_CreateIntArray(size, COUNT_OF(size)));
    cJSON_AddItemToObject(ui->report, "safe", sides_of(ui, ui->safe));
    cJSON_AddObjectToObject(ui->report, "targets");
    cJSON_AddObjectToObject(ui->report, "scrolled_away");
    for (size_t i = 0; i < COUNT_OF(lists); i++) cJSON_AddArrayToObject(ui->report, lists[i]);
}

static bool is_reported(const Ui *ui) {
    return ui->report && !ui->is_disabled && !ui->is_hidden;
}

/* A target that is out of sight is given as the middle of its scrolling area, and how far below
 * that it lies. */
void ui_report_target(Ui *ui, const char *id, double x, double y) {
    if (!is_reported(ui)) return;
    Rect view = ui->clip;
    if (ui->scrolling && (y < view.y + 2 || y > view.y + view.height - 2)) {
        double middle = view.y + view.height / 2;
        int way[] = {in_points(ui, view.x + view.width / 2), in_points(ui, middle),
                     in_points(ui, y - middle)};
        cJSON_AddItemToObject(member(ui, "scrolled_away"), id, cJSON_CreateIntArray(way, 3));
        return;
    }
    int point[] = {(int)(x * ui->points_per_unit), (int)(y * ui->points_per_unit)};
    cJSON_AddItemToObject(member(ui, "targets"), id, cJSON_CreateIntArray(point, 2));
}

/* Scrolling can bring back only what is hidden above or below, so the sides are left as they are.
 */
static Rect visible_part(const Ui *ui, Rect area) {
    if (ui->clip.width <= 0) return area;
    Rect part = rect_intersection(area, ui->clip);
    return ui->scrolling && ui->clip.width == ui->scrolling->width
               ? (Rect){area.x, part.y, area.width, part.height}
               : part;
}

void ui_report_area(Ui *ui, const char *list, Rect area) {
    area = visible_part(ui, area);
    if (is_reported(ui) && area.height > 0) add_to_list(ui, list, sides_of(ui, area));
}

void ui_report_control(Ui *ui, const char *id, Rect area) {
    ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    ui_report_area(ui, "controls", area);
    if (is_reported(ui) && in_points(ui, fmin(area.width, area.height)) < CONTROL_HEIGHT)
        add_to_list(ui, "small", cJSON_CreateString(id));
}

void ui_report_text(Ui *ui, const char *text, Rect area, uint32_t colour, bool is_shortened) {
    if (!ui->report) return;
    add_to_list(ui, "texts", cJSON_CreateString(text));
    if (is_shortened) add_to_list(ui, "shortened", cJSON_CreateString(text));
    area = visible_part(ui, area);
    if (!is_reported(ui) || area.height <= 0) return;
    Rect pixels = {area.x * ui->scale, area.y * ui->scale, area.width * ui->scale,
                   area.height * ui->scale};
    if (least_contrast(&ui->canvas, pixels, ui->draws_beneath, colour) < MIN_CONTRAST)
        add_to_list(ui, "faint", cJSON_CreateString(text));
    /* Labels in the scene move with it, and go under the cards. */
    if (ui->section == SECTION_SCENE || ui->draws_beneath || ui->is_floating) return;
    cJSON *entry = sides_of(ui, area);
    cJSON_AddItemToArray(entry, cJSON_CreateString(text));
    add_to_list(ui, "text_areas", entry);
}
