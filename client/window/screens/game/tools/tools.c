#include "client/window/screens/game/tools/tools.h"

#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/body_list.h"
#include "common/base/utf8.h"
#include "common/motion/mover.h"

#include <ctype.h>
#include <string.h>

enum { VALUE_ROW_HEIGHT = 18 };

static Rect next_value_row(Card *card) {
    return rect_cut_top(&card->rest, VALUE_ROW_HEIGHT, 0);
}

/* Shows a name at the left of a row, and its value at the right. */
PRINTF_LIKE(4, 5)
static void value_row(Ui *ui, Rect row, const char *name, const char *format, ...) {
    char value[MAX_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    TextStyle style = bold_style(TEXT_SMALL, COLOUR_TEXT);
    double width = ui_measure(ui, value, style, 0).width + 1;
    ui_label(ui, rect_cut_right(&row, width, 4), value, style);
    ui_label(ui, row, name, dim_style(TEXT_SMALL, 1));
}

/* The tuning panel. */

enum { ROW_GAP = 4, ROW = SLIDER_HEIGHT + ROW_GAP, RESET_WIDTH = 84 };

static const TextStyle HELP_STYLE = {11, COLOUR_DIM, .lines = 4};

/* "max_speed" becomes "Max speed". */
static void write_label(Tuning tuning, const Parameter *row, char *label, size_t capacity) {
    const char *name = translate_scene_text(row->name);
    double authored = parameter_get(row, tuning.authored);
    if (!tuning_differs(tuning, row))
        text_copy(label, capacity, name);
    else if (row->is_switch)
        snprintf(label, capacity, authored != 0 ? _("%s (was on)") : _("%s (was off)"), name);
    else
        snprintf(label, capacity, _("%s (was %g)"), name, authored);
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) *gap = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
}

static bool switch_control(Ui *ui, Rect box, Slider spec, double *value) {
    bool was_on = *value != 0, is_on = was_on, was_disabled = ui->is_disabled;
    ui->is_disabled |= spec.read_only;
    checkbox(ui, box, spec.id, spec.label, &is_on);
    ui->is_disabled = was_disabled;
    *value = is_on;
    return is_on != was_on;
}

/* Returns true if the row is being dragged or pointed at, or has the focus. */
static bool parameter_row(ScreenContext *ctx, Tuning tuning, const Parameter *row, Rect box) {
    Ui *ui = ctx->ui;
    const char *id = FORMAT("tune %s", row->name);
    char label[MAX_WIDGET_ID];
    bool has_no_space = !row->unit[0] || strcmp(row->unit, "°") == 0 || strcmp(row->unit, "×") == 0;
    const char *unit = FORMAT("%s%s", has_no_space ? "" : " ", row->unit);
    write_label(tuning, row, label, sizeof label);
    Slider spec = {id, label, unit, row->min, row->max, .is_fine_near_default = true};
    spec.default_value = parameter_get(row, tuning.authored);
    spec.read_only = !ctx->frame->owns_room;
    if (tuning_differs(tuning, row)) ui_box(ui, (Rect){box.x - 8, box.y, 4, box.height}, GOLD, 2);
    double value = parameter_get(row, tuning.current);
    if ((row->is_switch ? switch_control : slider)(ui, box, spec, &value))
        session_command_latest(ctx->session, row->is_switch ? 0 : ui_id(id),
                               &(Message){MSG_TUNE, .tune = {row->name, value}});
    if (ui->drag.id) return ui->drag.id == ui_id(id);
    return ui->pointer_moved_last ? ui_is_hovered(ui, rect_grown(box, ROW_GAP / 2.0))
                                  : ui_has_focus(ui, id);
}

/* For a table that is too long to show help under each row. One line of help is shared by all. */
static void scrolling_rows(ScreenContext *ctx, Card *card, Tuning tuning, double help_height,
                           size_t *first) {
    size_t count = tuning.table->count;
    size_t shown =
        (size_t)clamp(floor((card->rest.height - help_height - GAP) / ROW), 1, (double)count);
    Rect area = rect_cut_top(&card->rest, (double)shown * ROW, 0);
    scroll_rows(ctx->ui, area, first, shown, count);
    const char *help = shown < count ? _("Point at one to read about it. Scroll for more.")
                                     : _("Point at one to read about it.");
    for (size_t i = *first; i < *first + shown; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (parameter_row(ctx, tuning, row, rect_cut_top(&area, SLIDER_HEIGHT, ROW_GAP)))
            help = translate_scene_text(row->help);
    }
    ui_box(ctx->ui, rect_cut_top(&card->rest, 1, GAP - 1), COLOUR_BORDER, 0);
    ui_text(ctx->ui, card_row(card, help_height), help, HELP_STYLE);
}

