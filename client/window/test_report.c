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

static void add_bodies(const Theatre *theatre, cJSON *report) {
    SeenBodies bodies;
    bodies_see(theatre->scene, &theatre->moment.picture, &bodies);
    cJSON *list = cJSON_AddArrayToObject(report, "bodies");
    for (const SeenBody *body = bodies.items; body < bodies.items + bodies.count; body++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddNumberToObject(entry, "index", (double)body->index);
        cJSON_AddStringToObject(entry, "name", body->name);
        if (body->seat != NO_SEAT) cJSON_AddNumberToObject(entry, "seat", body->seat);
        json_add_vector(entry, "position", in_centimetres(body->shown->pose.position));
        json_add_vector(entry, "on_server", in_centimetres(body->shown->on_server));
        cJSON_AddBoolToObject(entry, "predicted", body->shown->is_predicted);
    }
    if (bodies.own) cJSON_AddStringToObject(report, "you", bodies.own->name);
}

static void add_camera(const Camera *camera, cJSON *report) {
    vec3s ahead = glms_vec3_sub(camera->target, camera->eye);
    cJSON *entry = cJSON_AddObjectToObject(report, "camera");
    json_add_vector(entry, "eye", in_centimetres(vec(camera->eye.x, camera->eye.y, camera->eye.z)));
    json_add_real(entry, "yaw", rounded(arctangent(ahead.x, ahead.z), 10));
    json_add_real(entry, "pitch", rounded(arctangent(-ahead.y, hypotf(ahead.x, ahead.z)), 10));
    json_add_real(entry, "fov", rounded(camera->field_of_view, 100));
}

static void add_game(const App *app, cJSON *report) {
    const Theatre *theatre = &app->theatre;
    const Scene *scene = theatre->scene;
    const GameView *game = theatre->moment.game;
    cJSON_AddStringToObject(report, "scene", scene->id);
    cJSON_AddStringToObject(report, "status", status_name(game->status));
    cJSON_AddBoolToObject(report, "busy", game->busy);
    cJSON_AddBoolToObject(report, "gliding", theatre->stage.is_gliding);
    if (theatre->moment.picture.seat != NO_SEAT)
        cJSON_AddNumberToObject(report, "seat", theatre->moment.picture.seat);
    if (theatre->view->looks_with_mouse) add_camera(&theatre->stage.camera, report);
    add_bodies(theatre, report);
    scene->kind->voice->state_to_json(scene->spec, game->state, report);
}

static void add_replay(Screening *screening, cJSON *report) {
    static const char *const findings[] = {
        [FINDING_NONE_YET] = "none yet", [FINDING_VALID] = "valid", [FINDING_INVALID] = "invalid"};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, game_hash(&screening->reel.game));
    cJSON_AddNumberToObject(report, "tick", screening->reel.game.tick);
    cJSON_AddStringToObject(report, "hash", hash);
    cJSON_AddBoolToObject(report, "playing", screening->is_playing);
    cJSON_AddNumberToObject(report, "speed", screening->speed);
    cJSON_AddStringToObject(report, "finding", findings[screening->reel.scout.finding]);
}

static void add_gauges(const App *app, cJSON *report) {
    const Pilot *pilot = &app->visit.client.pilot;
    const Readings *readings = &pilot->meter.readings;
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
        {"added_lag", pilot->added_lag},
        {"corrections", (double)count},
        {"correction", count > 0 ? readings->corrections[count - 1] : 0},
        {"correction_p99", readings_correction(readings, 0.99)},
    };
    cJSON_AddNumberToObject(report, "tick", floor(app->theatre.moment.picture.tick));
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
static void print_if_new(Reporter *reporter, cJSON *report) {
    if (!differs(&reporter->last_line, report)) return;
    reporter->printed_ms = system_now_ms();
    cJSON_AddNumberToObject(report, "frames", (double)reporter->frames);
    Buffer line = {0};
    json_write_compact(&line, report);
    puts(buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
}

void reporter_print(Reporter *reporter, App *app, const char *screen) {
    cJSON *report = app->ui.report;
    /* A replay that has just been opened or closed is not yet what the theatre shows. */
    const RoomView *shown = app->theatre.moment.room;
    bool in_replay = app->screening && shown == &app->screening->room;
    bool in_game = shown == &app->visit.client.room && app->visit.client.in_room;
    reporter->frames++;
    cJSON_AddStringToObject(report, "screen", screen);
    cJSON_AddNumberToObject(report, "scale", app->display.scale);
    cJSON_AddNumberToObject(report, "gamepads", (double)app->gamepads.open.count);
    cJSON_AddBoolToObject(report, "dialog", app->ui.has_dialog);
    cJSON_AddBoolToObject(report, "typing", app->ui.is_typing);
    cJSON_AddBoolToObject(report, "repeating", app->ui.key_repeats);
    cJSON_AddBoolToObject(report, "locked", app->ui.lock.is_on);
    if (in_game || in_replay) add_game(app, report);
    if (in_replay) add_replay(app->screening, report);
    uint64_t now = system_now_ms();
    if (!differs(&reporter->last_news, report) && now - reporter->printed_ms < GAUGES_EVERY_MS)
        return;
    if (in_game) add_gauges(app, report);
    print_if_new(reporter, report);
}

void reporter_print_unseen(Reporter *reporter) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "screen", "minimised");
    buffer_clear(&reporter->last_news);
    print_if_new(reporter, report);
    cJSON_Delete(report);
}

void reporter_free(Reporter *reporter) {
    buffer_free(&reporter->last_news);
    buffer_free(&reporter->last_line);
}
