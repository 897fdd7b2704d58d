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

static void draw_axes(Survey *survey, double cell) {
    static const struct {
        const char *name;
        uint32_t colour;
        double cells; /* Y is short and comes last, as it often lies over Z in the picture */
        int index;
    } axes[] = {{"X", 0xE5402E, 3, 0}, {"Z", 0x2F78F0, 3, 2}, {"Y", 0xF5D23A, 1.5, 1}};
    for (int i = 0; i < 3; i++) {
        vec3s tip = cube_of(0);
        tip.raw[axes[i].index] = (float)(axes[i].cells * cell);
        stage_arrow(&survey->app->theatre.stage, cube_of(0), tip,
                    (Stroke){rgb(axes[i].colour), 3, .on_top = true});
        tag_pin(&survey->tags, &survey->app->ui, tip, axes[i].name, axes[i].colour);
    }
}

/* Plain, small and beneath the cards, since there are many. */
static void number(Survey *survey, vec3s point, char axis, double metres) {
    Ui *ui = &survey->app->ui;
    vec2s at;
    if (!point_on_screen(&survey->tags.camera, ui, point, &at) ||
        !rect_holds((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return;
    char text[32];
    snprintf(text, sizeof text, "%c %g", axis, metres);
    Style style = {11, WHITE, .centred = true};
    double width = ui_measure(ui, text, style, 0).width + 8;
    Rect box = {round(at.x - width / 2), roundf(at.y + 2), width, 15};
    for (size_t i = 0; i < survey->tags.count; i++)
        if (rects_overlap(box, survey->tags.taken[i])) return;
    ui->draws_beneath = true;
    ui_box(ui, box, NIGHT & 0xFFFFFF90, 4);
    ui_label(ui, box, text, style);
    ui->draws_beneath = false;
}

/* It lies around what the camera shows, and is numbered along its lines nearest to the axes. */
static void draw_grid(Survey *survey, double cell) {
    Stage *stage = &survey->app->theatre.stage;
    double x = round(stage->camera.target.x / cell), z = round(stage->camera.target.z / cell);
    double beside_x = clamped(0, x - REACH / 2.0, x + REACH / 2.0) * cell,
           beside_z = clamped(0, z - REACH / 2.0, z + REACH / 2.0) * cell;
    for (int i = -REACH; i <= REACH; i++) {
        double across = (x + i) * cell, along = (z + i) * cell;
        Stroke faint = {rgb(WHITE >> 8), 1.3, .transparency = 0.5, .on_top = true};
        stage_line(stage, v3(across, 0, (z - REACH) * cell), v3(across, 0, (z + REACH) * cell),
                   faint);
        stage_line(stage, v3((x - REACH) * cell, 0, along), v3((x + REACH) * cell, 0, along),
                   faint);
        if (across != 0 && fmod(x + i, NUMBERED_EVERY) == 0)
            number(survey, v3(across, 0, beside_z), 'x', across);
        if (along != 0 && fmod(z + i, NUMBERED_EVERY) == 0)
            number(survey, v3(beside_x, 0, along), 'z', along);
    }
}

/* As a scene file has it. Adding zero turns a negative zero into a plain one. */
static void write_point(vec3s point, char *text, size_t capacity) {
    snprintf(text, capacity, "[%g, %g, %g]", round(point.x * 10.0) / 10 + 0.0,
             round(point.y * 10.0) / 10 + 0.0, round(point.z * 10.0) / 10 + 0.0);
}

void coordinates_draw(Survey *survey, Card *legend) {
    Ui *ui = &survey->app->ui;
    Stage *stage = &survey->app->theatre.stage;
    double cell = cell_size(&stage->camera);
    char text[64];
    snprintf(text, sizeof text, "%s", _("off the ground"));
    vec3s met;
    if (ui->pointer_x >= 0 && sightline_meets_plane(pointer_sightline(&stage->camera, ui),
                                                    cube_of(0), v3(0, 1, 0), &met)) {
        write_point(met, text, sizeof text);
        ring_draw(stage, met, v3(cell / 5, 0, 0), v3(0, 0, cell / 5),
                  (Stroke){rgb(WHITE >> 8), .on_top = true});
        if (!ui->pointer_is_taken) tag_pin(&survey->tags, ui, met, text, 0);
    }
    draw_axes(survey, cell);
    draw_grid(survey, cell);

    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("Grid at y = 0"), "%g m", cell);
    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("Pointer"), "%s", text);
    if (!survey->bodies.own) return;
    write_point(point_of(survey->bodies.own->shown->pose.position), text, sizeof text);
    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0), _("You"), "%s", text);
}