/* `heading` is the free part of the title's row. */
static void tuning_rows(ScreenContext *ctx, Card *card, Rect heading, size_t *first_row) {
    Ui *ui = ctx->ui;
    Tuning tuning = scene_tuning(ctx->host->scene, ctx->frame->game->state);
    const Parameter *rows = tuning.table->rows, *end = rows + tuning.table->count;
    double total_height = 0, tallest_help = 2 * ui_measure(ui, "", HELP_STYLE, 0).height;
    bool is_tuned = false;
    for (const Parameter *row = rows; row < end; row++) {
        double help =
            ui_measure(ui, translate_scene_text(row->help), HELP_STYLE, card->rest.width).height;
        total_height += SLIDER_HEIGHT + help + GAP;
        tallest_help = fmax(tallest_help, help);
        is_tuned |= tuning_differs(tuning, row);
    }
    if (!ctx->frame->owns_room)
        ui_label(ui, rect_cut_right(&heading, 130, 0), _("Set by the owner"),
                 (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    else if (button(ui, rect_cut_right(&heading, RESET_WIDTH, 0),
                    (Button){"reset all", _("Reset all"), .dimmed = !is_tuned}))
        session_command(ctx->session, &(Message){MSG_TUNE, .tune = {"", 0}});

    if (total_height > card->rest.height) {
        scrolling_rows(ctx, card, tuning, tallest_help, first_row);
        return;
    }
    for (const Parameter *row = rows; row < end; row++) {
        parameter_row(ctx, tuning, row, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0));
        card_row(card, ui_text(ui, card->rest, translate_scene_text(row->help), HELP_STYLE));
    }
}

/* The network panel. */

/* Numbers that changed in every frame would be unreadable. */
enum { REFRESH_MS = 250 };
enum { MAX_LAG_MS = 500, GRAPH_HEIGHT = 36, SAMPLES_PER_BAR = 5 };

/* Only when the netcode runs does the client measure loss, and only then can it add lag. */
static bool scene_uses_netcode(const Scene *scene) {
    return scene->kind->realtime || scene->kind->client_simulates;
}

static void refresh_stats(ToolsState *tools, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    if (platform_now_ms() - tools->stats_ms < REFRESH_MS) return;
    tools->stats_ms = platform_now_ms();
    tools->stats = client->netcode.meter.stats;
    if (scene_uses_netcode(ctx->host->scene) || !server_connection_link(&client->connection))
        return;
    PeerStats peer = server_connection_stats(&client->connection);
    tools->stats.round_trip = peer.round_trip_ms / 1000.0;
    tools->stats.jitter = peer.jitter_ms / 1000.0;
}

static void correction_graph(Ui *ui, Rect box, const NetStats *stats) {
    double top = fmax(0.01, net_stats_correction_percentile(stats, 1));
    double width = box.width * SAMPLES_PER_BAR / NET_STATS_SAMPLES;
    ui_box(ui, box, COLOUR_BUTTON, 4);
    /* Each bar shows the worst of several samples, and the newest bar is at the right. */
    for (size_t age = 0, bar = 1; age < stats->correction_count; bar++) {
        double worst = 0;
        for (; age < bar * SAMPLES_PER_BAR && age < stats->correction_count; age++)
            worst = fmax(worst, stats->corrections[stats->correction_count - 1 - age]);
        double height = fmax(1, box.height * worst / top);
        double x = box.x + box.width - (double)bar * width;
        ui_box(ui, (Rect){x, box.y + box.height - height, width - 1, height}, COLOUR_ACCENT, 0);
    }

    ui_text(ui, rect_grown(box, -3), FORMAT("%.1f cm", top * 100), dim_style(11, 3));
}

static void correction_rows(Ui *ui, Card *card, const NetStats *stats) {
    size_t count = stats->correction_count;
    value_row(ui, next_value_row(card), _("Latest correction"), "%.1f cm",
              count > 0 ? stats->corrections[count - 1] * 100.0 : 0);
    value_row(ui, next_value_row(card), _("99th percentile"), "%.1f cm",
              net_stats_correction_percentile(stats, 0.99) * 100);
    card_row(card, -4);
    correction_graph(ui, rect_cut_top(&card->rest, GRAPH_HEIGHT, 0), stats);
}

static void lag_slider(ScreenContext *ctx, Card *card) {
    Netcode *netcode = &ctx->session->client.netcode;
    double lag = netcode->fake_lag * 1000;
    Slider spec = {"lag", _("Added lag"), " ms", 0, MAX_LAG_MS, .step = 10};
    if (slider(ctx->ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), spec, &lag))
        netcode->fake_lag = lag / 1000;
}

