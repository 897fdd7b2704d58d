#include "client/window/test_report.h"

#include "client/window/platform/events.h"
#include "client/window/views/body_list.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/math/angle.h"

#include <inttypes.h>
#include <stdio.h>

/* The gauges (the tick and the network statistics) change all the time. When nothing else has
 * changed, a line is printed only this often. */
enum { GAUGES_EVERY_MS = 250 };

/* Rounds to a multiple of 1 / `parts`. Adding zero turns a negative zero into a positive one. */
static double rounded(double value, double parts) {
    return round(value * parts) / parts + 0.0;
}

static Vec3 round_to_centimetres(Vec3 at) {
    return (Vec3){rounded(at.x, 100), rounded(at.y, 100), rounded(at.z, 100)};
}

static void add_bodies(const ViewHost *host, cJSON *json) {
    BodyList bodies;
    body_list_fill(host->scene, &host->frame.render, &bodies);
    cJSON *list = cJSON_AddArrayToObject(json, "bodies");
    for (const BodyEntry *body = bodies.items; body < bodies.items + bodies.count; body++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddNumberToObject(entry, "index", (double)body->index);
        cJSON_AddStringToObject(entry, "name", body->name);
        if (body->seat != NO_SEAT) cJSON_AddNumberToObject(entry, "seat", body->seat);
        json_add_vector(entry, "position", round_to_centimetres(body->shown->pose.position));
        json_add_vector(entry, "on_server", round_to_centimetres(body->shown->server_position));
        cJSON_AddBoolToObject(entry, "predicted", body->shown->is_predicted);
    }
    if (bodies.own) cJSON_AddStringToObject(json, "you", bodies.own->name);
}

static void add_camera(const Camera *camera, cJSON *json) {
    vec3s ahead = glms_vec3_sub(camera->target, camera->eye);
    cJSON *entry = cJSON_AddObjectToObject(json, "camera");
    json_add_vector(entry, "eye",
                    round_to_centimetres(vec(camera->eye.x, camera->eye.y, camera->eye.z)));
    json_add_real(entry, "yaw", rounded(atan2_deg(ahead.x, ahead.z), 10));
    json_add_real(entry, "pitch", rounded(atan2_deg(-ahead.y, hypotf(ahead.x, ahead.z)), 10));
    json_add_real(entry, "fov", rounded(camera->field_of_view, 100));
}

static bool rects_differ(Rect a, Rect b) {
    return a.x != b.x || a.y != b.y || a.width != b.width || a.height != b.height;
}

/* The camera is fitted to the open space of the previous pass, so it is about to move if the cards
 * have just changed that space. */
static bool is_gliding(const ViewHost *host) {
    const OpenSpace *next = &host->open, *fitted = &host->frame.open;
    return host->draw_list.is_moving ||
           (next->wide.width > 0 &&
            (rects_differ(next->wide, fitted->wide) || rects_differ(next->tall, fitted->tall)));
}

static void add_game(const ViewHost *host, cJSON *json) {
    const Scene *scene = host->scene;
    const ClientGame *game = host->frame.game;
    cJSON_AddStringToObject(json, "scene", scene->id);
    cJSON_AddStringToObject(json, "status", status_name(game->status));
    cJSON_AddBoolToObject(json, "busy", game->busy);
    cJSON_AddBoolToObject(json, "gliding", is_gliding(host));
    if (host->frame.render.seat != NO_SEAT)
        cJSON_AddNumberToObject(json, "seat", host->frame.render.seat);
    if (host->view->uses_mouse_look) add_camera(&host->draw_list.camera, json);
    add_bodies(host, json);
    scene->kind->text->state_to_json(scene->spec, game->state, json);
}

