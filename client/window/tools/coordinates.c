#include "client/window/tools/tools.h"

#include <stdio.h>

/* In cells of the grid. */
enum { REACH = 12, NUMBERED_EVERY = 2, CELLS_TO_THE_EYE = 26 };

/* 1, 2 or 5 times a power of ten. */
static double cell_size(const Camera *camera) {
    double least = fmax(viewing_distance(camera) / CELLS_TO_THE_EYE, 1);
    double power = pow(10, floor(log10(least))), digit = least / power;
    return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

static void draw_axes(WorldOverlay *overlay, double cell) {
    static const struct {
        const char *name;
        uint32_t colour;
        double cells; /* Y is short and comes last, as it often lies over Z in the picture */
        int index;
    } axes[] = {{"X", 0xE5402E, 3, 0}, {"Z", 0x2F78F0, 3, 2}, {"Y", 0xF5D23A, 1.5, 1}};
    for (int i = 0; i < 3; i++) {
        vec3s tip = v3_splat(0);
        tip.raw[axes[i].index] = (float)(axes[i].cells * cell);
        draw_list_arrow(&overlay->app->host.draw_list, v3_splat(0), tip,
                        (LineStyle){rgb(axes[i].colour), 3, .on_top = true});
        world_label_add(&overlay->tags, &overlay->app->ui, tip, axes[i].name, axes[i].colour);
    }
}

/* Plain, small and beneath the cards, since there are many. */
static void number(WorldOverlay *overlay, vec3s point, char axis, double metres) {
    Ui *ui = &overlay->app->ui;
    vec2s at;
    if (!world_to_screen(&overlay->tags.camera, ui, point, &at) ||
        !rect_contains((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return;
    char text[32];
    snprintf(text, sizeof text, "%c %g", axis, metres);
    TextStyle style = {11, WHITE, .centred = true};
    double width = ui_measure(ui, text, style, 0).width + 8;
    Rect box = {round(at.x - width / 2), roundf(at.y + 2), width, 15};
    for (size_t i = 0; i < overlay->tags.count; i++)
        if (rects_overlap(box, overlay->tags.taken[i])) return;
    ui->draws_beneath = true;
    ui_box(ui, box, COLOUR_DARK & 0xFFFFFF90, 4);
    ui_label(ui, box, text, style);
    ui->draws_beneath = false;
}

/* It lies around what the camera shows, and is numbered along its lines nearest to the axes. */
static void draw_grid(WorldOverlay *overlay, double cell) {
    DrawList *draw_list = &overlay->app->host.draw_list;
    double x = round(draw_list->camera.target.x / cell),
           z = round(draw_list->camera.target.z / cell);
    double beside_x = clamp(0, x - REACH / 2.0, x + REACH / 2.0) * cell,
           beside_z = clamp(0, z - REACH / 2.0, z + REACH / 2.0) * cell;
    for (int i = -REACH; i <= REACH; i++) {
        double across = (x + i) * cell, along = (z + i) * cell;
        LineStyle faint = {rgb(WHITE >> 8), 1.3, .transparency = 0.5, .on_top = true};
        draw_list_line(draw_list, v3(across, 0, (z - REACH) * cell),
                       v3(across, 0, (z + REACH) * cell), faint);
        draw_list_line(draw_list, v3((x - REACH) * cell, 0, along),
                       v3((x + REACH) * cell, 0, along), faint);
        if (across != 0 && fmod(x + i, NUMBERED_EVERY) == 0)
            number(overlay, v3(across, 0, beside_z), 'x', across);
        if (along != 0 && fmod(z + i, NUMBERED_EVERY) == 0)
            number(overlay, v3(beside_x, 0, along), 'z', along);
    }
}

/* As a scene file has it. Adding zero turns a negative zero into a plain one. */
static void write_point(vec3s point, char *text, size_t capacity) {
    snprintf(text, capacity, "[%g, %g, %g]", round(point.x * 10.0) / 10 + 0.0,
             round(point.y * 10.0) / 10 + 0.0, round(point.z * 10.0) / 10 + 0.0);
}

void coordinates_draw(WorldOverlay *overlay, Card *legend) {
    Ui *ui = &overlay->app->ui;
    DrawList *draw_list = &overlay->app->host.draw_list;
    double cell = cell_size(&draw_list->camera);
    char text[64];
    snprintf(text, sizeof text, "%s", _("off the ground"));
    vec3s met;
    if (ui->pointer_x >= 0 &&
        ray_hits_plane(pointer_ray(&draw_list->camera, ui), v3_splat(0), v3(0, 1, 0), &met)) {
        write_point(met, text, sizeof text);
        ring_draw(draw_list, met, v3(cell / 5, 0, 0), v3(0, 0, cell / 5),
                  (LineStyle){rgb(WHITE >> 8), .on_top = true});
        if (!ui->pointer_is_taken) world_label_add(&overlay->tags, ui, met, text, 0);
    }
    draw_axes(overlay, cell);
    draw_grid(overlay, cell);

    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("Grid at y = 0"), "%g m", cell);
    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("Pointer"), "%s", text);
    if (!overlay->bodies.own) return;
    write_point(v3_from_vec(overlay->bodies.own->shown->pose.position), text, sizeof text);
    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("You"), "%s", text);
}