static void network_rows(ToolsState *tools, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    const NetStats *stats = &tools->stats;
    refresh_stats(tools, ctx);
    value_row(ui, next_value_row(card), _("Round trip"), "%.0f ms", stats->round_trip * 1000);
    value_row(ui, next_value_row(card), _("Jitter"), "%.0f ms", stats->jitter * 1000);
    if (scene_uses_netcode(scene))
        value_row(ui, next_value_row(card), _("Loss"), "%.1f%%", stats->loss * 100);
    value_row(ui, next_value_row(card), _("Traffic in"), "%.0f B/s", stats->bytes_in);
    value_row(ui, next_value_row(card), _("Traffic out"), "%.0f B/s", stats->bytes_out);
    if (scene->kind->realtime) {
        value_row(ui, next_value_row(card), _("Your lead"), "%.0f ms", stats->lead * 1000);
        value_row(ui, next_value_row(card), _("Others' delay"), "%.0f ms", stats->delay * 1000);
        correction_rows(ui, card, stats);
    }
    card_row(card, 0);
    if (scene_uses_netcode(scene)) lag_slider(ctx, card);
    const char *note = scene_uses_netcode(scene)
                           ? _("Nobody steers here, so added lag delays only the pings.")
                           : _("Each move waits for the server, so nothing is predicted.");
    if (scene->kind->realtime) note = _("Outlines mark the server's positions.");
    card_text(ui, card, note, dim_style(11, 3));
}

/* The overlays, which are drawn into the 3D world. */

/* What the overlays share during one pass. */
typedef struct {
    Ui *ui;
    ViewHost *host;
    BodyList bodies;
    WorldLabels labels; /* the labels placed so far, which later ones avoid */
} WorldOverlay;

/* Draws a circle through the ends of two perpendicular arms. */
static void draw_ring(DrawList *list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle style) {
    enum { SIDES = 24 };
    vec3s points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        float angle = (float)(2 * PI * i / SIDES);
        points[i] =
            glms_vec3_muladds(other_arm, sinf(angle), glms_vec3_muladds(arm, cosf(angle), centre));
    }
    draw_list_path(list, points, COUNT_OF(points), style);
}

/* The distance from the camera to its target. Marks scale with it, to keep their size on screen. */
static double viewing_distance(const Camera *camera) {
    /* A first-person camera has its target just in front of it. */
    const double minimum = 6;
    return fmax(glms_vec3_distance(camera->eye, camera->target), minimum);
}

/* Adding zero turns a negative zero into a positive one. */
static double round_to_tenths(double value) {
    return round(value * 10) / 10 + 0.0;
}

/* Outlines at the server's positions. */

static void draw_wire_box(DrawList *list, const Box *box, LineStyle wire) {
    vec3s corners[8];
    for (unsigned i = 0; i < COUNT_OF(corners); i++) {
        Vec3 local = vec(i & 1 ? box->half_size.x : -box->half_size.x,
                         i & 2 ? box->half_size.y : -box->half_size.y,
                         i & 4 ? box->half_size.z : -box->half_size.z);
        corners[i] = v3_from_vec(vec_add(box->centre, basis_to_world(&box->axes, local)));
        for (unsigned axis = 1; axis <= i; axis *= 2)
            if (i & axis) draw_list_line(list, corners[i - axis], corners[i], wire);
    }
}

