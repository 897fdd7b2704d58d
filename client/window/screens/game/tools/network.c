#include "client/window/screens/game/tools/network.h"

#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/panel_rows.h"
#include "common/motion/mover.h"

/* Numbers that changed in every frame would be unreadable. */
enum { REFRESH_MS = 250 };
enum { MAX_LAG_MS = 500, GRAPH_HEIGHT = 36, SCALE_WIDTH = 64, SAMPLES_PER_BAR = 5 };

/* Only when the netcode runs does the client measure loss, and only then can it add lag. */
static bool scene_uses_netcode(const Scene *scene) {
    return scene->kind->realtime || scene->kind->client_simulates;
}

static void refresh_stats(NetworkReadings *readings, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    if (platform_now_ms() - readings->copied_ms < REFRESH_MS) return;
    readings->copied_ms = platform_now_ms();
    readings->stats = client->netcode.meter.stats;
    if (scene_uses_netcode(ctx->host->scene) || !server_connection_link(&client->connection))
        return;
    PeerStats peer = server_connection_stats(&client->connection);
    readings->stats.round_trip = peer.round_trip_ms / 1000.0;
    readings->stats.jitter = peer.jitter_ms / 1000.0;
}

static void correction_graph(Ui *ui, Rect box, const NetStats *stats) {
    Rect scale = rect_cut_left(&box, SCALE_WIDTH, 0);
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

    ui_text(ui, scale, FORMAT("%.1f cm", top * 100), dim_style(TEXT_TINY, 1));
}

static void correction_rows(Ui *ui, Card *card, const NetStats *stats) {
    size_t count = stats->correction_count;
    panel_reading(ui, card, 0, _("Latest correction"),
                  FORMAT("%.1f cm", count > 0 ? stats->corrections[count - 1] * 100.0 : 0));
    panel_reading(ui, card, 0, _("99th percentile"),
                  FORMAT("%.1f cm", net_stats_correction_percentile(stats, 0.99) * 100));
    correction_graph(ui, rect_cut_top(&card->rest, GRAPH_HEIGHT, 0), stats);
}

static void lag_slider(ScreenContext *ctx, Card *card) {
    Netcode *netcode = &ctx->session->client.netcode;
    double lag = netcode->fake_lag * 1000;
    Slider spec = {"lag", _("Added lag"), " ms", 0, MAX_LAG_MS, .step = 10};
    if (slider(ctx->ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), spec, &lag))
        netcode->fake_lag = lag / 1000;
}

void network_rows(NetworkReadings *readings, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    const NetStats *stats = &readings->stats;
    refresh_stats(readings, ctx);
    panel_reading(ui, card, 0, _("Round trip"), FORMAT("%.0f ms", stats->round_trip * 1000));
    panel_reading(ui, card, 0, _("Jitter"), FORMAT("%.0f ms", stats->jitter * 1000));
    if (scene_uses_netcode(scene))
        panel_reading(ui, card, 0, _("Loss"), FORMAT("%.1f%%", stats->loss * 100));
    panel_reading(ui, card, 0, _("Traffic in"), FORMAT("%.0f B/s", stats->bytes_in));
    panel_reading(ui, card, 0, _("Traffic out"), FORMAT("%.0f B/s", stats->bytes_out));
    if (scene->kind->realtime) {
        panel_reading(ui, card, 0, _("Your lead"), FORMAT("%.0f ms", stats->lead * 1000));
        panel_reading(ui, card, 0, _("Others' delay"), FORMAT("%.0f ms", stats->delay * 1000));
        correction_rows(ui, card, stats);
    }
    card_row(card, 0);
    if (scene_uses_netcode(scene)) lag_slider(ctx, card);
    const char *note = scene_uses_netcode(scene)
                           ? _("Nobody steers here, so added lag delays only the pings.")
                           : _("Each move waits for the server, so nothing is predicted.");
    if (scene->kind->realtime) note = _("Outlines mark the server's positions.");
    panel_note(ui, card, note);
}

bool has_added_lag(const ScreenContext *ctx) {
    return ctx->session->client.netcode.fake_lag > 0 && scene_uses_netcode(ctx->host->scene);
}

void added_lag_row(ScreenContext *ctx, Card *card) {
    Netcode *netcode = &ctx->session->client.netcode;
    const char *text = FORMAT(_("%.0f ms of added lag"), netcode->fake_lag * 1000);
    Button remove = {.id = "remove lag", _("Remove")};
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (button(ctx->ui, rect_cut_right(&row, button_width(ctx->ui, remove), GAP), remove))
        netcode->fake_lag = 0;
    ui_label(ctx->ui, row, text, (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true, .lines = 2});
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

void draw_server_outlines(WorldOverlay *overlay) {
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
