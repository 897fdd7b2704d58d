#include "client/window/test_report.h"

#include "client/window/views/body_list.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/math/angle.h"

#include <inttypes.h>
#include <stdio.h>

/* The tick and the meter never rest, so by themselves they make only this many lines. */
enum { GAUGES_EVERY_MS = 250 };

/* Adding zero turns a negative zero into a plain one. */
static double rounded(double value, double parts) {
    return round(value * parts) / parts + 0.0;
}

static Vec3 in_centimetres(Vec3 at) {
    return (Vec3){rounded(at.x, 100), rounded(at.y, 100), rounded(at.z, 100)};
}

static void add_bodies(const ViewHost *host, cJSON *report) {
    BodyList bodies;
    body_list_fill(host->scene, &host->frame.render, &bodies);
    cJSON *list = cJSON_AddArrayToObject(report, "bodies");
    for (const BodyEntry *body = bodies.items; body < bodies.items + bodies.count; body++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddNumberToObject(entry, "index", (double)body->index);
        cJSON_AddStringToObject(entry, "name", body->name);
        if (body->seat != NO_SEAT) cJSON_AddNumberToObject(entry, "seat", body->seat);
        json_add_vector(entry, "position", in_centimetres(body->shown->pose.position));
        json_add_vector(entry, "on_server", in_centimetres(body->shown->server_position));
        cJSON_AddBoolToObject(entry, "predicted", body->shown->is_predicted);
    }
    if (bodies.own) cJSON_AddStringToObject(report, "you", bodies.own->name);
}

static void add_camera(const Camera *camera, cJSON *report) {
    vec3s ahead = glms_vec3_sub(camera->target, camera->eye);
    cJSON *entry = cJSON_AddObjectToObject(report, "camera");
    json_add_vector(entry, "eye", in_centimetres(vec(camera->eye.x, camera->eye.y, camera->eye.z)));
    json_add_real(entry, "yaw", rounded(atan2_deg(ahead.x, ahead.z), 10));
    json_add_real(entry, "pitch", rounded(atan2_deg(-ahead.y, hypotf(ahead.x, ahead.z)), 10));
    json_add_real(entry, "fov", rounded(camera->field_of_view, 100));
}

static void add_game(const App *app, cJSON *report) {
    const ViewHost *host = &app->host;
    const Scene *scene = host->scene;
    const ClientGame *game = host->frame.game;
    cJSON_AddStringToObject(report, "scene", scene->id);
    cJSON_AddStringToObject(report, "status", status_name(game->status));
    cJSON_AddBoolToObject(report, "busy", game->busy);
    cJSON_AddBoolToObject(report, "gliding", host->draw_list.is_moving);
    if (host->frame.render.seat != NO_SEAT)
        cJSON_AddNumberToObject(report, "seat", host->frame.render.seat);
    if (host->view->uses_mouse_look) add_camera(&host->draw_list.camera, report);
    add_bodies(host, report);
    scene->kind->text->state_to_json(scene->spec, game->state, report);
}

static void add_replay(ReplayPlayer *player, cJSON *report) {
    static const char *const findings[] = {
        [VERIFY_RUNNING] = "none yet", [VERIFY_VALID] = "valid", [VERIFY_INVALID] = "invalid"};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, game_hash(&player->seeker.game));
    cJSON_AddNumberToObject(report, "tick", player->seeker.game.tick);
    cJSON_AddStringToObject(report, "hash", hash);
    cJSON_AddBoolToObject(report, "playing", player->is_playing);
    cJSON_AddNumberToObject(report, "speed", player->speed);
    cJSON_AddStringToObject(report, "finding", findings[player->seeker.verifier.status]);
}

static void add_gauges(const App *app, cJSON *report) {
    const Netcode *netcode = &app->session.client.netcode;
    const NetStats *readings = &netcode->meter.stats;
    size_t count = readings->correction_count;
    const struct {
        const char *name;
        double value;
    } gauges[] = {
        {"round_trip", readings->round_trip},
        {"jitter", readings->jitter},
        {"loss", readings->loss},
        {"bytes_in", round(readings->bytes_in)},
        {"bytes_out", round(readings->bytes_out)},
        {"lead", readings->lead},
        {"delay", readings->delay},
        {"added_lag", netcode->fake_lag},
        {"corrections", (double)count},
        {"correction", count > 0 ? readings->corrections[count - 1] : 0},
        {"correction_p99", net_stats_correction_percentile(readings, 0.99)},
    };
    cJSON_AddNumberToObject(report, "tick", floor(app->host.frame.render.tick));
    cJSON *meter = cJSON_AddObjectToObject(report, "meter");
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        json_add_real(meter, gauges[i].name, rounded(gauges[i].value, 10000));
}

/* Keeps the report's text, and says whether it is new. */
static bool differs(Buffer *kept, const cJSON *report) {
    Buffer text = {0};
    json_write_compact(&text, report);
    bool is_new = !bytes_equal(buffer_bytes(&text), buffer_bytes(kept));
    buffer_free(kept);
    *kept = text;
    return is_new;
}

/* The count of frames is no news by itself. */
static void print_if_new(TestReport *reporter, cJSON *report) {
    if (!differs(&reporter->last_line, report)) return;
    reporter->printed_ms = os_now_ms();
    cJSON_AddNumberToObject(report, "frames", (double)reporter->frames);
    Buffer line = {0};
    json_write_compact(&line, report);
    puts(buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
}

void test_report_print(TestReport *reporter, App *app, const char *screen) {
    cJSON *report = app->ui.report;
    /* A replay that has just been opened or closed is not yet what the theatre shows. */
    const ClientRoom *shown = app->host.frame.room;
    bool in_replay = app->player && shown == &app->player->room;
    bool in_game = shown == &app->session.client.room && app->session.client.in_room;
    reporter->frames++;
    cJSON_AddStringToObject(report, "screen", screen);
    cJSON_AddNumberToObject(report, "scale", app->display.scale);
    cJSON_AddNumberToObject(report, "gamepads", (double)app->gamepads.open.count);
    cJSON_AddBoolToObject(report, "dialog", app->ui.has_dialog);
    cJSON_AddBoolToObject(report, "typing", app->ui.is_typing);
    cJSON_AddBoolToObject(report, "repeating", app->ui.key_repeats);
    cJSON_AddBoolToObject(report, "locked", app->ui.lock.is_on);
    if (in_game || in_replay) add_game(app, report);
    if (in_replay) add_replay(app->player, report);
    uint64_t now = os_now_ms();
    if (!differs(&reporter->last_news, report) && now - reporter->printed_ms < GAUGES_EVERY_MS)
        return;
    if (in_game) add_gauges(app, report);
    print_if_new(reporter, report);
}

void test_report_print_minimised(TestReport *reporter) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "screen", "minimised");
    buffer_clear(&reporter->last_news);
    print_if_new(reporter, report);
    cJSON_Delete(report);
}

void test_report_free(TestReport *reporter) {
    buffer_free(&reporter->last_news);
    buffer_free(&reporter->last_line);
}