/* Draws a ring around each end, and two upright outlines. */
static void draw_wire_capsule(DrawList *list, Capsule capsule, LineStyle wire) {
    enum { ARC = 13 };
    double radius = capsule.radius, heights[] = {capsule.height - radius, radius};
    vec3s foot = v3_from_vec(capsule.foot);
    for (int end = 0; end < 2; end++)
        draw_ring(list, v3_offset(foot, 0, heights[end], 0), v3(radius, 0, 0), v3(0, 0, radius),
                  wire);
    for (int plane = 0; plane < 2; plane++) {
        vec3s points[2 * ARC + 1];
        for (int i = 0; i <= 2 * ARC; i++) {
            int end = i / ARC % 2;
            double angle = PI * (end + (double)(i % ARC) / (ARC - 1)), out = radius * cos(angle);
            points[i] = v3_offset(foot, plane ? out : 0, heights[end] + radius * sin(angle),
                                  plane ? 0 : out);
        }
        draw_list_path(list, points, COUNT_OF(points), wire);
    }
}

static void draw_server_outlines(WorldOverlay *overlay) {
    ViewHost *host = overlay->host;
    DrawList *list = &host->draw_list;
    if (!host->view->shape) return;
    LineStyle wire = {rgb(WHITE >> 8), 1.8, .on_top = true}, link = wire;
    link.dash = 0.1;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        const RenderPose *shown = body->shown;
        bool is_own = body == overlay->bodies.own;
        if (!is_own && vec_distance(shown->server_position, shown->pose.position) < 0.02) continue;
        Collider shape =
            host->view->shape(host->self, &host->frame, body->index, shown->server_position);
        vec3s eye = list->camera.eye;
        /* Seen from inside, the outline would only be bars across the picture. */
        if (capsule_separation(&shape, sphere_at_foot(vec(eye.x, eye.y - 0.3, eye.z), 0.3))
                .distance < 0)
            continue;
        if (shape.is_box)
            draw_wire_box(list, &shape.box, wire);
        else
            draw_wire_capsule(list, shape.capsule, wire);
        vec3s foot = v3_from_vec(shown->server_position);
        draw_list_line(list, v3_offset(foot, 0, MOVER_RADIUS, 0),
                       v3_offset(v3_from_vec(shown->pose.position), 0, MOVER_RADIUS, 0), link);
        if (!is_own) continue;
        /* The label goes under a ball, since its name may be above it, and over a walker, whose
         * feet are often out of view. */
        double height = host->view->uses_mouse_look ? shape.capsule.height
                                                    : -viewing_distance(&list->camera) * 0.07;
        world_label_add(&overlay->labels, overlay->ui, v3_offset(foot, 0, height, 0),
                        _("On the server"), 0);
    }
}

/* Vectors. */

enum { VELOCITY, ACCELERATION, NORMAL, VECTOR_COUNT };
enum { SWATCH_WIDTH = 22 };

/* Fractions of the viewing distance. Without a limit, a bounce's arrow would leave the picture. */
static const double MIN_ARROW = 0.004, MAX_ARROW = 0.28, NORMAL_RING_RADIUS = 0.012;

static const struct {
    const char *letter, *name;
    uint32_t colour;
    double width, dash;
    double length; /* per unit of the quantity */
} styles[VECTOR_COUNT] = {
    [VELOCITY] = {"v", N_("v  Velocity"), 0x1E6BFF, 4, 0, 0.018},
    [ACCELERATION] = {"a", N_("a  Acceleration"), 0xF0421A, 3, 0.007, 0.011},
    [NORMAL] = {"n", N_("n  Normal"), 0xB13BE0, 2, 0, 0.075},
};

/* The body whose numbers the legend shows: your own, or else the one nearest to the pointer. */
static const BodyEntry *legend_body(const WorldOverlay *overlay) {
    if (overlay->bodies.own) return overlay->bodies.own;
    const Ui *ui = overlay->ui;
    vec2s pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}}, at;
    if (ui->pointer_x < 0) pointer = (vec2s){{(float)ui->width / 2, (float)ui->height / 2}};
    const BodyEntry *nearest = NULL;
    double minimum = INFINITY;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        if (!world_to_screen(&overlay->labels.camera, ui, v3_from_vec(body->shown->pose.position),
                             &at))
            continue;
        double gap = glms_vec2_distance(at, pointer);
        if (gap < minimum) {
            minimum = gap;
            nearest = body;
        }
    }
    return nearest;
}

