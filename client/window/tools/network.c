#include "client/window/tools/tools.h"
#include "client/window/ui/slider.h"
#include "common/motion/mover.h"
#include "common/text/i18n.h"

#include <stdio.h>

/* Numbers that changed with every frame could not be read. */
enum { READ_EVERY_MS = 250 };
enum { MAX_LAG_MS = 500, GRAPH_HEIGHT = 36, SAMPLES_IN_A_BAR = 5 };

static const TextStyle ASIDE = {11, COLOUR_DIM, .lines = 3};

static Rect next_row(Card *card) {
    return rect_cut_top(&card->rest, READING_HEIGHT, 0);
}

static void take_readings(App *app) {
    ToolsState *form = &app->game.tools;
    const Client *client = &app->session.client;
    if (os_now_ms() - form->read_ms < READ_EVERY_MS) return;
    form->read_ms = os_now_ms();
    form->readings = client->netcode.meter.stats;
    const ConnectAttempt *attempt = client->connection.current;
    if (is_metered(app->host.scene) || !attempt || !attempt->connected) return;
    form->readings.round_trip = attempt->wire.peer->roundTripTime / 1000.0;
    form->readings.jitter = attempt->wire.peer->roundTripTimeVariance / 1000.0;
}

static void correction_graph(Ui *ui, Rect box, const NetStats *readings) {
    double top = fmax(0.01, net_stats_correction_percentile(readings, 1));
    double width = box.width * SAMPLES_IN_A_BAR / NET_STATS_SAMPLES;
    ui_box(ui, box, COLOUR_BUTTON, 4);
    /* The newest is at the right. */
    for (size_t age = 0, bar = 1; age < readings->correction_count; bar++) {
        double worst = 0;
        for (; age < bar * SAMPLES_IN_A_BAR && age < readings->correction_count; age++)
            worst = fmax(worst, readings->corrections[readings->correction_count - 1 - age]);
        double height = fmax(1, box.height * worst / top);
        ui_box(ui,
               (Rect){box.x + box.width - (double)bar * width, box.y + box.height - height,
                      width - 1, height},
               COLOUR_ACCENT, 0);
    }
    char scale[32];
    snprintf(scale, sizeof scale, "%.1f cm", top * 100);
    ui_text(ui, rect_grown(box, -3), scale, ASIDE);
}

static void correction_rows(Ui *ui, Card *card, const NetStats *readings) {
    size_t count = readings->correction_count;
    reading(ui, next_row(card), _("Latest correction"), "%.1f cm",
            count > 0 ? readings->corrections[count - 1] * 100.0 : 0);
    reading(ui, next_row(card), _("99th percentile"), "%.1f cm",
            net_stats_correction_percentile(readings, 0.99) * 100);
    card_row(card, -4);
    correction_graph(ui, rect_cut_top(&card->rest, GRAPH_HEIGHT, 0), readings);
}

static void lag_dial(App *app, Card *card) {
    Netcode *netcode = &app->session.client.netcode;
    double lag = netcode->fake_lag * 1000;
    Slider spec = {"lag", _("Added lag"), " ms", 0, MAX_LAG_MS, .step = 10};
    if (slider(&app->ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), spec, &lag))
        netcode->fake_lag = lag / 1000;
}

void network_rows(App *app, Card *card) {
    Ui *ui = &app->ui;
    const Scene *scene = app->host.scene;
    const NetStats *readings = &app->game.tools.readings;
    take_readings(app);
    reading(ui, next_row(card), _("Round trip"), "%.0f ms", readings->round_trip * 1000);
    reading(ui, next_row(card), _("Jitter"), "%.0f ms", readings->jitter * 1000);
    if (is_metered(scene)) reading(ui, next_row(card), _("Loss"), "%.1f%%", readings->loss * 100);
    reading(ui, next_row(card), _("Traffic in"), "%.0f B/s", readings->bytes_in);
    reading(ui, next_row(card), _("Traffic out"), "%.0f B/s", readings->bytes_out);
    if (scene->kind->realtime) {
        reading(ui, next_row(card), _("Your lead"), "%.0f ms", readings->lead * 1000);
        reading(ui, next_row(card), _("Others' delay"), "%.0f ms", readings->delay * 1000);
        correction_rows(ui, card, readings);
    }
    card_row(card, 0);
    if (is_metered(scene)) lag_dial(app, card);
    card_text(ui, card,
              scene->kind->realtime ? _("Outlines mark the server's positions.")
              : is_metered(scene)   ? _("Nobody steers here, so added lag delays only the pings.")
                                    : _("Each move waits for the server, so nothing is predicted."),
              ASIDE);
}

