#include "client/window/render/lines.h"

#include "client/window/render/shader.h"

#include <epoxy/gl.h>
#include <stdlib.h>

/* A line is drawn this share of the way nearer the eye, or a floor that it lies on would cut it. */
static const double LIFT = 0.006;

typedef struct {
    mat4s to_screen;
    vec3s eye;
    vec2s half_size; /* in pixels */
    double scale;
} Lens;

/* A place along a line. */
typedef struct {
    vec4s clip, colour;
    float half_width, dashes;
} Station;

bool ribbons_open(Ribbons *ribbons, Refusal *why) {
    *ribbons = (Ribbons){.program = program_build(ribbon_vert, "", ribbon_frag, why)};
    glGenVertexArrays(1, &ribbons->array);
    glGenBuffers(1, &ribbons->buffer);
    glBindVertexArray(ribbons->array);
    glBindBuffer(GL_ARRAY_BUFFER, ribbons->buffer);
    for (unsigned i = 0; i < sizeof(RibbonCorner) / sizeof(vec4s); i++) {
        size_t offset = i * sizeof(vec4s);
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(RibbonCorner), (void *)offset);
    }
    return ribbons->program != 0;
}

void ribbons_close(Ribbons *ribbons) {
    glDeleteProgram(ribbons->program);
    glDeleteBuffers(1, &ribbons->buffer);
    glDeleteVertexArrays(1, &ribbons->array);
    free(ribbons->corners.items);
}

static Station station_at(const Lens *lens, const StageLine *line, int end) {
    const Stroke *stroke = &line->strokes[end];
    double metres = line->lead + glms_vec3_distance(line->ends[0], line->ends[end]),
           dash = line->strokes[0].dash;
    vec3s lifted = blend(line->ends[end], lens->eye, LIFT);
    return (Station){glms_mat4_mulv(lens->to_screen, glms_vec4(lifted, 1)),
                     glms_vec4(stroke->colour, (float)(1 - stroke->transparency)),
                     (float)((stroke->width > 0 ? stroke->width : 2) * lens->scale / 2),
                     dash > 0 ? (float)(metres / dash) : 0};
}

static Station between(Station from, Station to, float share) {
    return (Station){
        glms_vec4_lerp(from.clip, to.clip, share), glms_vec4_lerp(from.colour, to.colour, share),
        glm_lerp(from.half_width, to.half_width, share), glm_lerp(from.dashes, to.dashes, share)};
}

static vec2s in_pixels(const Lens *lens, Station station) {
    return (vec2s){{station.clip.x / station.clip.w * lens->half_size.x,
                    station.clip.y / station.clip.w * lens->half_size.y}};
}

static void add_ribbon(Ribbons *ribbons, const Lens *lens, Station from, Station to, vec2s along) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        Station end = order[i] / 2 ? to : from;
        /* A pixel more on each side, for the soft edge. */
        float out = (order[i] % 2 ? 1.0F : -1.0F) * (end.half_width + 1);
        RibbonCorner corner = {end.clip, end.colour, {{out, end.half_width, end.dashes, 0}}};
        corner.clip.x -= along.y * out / lens->half_size.x * end.clip.w;
        corner.clip.y += along.x * out / lens->half_size.y * end.clip.w;
        (void)LIST_PUSH(ribbons->corners, corner);
    }
}

static void add_line(Ribbons *ribbons, const Lens *lens, const StageLine *line) {
    Station from = station_at(lens, line, 0), to = station_at(lens, line, 1);
    /* What is before the near plane has no place in the picture, so it is cut off first. */
    float from_depth = from.clip.z + from.clip.w, to_depth = to.clip.z + to.clip.w;
    if (from_depth <= 0 && to_depth <= 0) return;
    if (from_depth < 0 || to_depth < 0)
        *(from_depth < 0 ? &from : &to) = between(from, to, from_depth / (from_depth - to_depth));

    vec2s span = glms_vec2_sub(in_pixels(lens, to), in_pixels(lens, from));
    float length = glms_vec2_norm(span);
    if (!(length > 1e-3F)) return;
    vec2s along = glms_vec2_divs(span, length);
    if (line->is_arrow && to_depth >= 0) {
        float head = fminf(5 * to.half_width + 7 * (float)lens->scale, 0.6F * length);
        /* Perspective makes a share of the picture another share of the line. */
        float before = (length - head) * from.clip.w, after = head * to.clip.w;
        Station neck = between(from, to, before / (before + after)), barbs = neck;
        barbs.half_width = 0.42F * head;
        to.half_width = to.dashes = barbs.dashes = 0;
        add_ribbon(ribbons, lens, barbs, to, along);
        to = neck;
    }
    add_ribbon(ribbons, lens, from, to, along);
}

void ribbons_draw(Ribbons *ribbons, const Display *display, const Stage *stage, bool on_top) {
    Lens lens = {camera_matrix(&stage->camera),
                 stage->camera.eye,
                 {{(float)display->width / 2, (float)display->height / 2}},
                 display->scale};
    ribbons->corners.count = 0;
    for (size_t i = 0; i < stage->lines.count; i++)
        if (stage->lines.items[i].strokes[0].on_top == on_top)
            add_line(ribbons, &lens, &stage->lines.items[i]);
    if (ribbons->corners.count == 0) return;
    glUseProgram(ribbons->program);
    glBindVertexArray(ribbons->array);
    glBindBuffer(GL_ARRAY_BUFFER, ribbons->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(ribbons->corners.count * sizeof(RibbonCorner)),
                 ribbons->corners.items, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)ribbons->corners.count);
    glEnable(GL_CULL_FACE);
}
