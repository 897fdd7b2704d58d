/* The part of ui.h that draws, and tells the report what it drew. */
#include "client/window/ui/ui.h"

#include <math.h>

void ui_report_target(Ui *ui, const char *id, double x, double y) {
    if (!ui->report || ui->is_disabled || ui->is_hidden) return;
    int point[] = {(int)(x * ui->points_per_unit), (int)(y * ui->points_per_unit)};
    cJSON_AddItemToObject(cJSON_GetObjectItemCaseSensitive(ui->report, "targets"), id,
                          cJSON_CreateIntArray(point, 2));
}

static void report_in(Ui *ui, const char *list, cJSON *item) {
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(ui->report, list), item);
}

void ui_report_area(Ui *ui, const char *list, Rect area) {
    if (!ui->report || ui->is_disabled || ui->is_hidden) return;
    int sides[] = {(int)lround(area.x * ui->points_per_unit),
                   (int)lround(area.y * ui->points_per_unit),
                   (int)lround((area.x + area.width) * ui->points_per_unit),
                   (int)lround((area.y + area.height) * ui->points_per_unit)};
    report_in(ui, list, cJSON_CreateIntArray(sides, COUNT_OF(sides)));
}

static Rect in_pixels(const Ui *ui, Rect rect) {
    return (Rect){rect.x * ui->scale, rect.y * ui->scale, rect.width * ui->scale,
                  rect.height * ui->scale};
}

void ui_shape(Ui *ui, Shape2d shape) {
    if (ui->is_hidden) return;
    shape.box = in_pixels(ui, shape.box);
    shape.clip = in_pixels(ui, ui->clip);
    shape.is_beneath = ui->draws_beneath;
    shape.radius *= ui->scale;
    shape.softness *= ui->scale;
    shape.outline *= ui->scale;
    (void)LIST_PUSH(ui->canvas.shapes, shape);
}

void ui_box(Ui *ui, Rect box, uint32_t colour, double radius) {
    ui_shape(ui, (Shape2d){box, colour, .radius = radius});
}

static TextImage image_of(Ui *ui, const char *text, TextStyle style, double width) {
    TextPen pen = {(int)lround(style.size * ui->scale), style.bold, style.colour >> 8};
    return text_cache_get(&ui->text_cache, text,
                          (TextLayout){pen, (int)lround(width * ui->scale),
                                       style.lines ? style.lines : 1, style.centred});
}

Rect ui_measure(Ui *ui, const char *text, TextStyle style, double width) {
    TextImage image = image_of(ui, text, style, width);
    return (Rect){0, 0, image.width / ui->scale, image.height / ui->scale};
}

double ui_text_width(Ui *ui, Bytes text, TextStyle style) {
    TextPen pen = {(int)lround(style.size * ui->scale), .bold = style.bold};
    return fonts_line_width(ui->text_cache.fonts, pen, text) / ui->scale;
}

double ui_text(Ui *ui, Rect box, const char *text, TextStyle style) {
    TextImage image = image_of(ui, text, style, box.width);
    Rect drawn = {box.x, box.y, image.width / ui->scale, image.height / ui->scale};
    if (style.centred) drawn.x += (box.width - drawn.width) / 2;
    if (!image.texture || ui->is_hidden) return drawn.height;
    ui_shape(ui, (Shape2d){drawn, style.colour | 0xFFFFFF00, .texture = image.texture});
    if (ui->report) report_in(ui, "texts", cJSON_CreateString(text));
    if (ui->report && image.is_shortened) report_in(ui, "shortened", cJSON_CreateString(text));
    return drawn.height;
}

void ui_label(Ui *ui, Rect box, const char *text, TextStyle style) {
    box.y += (box.height - ui_measure(ui, text, style, box.width).height) / 2;
    ui_text(ui, box, text, style);
}