/* The normal is drawn as a line that stands on a ring in the plane of the ground. */
static void draw_normal(DrawList *list, vec3s from, vec3s to, double foot, LineStyle style) {
    vec3s up = glms_vec3_sub(to, from);
    vec3s arm = glms_vec3_cross(up, fabsf(up.x) > fabsf(up.y) ? v3(0, 1, 0) : v3(1, 0, 0));
    draw_list_line(list, from, to, style);
    draw_ring(list, from, glms_vec3_scale_as(arm, (float)foot),
              glms_vec3_scale_as(glms_vec3_cross(up, arm), (float)foot), style);
}

static void draw_body(WorldOverlay *overlay, const RenderPose *shown, bool is_labelled) {
    DrawList *list = &overlay->host->draw_list;
    double scale = viewing_distance(&list->camera);
    Vec3 vectors[VECTOR_COUNT] = {shown->pose.velocity, shown->acceleration, shown->ground};
    for (int i = 0; i < VECTOR_COUNT; i++) {
        Vec3 reach = vec_limit(vec_scale(vectors[i], styles[i].length), MAX_ARROW);
        if (vec_length(reach) < MIN_ARROW) continue;
        vec3s from = v3_from_vec(shown->pose.position),
              to = v3_from_vec(vec_mul_add(shown->pose.position, reach, scale));
        LineStyle style = {rgb(styles[i].colour), styles[i].width, .dash = styles[i].dash * scale,
                           .on_top = true};
        if (i == NORMAL)
            draw_normal(list, from, to, NORMAL_RING_RADIUS * scale, style);
        else
            draw_list_arrow(list, from, to, style);
        if (is_labelled)
            world_label_add(&overlay->labels, overlay->ui, to, styles[i].letter, styles[i].colour);
    }
}

/* Starts a row of the legend with a sample of the line, and returns the rest of the row. */
static Rect swatch_row(Ui *ui, Card *legend, int vector) {
    Rect row = next_value_row(legend);
    Rect box = rect_cut_left(&row, SWATCH_WIDTH, 6);
    int pieces = styles[vector].dash > 0 ? 3 : 1;
    double piece = box.width / (2 * pieces - 1), width = styles[vector].width;
    for (int i = 0; i < pieces; i++)
        ui_box(ui, (Rect){box.x + 2 * i * piece, box.y + (box.height - width) / 2, piece, width},
               styles[vector].colour << 8 | 255, 1);
    return row;
}

static void draw_vectors(WorldOverlay *overlay, Card *legend) {
    Ui *ui = overlay->ui;
    const BodyEntry *subject = legend_body(overlay);
    for (size_t i = 0; i < overlay->bodies.count; i++)
        draw_body(overlay, overlay->bodies.items[i].shown, &overlay->bodies.items[i] == subject);

    const RenderPose *shown = subject ? subject->shown : &(RenderPose){0};
    bool is_own = subject && subject == overlay->bodies.own;
    value_row(ui, next_value_row(legend), is_own ? _("Arrows of") : _("Near the pointer"), "%s",
              is_own    ? _("you")
              : subject ? subject->name
                        : _("nothing"));
    value_row(ui, swatch_row(ui, legend, VELOCITY), _(styles[VELOCITY].name), "%.2f m/s",
              vec_length(shown->pose.velocity));
    value_row(ui, swatch_row(ui, legend, ACCELERATION), _(styles[ACCELERATION].name), "%.1f m/s²",
              vec_length(shown->acceleration));
    Rect row = swatch_row(ui, legend, NORMAL);
    Vec3 normal = shown->ground;
    if (vec_is_zero(normal))
        value_row(ui, row, _(styles[NORMAL].name), _("none"));
    else
        value_row(ui, row, _(styles[NORMAL].name), "%.1f, %.1f, %.1f", round_to_tenths(normal.x),
                  round_to_tenths(normal.y), round_to_tenths(normal.z));
}

/* Coordinates. */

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

