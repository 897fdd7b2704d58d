#include "client/window/ui/paint.h"

#include "client/window/ui/focus.h"
#include "client/window/ui/layout_report.h"

#include <math.h>
#include <string.h>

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

static TextImage image_of(Ui *ui, const char *text, size_t message_at, TextStyle style,
                          double width) {
    TextPen pen = {(int)lround(style.size * ui->scale), style.bold, .colour = style.colour >> 8};
    if (message_at < strlen(text)) {
        pen.direction = fonts_message_direction(bytes_of_text(text + message_at));
        pen.message_at = message_at;
    }
    return text_cache_get(&ui->text_cache, text,
                          (TextLayout){pen, (int)lround(width * ui->scale),
                                       style.lines ? style.lines : 1, style.centred});
}

Rect ui_measure_message(Ui *ui, const char *text, size_t message_at, TextStyle style,
                        double width) {
    TextImage image = image_of(ui, text, message_at, style, width);
    return (Rect){0, 0, image.width / ui->scale, image.height / ui->scale};
}

Rect ui_measure(Ui *ui, const char *text, TextStyle style, double width) {
    return ui_measure_message(ui, text, SIZE_MAX, style, width);
}

double ui_text_width(Ui *ui, Bytes text, TextStyle style) {
    TextPen pen = {(int)lround(style.size * ui->scale), .bold = style.bold};
    return fonts_line_width(ui->text_cache.fonts, pen, text) / ui->scale;
}

double ui_message(Ui *ui, Rect box, const char *text, size_t message_at, TextStyle style) {
    TextImage image = image_of(ui, text, message_at, style, box.width);
    Rect drawn = {box.x, box.y, image.width / ui->scale, image.height / ui->scale};
    if (style.centred) drawn.x += (box.width - drawn.width) / 2;
    if (!image.texture || ui->is_hidden) return drawn.height;
    ui_report_text(ui, text, drawn, style.colour, image.is_shortened);
    ui_shape(ui, (Shape2d){drawn, style.colour | 0xFFFFFF00, .texture = image.texture});
    /* What is written in the scene only repeats what its controls and its description say. */
    if (ui->section != SECTION_SCENE)
        ui_describe(
            ui, (Widget){style.is_heading ? WIDGET_HEADING : WIDGET_TEXT, drawn, .label = text});
    return drawn.height;
}

double ui_text(Ui *ui, Rect box, const char *text, TextStyle style) {
    return ui_message(ui, box, text, SIZE_MAX, style);
}

void ui_label(Ui *ui, Rect box, const char *text, TextStyle style) {
    box.y += (box.height - ui_measure(ui, text, style, box.width).height) / 2;
    ui_text(ui, box, text, style);
}
