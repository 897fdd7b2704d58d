#include "client/window/screens/game/tools/network.h"

#include "client/window/ui/slider.h"

#include <stdio.h>

/* Numbers that changed in every frame would be unreadable. */
enum { REFRESH_MS = 250 };
enum { MAX_LAG_MS = 500, GRAPH_HEIGHT = 36, SAMPLES_PER_BAR = 5 };

static const TextStyle NOTE_STYLE = {11, COLOUR_DIM, .lines = 3};

bool scene_uses_netcode(const Scene *scene) {
    return scene->kind->realtime || scene->kind->client_simulates;
}

static Rect next_row(Card *card) {
    return rect_cut_top(&card->rest, VALUE_ROW_HEIGHT, 0);
}

static void refresh_stats(NetworkPanel *panel, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    if (platform_now_ms() - panel->copied_ms < REFRESH_MS) return;
    panel->copied_ms = platform_now_ms();
    panel->stats = client->netcode.meter.stats;
    if (scene_uses_netcode(ctx->host->scene) || !server_connection_link(&client->connection))
        return;
    PeerStats stats = server_connection_stats(&client->connection);
    panel->stats.round_trip = stats.round_trip_ms / 1000.0;
    panel->stats.jitter = stats.jitter_ms / 1000.0;
}

static void correction_graph(Ui *ui, Rect box, const NetStats *readings) {
    double top = fmax(0.01, net_stats_correction_percentile(readings, 1));
    double width = box.width * SAMPLES_PER_BAR / NET_STATS_SAMPLES;
    ui_box(ui, box, COLOUR_BUTTON, 4);
    /* Each bar shows the worst of several samples, and the newest bar is at the right. */
    for (size_t age = 0, bar = 1; age < readings->correction_count; bar++) {
        double worst = 0;
        for (; age < bar * SAMPLES_PER_BAR && age < readings->correction_count; age++)
            worst = fmax(worst, readings->corrections[readings->correction_count - 1 - age]);
        double height = fmax(1, box.height * worst / top);
        ui_box(ui,
               (Rect){box.x + box.width - (double)bar * width, box.y + box.height - height,
                      width - 1, height},
               COLOUR_ACCENT, 0);
    }
    char scale[32];
    snprintf(scale, sizeof scale, "%.1f cm", top * 100);
    ui_text(ui, rect_grown(box, -3), scale, NOTE_STYLE);
}

static void correction_rows(Ui *ui, Card *card, const NetStats *readings) {
    size_t count = readings->correction_count;
    value_row(ui, next_row(card), _("Latest correction"), "%.1f cm",
              count > 0 ? readings->corrections[count - 1] * 100.0 : 0);
    value_row(ui, next_row(card), _("99th percentile"), "%.1f cm",
              net_stats_correction_percentile(readings, 0.99) * 100);
    card_row(card, -4);
    correction_graph(ui, rect_cut_top(&card->rest, GRAPH_HEIGHT, 0), readings);
}

static void lag_slider(ScreenContext *ctx, Card *card) {
    Netcode *netcode = &ctx->session->client.netcode;
    double lag = netcode->fake_lag * 1000;
    Slider spec = {"lag", _("Added lag"), " ms", 0, MAX_LAG_MS, .step = 10};
    if (slider(ctx->ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), spec, &lag))
        netcode->fake_lag = lag / 1000;
}

void network_rows(NetworkPanel *panel, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    const NetStats *readings = &panel->stats;
    refresh_stats(panel, ctx);
    value_row(ui, next_row(card), _("Round trip"), "%.0f ms", readings->round_trip * 1000);
    value_row(ui, next_row(card), _("Jitter"), "%.0f ms", readings->jitter * 1000);
    if (scene_uses_netcode(scene))
        value_row(ui, next_row(card), _("Loss"), "%.1f%%", readings->loss * 100);
    value_row(ui, next_row(card), _("Traffic in"), "%.0f B/s", readings->bytes_in);
    value_row(ui, next_row(card), _("Traffic out"), "%.0f B/s", readings->bytes_out);
    if (scene->kind->realtime) {
        value_row(ui, next_row(card), _("Your lead"), "%.0f ms", readings->lead * 1000);
        value_row(ui, next_row(card), _("Others' delay"), "%.0f ms", readings->delay * 1000);
        correction_rows(ui, card, readings);
    }
    card_row(card, 0);
    if (scene_uses_netcode(scene)) lag_slider(ctx, card);
    card_text(ui, card,
              scene->kind->realtime ? _("Outlines mark the server's positions.")
              : scene_uses_netcode(scene)
                  ? _("Nobody steers here, so added lag delays only the pings.")
                  : _("Each move waits for the server, so nothing is predicted."),
              NOTE_STYLE);
}