/* These labels are small and lie beneath the cards, because there are many of them. */
static void draw_grid_label(WorldOverlay *overlay, vec3s point, char axis, double metres) {
    Ui *ui = overlay->ui;
    vec2s at;
    if (!world_to_screen(&overlay->labels.camera, ui, point, &at) ||
        !rect_contains((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return;
    const char *text = FORMAT("%c %g", axis, metres);
    TextStyle style = {11, WHITE, .centred = true};
    double width = ui_measure(ui, text, style, 0).width + 8;
    Rect box = {round(at.x - width / 2), roundf(at.y + 2), width, 15};
    for (size_t i = 0; i < overlay->labels.count; i++)
        if (rects_overlap(box, overlay->labels.taken[i])) return;
    ui->draws_beneath = true;
    ui_box(ui, box, COLOUR_DARK & 0xFFFFFF90, 4);
    ui_label(ui, box, text, style);
    ui->draws_beneath = false;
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

/* Formats a point as a scene file does. */
static void write_point(vec3s point, char *text, size_t capacity) {
    snprintf(text, capacity, "[%g, %g, %g]", round_to_tenths(point.x), round_to_tenths(point.y),
             round_to_tenths(point.z));
}

static void draw_coordinates(WorldOverlay *overlay, Card *legend) {
    Ui *ui = overlay->ui;
    DrawList *list = &overlay->host->draw_list;
    double cell = cell_size(&list->camera);
    char text[64];
    snprintf(text, sizeof text, "%s", _("off the ground"));
    vec3s hit;
    if (ui->pointer_x >= 0 &&
        ray_hits_plane(pointer_ray(&list->camera, ui), v3_splat(0), v3(0, 1, 0), &hit)) {
        write_point(hit, text, sizeof text);
        draw_ring(list, hit, v3(cell / 5, 0, 0), v3(0, 0, cell / 5),
                  (LineStyle){rgb(WHITE >> 8), .on_top = true});
        if (!ui->pointer_is_taken) world_label_add(&overlay->labels, ui, hit, text, 0);
    }
    draw_axes(overlay, cell);
    draw_grid(overlay, cell);

    value_row(ui, next_value_row(legend), _("Grid at y = 0"), "%g m", cell);
    value_row(ui, next_value_row(legend), _("Pointer"), "%s", text);
    if (!overlay->bodies.own) return;
    write_point(v3_from_vec(overlay->bodies.own->shown->pose.position), text, sizeof text);
    value_row(ui, next_value_row(legend), _("You"), "%s", text);
}

/* The buttons, and the column of panels and legends. */

enum { TOOL_PADDING = 12, BUTTON_GAP = 5, TITLE_HEIGHT = 24, LEGEND_HEIGHT = 96, LAG_HEIGHT = 30 };

static bool tool_is_on(const ToolsState *tools, Tool tool) {
    if (tool == TOOL_ARROWS) return tools->shows_vectors;
    if (tool == TOOL_GRID) return tools->shows_grid;
    return tools->panel == (tool == TOOL_TUNING ? PANEL_TUNING : PANEL_NETWORK);
}

bool tool_is_available(const ScreenContext *ctx, Tool tool) {
    const Scene *scene = ctx->host->scene;
    if (tool == TOOL_TUNING) return scene_tuning(scene, ctx->frame->game->state).table != NULL;
    return tool != TOOL_ARROWS || scene->kind->bodies;
}

Button tool_menu_item(const ToolsState *tools, Tool tool) {
    static const Button items[TOOL_COUNT] = {
        [TOOL_TUNING] = {"tune", N_("Tune"), .key = BIND_TUNE, .icon = ICON_SLIDERS},
        [TOOL_ARROWS] = {"vectors", N_("Arrows"), .key = BIND_ARROWS, .icon = ICON_FORWARD},
        [TOOL_GRID] = {"coordinates", N_("Grid"), .key = BIND_GRID, .icon = ICON_BOARDS},
        [TOOL_NETWORK] = {"network", N_("Network"), .key = BIND_NETWORK, .icon = ICON_LINK},
    };
    Button item = items[tool];
    item.label = _(item.label);
    item.look = LOOK_MENU_ITEM;
    item.is_chosen = tool_is_on(tools, tool);
    return item;
}

void tool_toggle(ToolsState *tools, Tool tool) {
    bool was_on = tool_is_on(tools, tool);
    if (tool == TOOL_ARROWS)
        tools->shows_vectors = !was_on;
    else if (tool == TOOL_GRID)
        tools->shows_grid = !was_on;
    else
        tools->panel = was_on ? PANEL_NONE : tool == TOOL_TUNING ? PANEL_TUNING : PANEL_NETWORK;
}

void tools_handle_keys(ToolsState *tools, ScreenContext *ctx) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (tool_is_available(ctx, tool) && ui_command(ctx->ui, tool_menu_item(tools, tool).key))
            tool_toggle(tools, tool);
}

void tools_buttons(ToolsState *tools, ScreenContext *ctx, Rect row) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        if (!tool_is_available(ctx, tool)) continue;
        Button spec = tool_menu_item(tools, tool);
        spec.look = LOOK_PLAIN;
        spec.icon = ICON_NONE;
        if (button(ctx->ui, rect_cut_left(&row, button_width(ctx->ui, spec), BUTTON_GAP), spec))
            tool_toggle(tools, tool);
    }
}

static Rect show_panel(ToolsState *tools, ScreenContext *ctx, Rect column) {
    Ui *ui = ctx->ui;
    bool is_tuning = tools->panel == PANEL_TUNING;
    Card card = card_begin(ui, column.x, column.y, TOOL_WIDTH, TOOL_PADDING);
    card.rest.height = column.height - 2 * TOOL_PADDING;
    Rect heading = card_row(&card, TITLE_HEIGHT);
    if (button(ui, rect_cut_right(&heading, TITLE_HEIGHT, 6), (Button){.id = "close panel", "×"}))
        tools->panel = PANEL_NONE;
    ui_label(ui, heading, is_tuning ? _("Tuning") : _("Network"),
             bold_style(TEXT_BODY, COLOUR_TEXT));
    if (is_tuning)
        tuning_rows(ctx, &card, heading, &tools->first_parameter);
    else
        network_rows(tools, ctx, &card);
    return card_end(ui, &card);
}

/* Without this warning, lag that was added and forgotten would look like a bad connection. */
static void lag_warning(ScreenContext *ctx, Rect box) {
    Netcode *netcode = &ctx->session->client.netcode;
    const char *text = FORMAT(_("%.0f ms of added lag"), netcode->fake_lag * 1000);
    ui_box(ctx->ui, box, COLOUR_BAD, CORNER_RADIUS);
    Rect inner = rect_grown(box, -4);
    if (button(ctx->ui, rect_cut_right(&inner, 74, 0), (Button){.id = "remove lag", _("Remove")}))
        netcode->fake_lag = 0;
    ui_label(ctx->ui, inner, text, bold_centred(TEXT_SMALL, WHITE));
}

static void show_overlay(WorldOverlay *overlay, Rect *rest, double side_top,
                         void (*draw)(WorldOverlay *, Card *)) {
    Ui *ui = overlay->ui;
    if (rest->height < LEGEND_HEIGHT)
        *rest = (Rect){rest->x + TOOL_WIDTH + GAP, side_top, TOOL_WIDTH, ui->height - side_top};
    Card legend = card_begin(ui, rest->x, rest->y, TOOL_WIDTH, TOOL_PADDING);
    draw(overlay, &legend);
    card_row(&legend, -2);
    rect_cut_top(rest, card_end(ui, &legend).height, GAP);
}

Rect(tools_show)(ToolsState *tools, ScreenContext *ctx, Rect bounds) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (tool_is_on(tools, tool) && !tool_is_available(ctx, tool)) tool_toggle(tools, tool);
    Rect column = rect_cut_left(&bounds, TOOL_WIDTH, 0);
    double side_top = column.y;
    WorldOverlay overlay = {ctx->ui, ctx->host, .labels = {.camera = ctx->host->draw_list.camera}};
    body_list_fill(ctx->host->scene, &ctx->host->frame.render, &overlay.bodies);
    Rect rest = column;
    if (ctx->session->client.netcode.fake_lag > 0 && scene_uses_netcode(ctx->host->scene) &&
        tools->panel != PANEL_NETWORK)
        lag_warning(ctx, rect_cut_top(&rest, LAG_HEIGHT, GAP));
    if (tools->panel != PANEL_NONE) rect_cut_top(&rest, show_panel(tools, ctx, rest).height, GAP);
    if (tools->panel == PANEL_NETWORK) draw_server_outlines(&overlay);
    if (tools->shows_vectors) show_overlay(&overlay, &rest, side_top, draw_vectors);
    if (tools->shows_grid) show_overlay(&overlay, &rest, side_top, draw_coordinates);
    return (Rect){column.x, column.y, rest.y > column.y ? TOOL_WIDTH : 0, rest.y - column.y};
}
