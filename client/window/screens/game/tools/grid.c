#include "client/window/screens/game/tools/grid.h"

#include "client/window/views/base/panel_rows.h"

/* These are counted in grid cells. */
enum { GRID_RADIUS = 12, NUMBERED_EVERY = 2, CELLS_TO_CAMERA = 26 };

/* Returns 1, 2 or 5 times a power of ten. */
static double cell_size(const Camera *camera) {
    double minimum = fmax(viewing_distance(camera) / CELLS_TO_CAMERA, 1);
    double power = pow(10, floor(log10(minimum))), digit = minimum / power;
    return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

static void draw_axes(WorldOverlay *overlay, double cell) {
    static const struct {
        const char *name;
        uint32_t colour;
        double cells; /* Y is short and drawn last, because it often covers Z on screen */
        int index;
    } axes[] = {{"X", 0xE5402E, 3, 0}, {"Z", 0x2F78F0, 3, 2}, {"Y", 0xF5D23A, 1.5, 1}};
    for (int i = 0; i < 3; i++) {
        vec3s tip = v3_splat(0);
        tip.raw[axes[i].index] = (float)(axes[i].cells * cell);
        draw_list_arrow(&overlay->host->draw_list, v3_splat(0), tip,
                        (LineStyle){rgb(axes[i].colour), 3, .on_top = true});
        world_label_add(&overlay->labels, overlay->ui, tip, axes[i].name, axes[i].colour);
    }
}

/* There are many of these, so one that has no space is left out. */
static void draw_grid_label(WorldOverlay *overlay, vec3s point, char axis, double metres) {
    Ui *ui = overlay->ui;
    vec2s at;
    if (!world_to_screen(&overlay->labels.camera, ui, point, &at)) return;
    const char *text = FORMAT("%c %g", axis, metres);
    Rect frame = world_label_size(ui, text, 0);
    frame.x = round(at.x - frame.width / 2);
    frame.y = roundf(at.y + 2);
    if (world_label_fits(ui, frame)) world_label_draw(ui, frame, text, 0);
}

/* The grid is centred on the camera's target, and numbered along the lines nearest to the axes. */
static void draw_grid(WorldOverlay *overlay, double cell) {
    DrawList *list = &overlay->host->draw_list;
    double x = round(list->camera.target.x / cell), z = round(list->camera.target.z / cell);
    double beside_x = clamp(0, x - GRID_RADIUS / 2.0, x + GRID_RADIUS / 2.0) * cell,
           beside_z = clamp(0, z - GRID_RADIUS / 2.0, z + GRID_RADIUS / 2.0) * cell;
    for (int i = -GRID_RADIUS; i <= GRID_RADIUS; i++) {
        double across = (x + i) * cell, along = (z + i) * cell;
        LineStyle faint = {rgb(WHITE >> 8), 1.3, .transparency = 0.5, .on_top = true};
        draw_list_line(list, v3(across, 0, (z - GRID_RADIUS) * cell),
                       v3(across, 0, (z + GRID_RADIUS) * cell), faint);
        draw_list_line(list, v3((x - GRID_RADIUS) * cell, 0, along),
                       v3((x + GRID_RADIUS) * cell, 0, along), faint);
        if (across != 0 && fmod(x + i, NUMBERED_EVERY) == 0)
            draw_grid_label(overlay, v3(across, 0, beside_z), 'x', across);
        if (along != 0 && fmod(z + i, NUMBERED_EVERY) == 0)
            draw_grid_label(overlay, v3(beside_x, 0, along), 'z', along);
    }
}

typedef struct {
    char text[64];
} PointText;

/* Formats a point as a scene file does. */
static PointText point_text(vec3s point) {
    PointText shown;
    snprintf(shown.text, sizeof shown.text, "[%g, %g, %g]", round_to_tenths(point.x),
             round_to_tenths(point.y), round_to_tenths(point.z));
    return shown;
}

static bool find_pointed_ground(const WorldOverlay *overlay, vec3s *hit) {
    vec2s size = {{(float)overlay->ui->width, (float)overlay->ui->height}};
    Ray ray = camera_ray(&overlay->labels.camera, glms_vec2_div(overlay->pointer, size));
    return ray_hits_plane(ray, v3_splat(0), v3(0, 1, 0), hit);
}

void grid_draw(WorldOverlay *overlay) {
    DrawList *list = &overlay->host->draw_list;
    double cell = cell_size(&list->camera);
    vec3s hit;
    draw_axes(overlay, cell);
    if (find_pointed_ground(overlay, &hit)) {
        draw_ring(list, hit, v3(cell / 5, 0, 0), v3(0, 0, cell / 5),
                  (LineStyle){rgb(WHITE >> 8), .on_top = true});
        world_label_add(&overlay->labels, overlay->ui, hit, point_text(hit).text, 0);
    }
    draw_grid(overlay, cell);
}

void grid_rows(const WorldOverlay *overlay, Card *card) {
    Ui *ui = overlay->ui;
    vec3s hit;
    panel_reading(ui, card, 0, _("Side of a square"),
                  FORMAT("%g m", cell_size(&overlay->labels.camera)));
    panel_reading(ui, card, 0, ui->device == DEVICE_TOUCH ? _("Your last touch") : _("Pointer"),
                  find_pointed_ground(overlay, &hit) ? point_text(hit).text : _("off the ground"));
    const BodyEntry *own = overlay->bodies.own;
    if (own)
        panel_reading(ui, card, 0, _("You"),
                      point_text(v3_from_vec(own->shown->pose.position)).text);
}
