#include "client/window/render/lines.h"

#include "client/window/render/shader.h"

#include <epoxy/gl.h>
#include <stdlib.h>

/* Lines move this fraction of the way towards the eye, to avoid z-fighting with the floor. */
static const double DEPTH_BIAS = 0.006;

typedef struct {
    mat4s to_screen;
    vec3s eye;
    vec2s half_size; /* in pixels */
    double scale;
} Projection;

typedef struct {
    vec4s clip, colour;
    float half_width, dashes;
} LinePoint;

bool lines_init(LineRenderer *renderer, Error *err) {
    *renderer = (LineRenderer){.program = shader_build(line_vert, "", line_frag, err)};
    glGenVertexArrays(1, &renderer->array);
    glGenBuffers(1, &renderer->buffer);
    glBindVertexArray(renderer->array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    for (unsigned i = 0; i < sizeof(LineVertex) / sizeof(vec4s); i++) {
        size_t offset = i * sizeof(vec4s);
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(LineVertex), (void *)offset);
    }
    return renderer->program != 0;
}

void lines_free(LineRenderer *renderer) {
    glDeleteProgram(renderer->program);
    glDeleteBuffers(1, &renderer->buffer);
    glDeleteVertexArrays(1, &renderer->array);
    free(renderer->vertices.items);
}

static LinePoint line_point_at(const Projection *projection, const DrawLine *line, int end) {
    const LineStyle *style = &line->styles[end];
    double metres = line->dash_offset + glms_vec3_distance(line->ends[0], line->ends[end]),
           dash = line->styles[0].dash;
    vec3s lifted = v3_lerp(line->ends[end], projection->eye, DEPTH_BIAS);
    return (LinePoint){glms_mat4_mulv(projection->to_screen, glms_vec4(lifted, 1)),
                       glms_vec4(style->colour, (float)(1 - style->transparency)),
                       (float)((style->width > 0 ? style->width : 2) * projection->scale / 2),
                       dash > 0 ? (float)(metres / dash) : 0};
}

static LinePoint line_point_lerp(LinePoint from, LinePoint to, float fraction) {
    return (LinePoint){glms_vec4_lerp(from.clip, to.clip, fraction),
                       glms_vec4_lerp(from.colour, to.colour, fraction),
                       glm_lerp(from.half_width, to.half_width, fraction),
                       glm_lerp(from.dashes, to.dashes, fraction)};
}

static vec2s in_pixels(const Projection *projection, LinePoint station) {
    return (vec2s){{station.clip.x / station.clip.w * projection->half_size.x,
                    station.clip.y / station.clip.w * projection->half_size.y}};
}

static void add_quad(LineRenderer *renderer, const Projection *projection, LinePoint from,
                     LinePoint to, vec2s along) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        LinePoint end = order[i] / 2 ? to : from;
        /* Each side gets one more pixel, for antialiasing. */
        float out = (order[i] % 2 ? 1.0F : -1.0F) * (end.half_width + 1);
        LineVertex vertex = {end.clip, end.colour, {{out, end.half_width, end.dashes, 0}}};
        vertex.clip.x -= along.y * out / projection->half_size.x * end.clip.w;
        vertex.clip.y += along.x * out / projection->half_size.y * end.clip.w;
        (void)LIST_PUSH(renderer->vertices, vertex);
    }
}

static void add_line(LineRenderer *renderer, const Projection *projection, const DrawLine *line) {
    LinePoint from = line_point_at(projection, line, 0), to = line_point_at(projection, line, 1);
    /* Clip the line at the near plane first, since points behind it cannot be projected. */
    float from_depth = from.clip.z + from.clip.w, to_depth = to.clip.z + to.clip.w;
    if (from_depth <= 0 && to_depth <= 0) return;
    if (from_depth < 0 || to_depth < 0)
        *(from_depth < 0 ? &from : &to) =
            line_point_lerp(from, to, from_depth / (from_depth - to_depth));

    vec2s span = glms_vec2_sub(in_pixels(projection, to), in_pixels(projection, from));
    float length = glms_vec2_norm(span);
    if (!(length > 1e-3F)) return;
    vec2s along = glms_vec2_divs(span, length);
    if (line->is_arrow && to_depth >= 0) {
        float head = fminf(5 * to.half_width + 7 * (float)projection->scale, 0.6F * length);
        /* The head's length is in pixels, so interpolate with perspective correction. */
        float before = (length - head) * from.clip.w, after = head * to.clip.w;
        LinePoint neck = line_point_lerp(from, to, before / (before + after)), head_base = neck;
        head_base.half_width = 0.42F * head;
        to.half_width = to.dashes = head_base.dashes = 0;
        add_quad(renderer, projection, head_base, to, along);
        to = neck;
    }
    add_quad(renderer, projection, from, to, along);
}

void lines_draw(LineRenderer *renderer, const Display *display, const DrawList *list, bool on_top) {
    Projection projection = {camera_matrix(&list->camera),
                             list->camera.eye,
                             {{(float)display->width / 2, (float)display->height / 2}},
                             display->scale};
    renderer->vertices.count = 0;
    for (size_t i = 0; i < list->lines.count; i++)
        if (list->lines.items[i].styles[0].on_top == on_top)
            add_line(renderer, &projection, &list->lines.items[i]);
    if (renderer->vertices.count == 0) return;
    glUseProgram(renderer->program);
    glBindVertexArray(renderer->array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->vertices.count * sizeof(LineVertex)),
                 renderer->vertices.items, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)renderer->vertices.count);
    glEnable(GL_CULL_FACE);
}