static void add_replay(ReplayPlayer *player, cJSON *json) {
    static const char *const statuses[] = {
        [VERIFY_RUNNING] = "none yet", [VERIFY_VALID] = "valid", [VERIFY_INVALID] = "invalid"};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, game_hash(&player->seeker.game));
    cJSON_AddNumberToObject(json, "tick", player->seeker.game.tick);
    cJSON_AddStringToObject(json, "hash", hash);
    cJSON_AddBoolToObject(json, "playing", player->is_playing);
    cJSON_AddNumberToObject(json, "speed", player->speed);
    cJSON_AddStringToObject(json, "finding", statuses[player->seeker.verifier.status]);
}

static void add_gauges(const ScreenContext *ctx, cJSON *json) {
    const Netcode *netcode = &ctx->session->client.netcode;
    const NetStats *stats = &netcode->meter.stats;
    size_t count = stats->correction_count;
    const struct {
        const char *name;
        double value;
    } gauges[] = {
        {"round_trip", stats->round_trip},
        {"jitter", stats->jitter},
        {"loss", stats->loss},
        {"bytes_in", round(stats->bytes_in)},
        {"bytes_out", round(stats->bytes_out)},
        {"lead", stats->lead},
        {"delay", stats->delay},
        {"added_lag", netcode->fake_lag},
        {"corrections", (double)count},
        {"correction", count > 0 ? stats->corrections[count - 1] : 0},
        {"correction_p99", net_stats_correction_percentile(stats, 0.99)},
    };
    cJSON_AddNumberToObject(json, "tick", floor(ctx->frame->render.tick));
    cJSON *meter = cJSON_AddObjectToObject(json, "meter");
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        json_add_real(meter, gauges[i].name, rounded(gauges[i].value, 10000));
}

/* Stores the JSON's text in `kept`, and returns true if it differs from what was there. */
static bool update_text(Buffer *kept, const cJSON *json) {
    Buffer text = {0};
    json_write_compact(&text, json);
    bool is_new = !bytes_equal(buffer_bytes(&text), buffer_bytes(kept));
    buffer_free(kept);
    *kept = text;
    return is_new;
}

/* The frame count is added after the comparison, since it changes in every frame. */
static void print_if_new(TestReport *report, cJSON *json) {
    if (!update_text(&report->last_line, json)) return;
    report->printed_ms = platform_now_ms();
    cJSON_AddNumberToObject(json, "frames", (double)report->frames);
    Buffer line = {0};
    json_write_compact(&line, json);
    puts(buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
}

void test_report_print(TestReport *report, const char *screen, const ScreenContext *ctx,
                       ReplayPlayer *replay) {
    cJSON *json = ctx->ui->report;
    /* A replay that was opened or closed in this pass is not yet what the view shows. */
    const ClientRoom *shown = ctx->frame->room;
    bool in_replay = replay && shown == &replay->room;
    bool in_game = shown == ctx->room && ctx->session->client.in_room;
    report->frames++;
    cJSON_AddStringToObject(json, "screen", screen);
    cJSON_AddNumberToObject(json, "scale", ctx->ui->scale);
    cJSON_AddNumberToObject(json, "gamepads", (double)events_gamepad_count());
    cJSON_AddBoolToObject(json, "dialog", ctx->ui->has_dialog);
    cJSON_AddBoolToObject(json, "typing", ctx->ui->is_typing);
    cJSON_AddBoolToObject(json, "repeating", ctx->ui->key_repeats);
    cJSON_AddBoolToObject(json, "locked", ctx->ui->lock.is_on);
    if (in_game || in_replay) add_game(ctx->host, json);
    if (in_replay) add_replay(replay, json);
    uint64_t now = platform_now_ms();
    if (!update_text(&report->last_state, json) && now - report->printed_ms < GAUGES_EVERY_MS)
        return;
    if (in_game) add_gauges(ctx, json);
    print_if_new(report, json);
}

void test_report_print_minimised(TestReport *report) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "screen", "minimised");
    buffer_clear(&report->last_state);
    print_if_new(report, json);
    cJSON_Delete(json);
}

void test_report_free(TestReport *report) {
    buffer_free(&report->last_state);
    buffer_free(&report->last_line);
}
