#include "client/window/screens/game/people/pins.h"

#include "client/core/text/events.h"
#include "client/window/views/base/palette.h"
#include "client/window/views/base/world_labels.h"
#include "common/game/marker.h"

enum { HEAD_RADIUS = 14, PIN_HEIGHT = 42, DROP = 26, RIPPLE_RADIUS = 34, MAX_NAME_WIDTH = 240 };

/* In seconds. */
static const double LIFETIME = 5, FADE = 0.5, LANDING = 0.2, PULSE = 1.1;
/* How far along the line of sight a marker is put if that does not meet the ground, in metres. */
static const double SKY_DISTANCE = 60;

bool pins_pick(const ScreenContext *ctx, UiPoint at, ViewPoint *point) {
    const ViewHost *host = ctx->host;
    const Ui *ui = ctx->ui;
    vec2s place = {{(float)at.x, (float)at.y}};
    if (host->view->point_at) return host->view->point_at(host->self, ctx->frame, ui, place, point);
    Ray ray = screen_ray(&host->draw_list.camera, ui, place);
    vec3s hit;
    if (!ray_hits_plane(ray, v3_splat(0), v3(0, 1, 0), &hit))
        hit = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, (float)SKY_DISTANCE));
    *point = (ViewPoint){.at = vec_from_v3(hit)};
    return true;
}

bool pins_locate(const ScreenContext *ctx, ViewPoint point, UiPoint *at) {
    const ViewHost *host = ctx->host;
    const Ui *ui = ctx->ui;
    vec2s found;
    if (!marker_has_subject(host->scene, point.subject)) point.subject = 0;
    bool is_found =
        host->view->locate
            ? host->view->locate(host->self, ctx->frame, ui, point, &found)
            : world_to_screen(&host->draw_list.camera, ui, v3_from_vec(point.at), &found);
    if (!is_found) return false;
    *at = (UiPoint){found.x, found.y};
    return true;
}

/* A mover's pin has the colour of their body. */
static uint32_t colour_of(const ClientRoom *room, const ClientMarker *marker) {
    const ClientMember *member = client_room_find_member(room, marker->member);
    bool has_body = member && member->part == PART_PLAYER && room->scene->kind->realtime;
    return seat_hex(has_body ? member->seat : marker->member - 1) << 8 | 0xFF;
}

static uint32_t faded(uint32_t colour, double opacity) {
    return (colour & 0xFFFFFF00) | (uint8_t)(255 * clamp(opacity, 0, 1));
}

static void draw_drop_shape(Ui *ui, UiPoint tip, double grown, uint32_t colour) {
    double radius = HEAD_RADIUS + grown;
    UiPoint head = {tip.x, tip.y - PIN_HEIGHT + HEAD_RADIUS}, stem = {tip.x, tip.y - HEAD_RADIUS};
    ui_shape(ui, (Shape2d){rect_of_circle(stem.x, stem.y, HEAD_RADIUS + 1.6 * grown), colour,
                           .rotation = PI, .form = FORM_TRIANGLE});
    ui_box(ui, rect_of_circle(head.x, head.y, radius), colour, radius);
}

static void draw_name(Ui *ui, UiPoint above, const char *name) {
    TextStyle style = {TEXT_SMALL, COLOUR_TEXT, true, true, .lines = 4};
    Rect text = ui_measure(ui, name, style, MAX_NAME_WIDTH), safe = ui->safe;
    Rect pill = {0, 0, text.width + 2 * GAP + 4, text.height + 6};
    pill.x = clamp(above.x - pill.width / 2, safe.x, safe.x + safe.width - pill.width);
    pill.y = fmax(above.y - pill.height, safe.y);
    ui_shape(ui, (Shape2d){{pill.x, pill.y + 2, pill.width, pill.height},
                           COLOUR_SHADOW,
                           CORNER_RADIUS,
                           .softness = 5});
    ui_box(ui, pill, COLOUR_CARD, CORNER_RADIUS);
    ui_label(ui, rect_centred(pill, MAX_NAME_WIDTH, pill.height), name, style);
}

static void draw_pin(ScreenContext *ctx, const ClientMarker *marker, UiPoint at, double age) {
    Ui *ui = ctx->ui;
    bool is_still = ctx->settings->view.reduces_motion;
    uint32_t colour = colour_of(ctx->room, marker);
    double opacity = clamp((LIFETIME - age) / FADE, 0, 1),
           ripple = is_still ? 0.4 : fmod(age / PULSE, 1),
           radius = RIPPLE_RADIUS * (0.15 + 0.85 * ripple);
    ui_shape(ui, (Shape2d){rect_of_circle(at.x, at.y, radius + 1.5),
                           faded(WHITE, opacity * (1 - ripple)), radius + 1.5, .outline = 7});
    ui_shape(ui, (Shape2d){rect_of_circle(at.x, at.y, radius),
                           faded(colour, opacity * (1 - ripple)), radius, .outline = 4});

    UiPoint tip = {at.x, at.y - (is_still ? 0 : DROP * (1 - smoothstep(0, LANDING, age)))};
    draw_drop_shape(ui, tip, 2.5, faded(WHITE, opacity));
    draw_drop_shape(ui, tip, 0, faded(colour, opacity));
    UiPoint head = {tip.x, tip.y - PIN_HEIGHT + HEAD_RADIUS};
    ui_box(ui, rect_of_circle(head.x, head.y, 5), faded(WHITE, opacity), 5);
    if (opacity == 1) draw_name(ui, (UiPoint){tip.x, tip.y - PIN_HEIGHT - 6}, marker->name);
}

static void announce(ScreenContext *ctx, const ClientMarker *marker) {
    Buffer sentence = {0};
    describe_marker(ctx->room, marker, &sentence);
    ctx->ui->section = SECTION_NEWS;
    ui_describe(
        ctx->ui,
        (Widget){WIDGET_TEXT, {ctx->ui->width / 2, 0, 1, 1}, .label = buffer_text(&sentence)});
    buffer_free(&sentence);
}

/* A marker that is beyond the window's edge is shown at that edge. */
static UiPoint kept_in_sight(const Ui *ui, UiPoint at) {
    Rect inside = rect_grown(ui->safe, -HEAD_RADIUS);
    return (UiPoint){clamp(at.x, inside.x, inside.x + inside.width),
                     clamp(at.y, inside.y + PIN_HEIGHT, inside.y + inside.height)};
}

void pins_draw(ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ClientMarkers *markers = &ctx->room->markers;
    Section section = ui->section;
    for (size_t i = 0; i < markers->count; i++) {
        const ClientMarker *marker = &markers->items[i];
        double age = (double)(platform_now_ms() - marker->received_ms) / 1000;
        if (age >= LIFETIME || marker->game != client_room_you(ctx->room)->game) continue;
        ui_animate(ui);
        announce(ctx, marker);
        UiPoint at;
        if (!pins_locate(ctx, (ViewPoint){marker->subject, marker->at}, &at)) continue;
        at = kept_in_sight(ui, at);
        ui->section = SECTION_SCENE;
        ui->draws_beneath = true;
        draw_pin(ctx, marker, at, age);
        ui->draws_beneath = false;
        ui_report_target(ui, FORMAT("marker %s", marker->name), at.x, at.y);
    }
    ui->section = section;
}