static void draw_wire_box(DrawList *draw_list, const Box *box, LineStyle wire) {
    vec3s corners[8];
    for (unsigned i = 0; i < COUNT_OF(corners); i++) {
        Vec3 local = vec(i & 1 ? box->half_size.x : -box->half_size.x,
                         i & 2 ? box->half_size.y : -box->half_size.y,
                         i & 4 ? box->half_size.z : -box->half_size.z);
        corners[i] = v3_from_vec(vec_add(box->centre, basis_to_world(&box->axes, local)));
        for (unsigned axis = 1; axis <= i; axis *= 2)
            if (i & axis) draw_list_line(draw_list, corners[i - axis], corners[i], wire);
    }
}

/* A ring about each end, and two upright outlines. */
static void draw_wire_capsule(DrawList *draw_list, Capsule capsule, LineStyle wire) {
    enum { ARC = 13 };
    double radius = capsule.radius, heights[] = {capsule.height - radius, radius};
    vec3s foot = v3_from_vec(capsule.foot);
    for (int end = 0; end < 2; end++)
        ring_draw(draw_list, v3_offset(foot, 0, heights[end], 0), v3(radius, 0, 0),
                  v3(0, 0, radius), wire);
    for (int plane = 0; plane < 2; plane++) {
        vec3s points[2 * ARC + 1];
        for (int i = 0; i <= 2 * ARC; i++) {
            int end = i / ARC % 2;
            double angle = PI * (end + (double)(i % ARC) / (ARC - 1)), out = radius * cos(angle);
            points[i] = v3_offset(foot, plane ? out : 0, heights[end] + radius * sin(angle),
                                  plane ? 0 : out);
        }
        draw_list_path(draw_list, points, COUNT_OF(points), wire);
    }
}

void ghosts_draw(WorldOverlay *overlay) {
    ViewHost *host = &overlay->app->host;
    DrawList *draw_list = &host->draw_list;
    if (!host->view->shape) return;
    LineStyle wire = {rgb(WHITE >> 8), 1.8, .on_top = true}, tether = wire;
    tether.dash = 0.1;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        const RenderPose *shown = body->shown;
        bool is_own = body == overlay->bodies.own;
        if (!is_own && vec_distance(shown->server_position, shown->pose.position) < 0.02) continue;
        Collider shape =
            host->view->shape(host->self, &host->frame, body->index, shown->server_position);
        vec3s eye = draw_list->camera.eye;
        /* From inside, it would only be bars across the picture. */
        if (capsule_separation(&shape, sphere_at_foot(vec(eye.x, eye.y - 0.3, eye.z), 0.3))
                .distance < 0)
            continue;
        if (shape.is_box)
            draw_wire_box(draw_list, &shape.box, wire);
        else
            draw_wire_capsule(draw_list, shape.capsule, wire);
        vec3s foot = v3_from_vec(shown->server_position);
        draw_list_line(draw_list, v3_offset(foot, 0, MOVER_RADIUS, 0),
                       v3_offset(v3_from_vec(shown->pose.position), 0, MOVER_RADIUS, 0), tether);
        if (!is_own) continue;
        /* A name may stand above a ball. A walker's feet are often out of the picture. */
        double height = host->view->uses_mouse_look ? shape.capsule.height
                                                    : -viewing_distance(&draw_list->camera) * 0.07;
        world_label_add(&overlay->tags, &overlay->app->ui, v3_offset(foot, 0, height, 0),
                        _("On the server"), 0);
    }
}
