#include "client/window/render/renderer.h"

#include "client/window/platform/gl.h"

#include <stdlib.h>

enum { STARS = 9000 };

static vec3s sun_direction(void) {
    return glms_vec3_normalize(v3(-0.36, 0.68, -0.64));
}

static void make_shadow_map(Renderer *renderer) {
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, renderer->shadow_size,
                 renderer->shadow_size, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void make_line_buffer(Renderer *renderer) {
    glGenVertexArrays(1, &renderer->line_array);
    glGenBuffers(1, &renderer->line_buffer);
    glBindVertexArray(renderer->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->line_buffer);
    for (unsigned i = 0; i < sizeof(LineVertex) / sizeof(vec4s); i++) {
        size_t offset = i * sizeof(vec4s);
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(LineVertex), (void *)offset);
    }
}

static Shader start_world_shader(const char *vertex, const char *fragment, const char *option,
                                 Quality quality) {
    Buffer world = {0};
    buffer_printf(&world, "%s%s%s", option, quality == QUALITY_HIGH ? "#define SOFT_SHADOWS\n" : "",
                  world_glsl);
    Shader shader = shader_start(vertex, buffer_text(&world), fragment);
    buffer_free(&world);
    return shader;
}

bool renderer_init(Renderer *renderer, Quality quality, Error *err) {
    static const char *const options[SHADING_COUNT] = {
        [SHADING_MATTE] = "#define MATTE\n",
        [SHADING_SHINY] = "",
        [SHADING_MATTE_GRID] = "#define MATTE\n#define GRID\n",
        [SHADING_SHINY_GRID] = "#define GRID\n",
        [SHADING_TILED] = "#define MATTE\n#define TILED\n",
        [SHADING_DISTANT] = "#define MATTE\n#define DISTANT\n",
        [SHADING_SPACE] = "#define SPACE\n",
    };
    mesh_set_low_detail(quality == QUALITY_LOW);
    *renderer = (Renderer){
        .shadow_size = quality == QUALITY_HIGH     ? 2048
                       : quality == QUALITY_MEDIUM ? 1024
                                                   : 512,
        .depth = shader_start(solid_vert, "", depth_frag),
        .water = start_world_shader(solid_vert, water_frag, "", quality),
        .sky = start_world_shader(sky_vert, sky_frag, "", quality),
        .stars = shader_start(stars_vert, "", stars_frag),
        .line = shader_start(line_vert, "", line_frag),
    };
    for (size_t i = 0; i < SHADING_COUNT; i++)
        renderer->solid[i] = start_world_shader(solid_vert, solid_frag, options[i], quality);
    glGenVertexArrays(1, &renderer->empty_vertex_array);
    make_shadow_map(renderer);
    make_line_buffer(renderer);
    for (size_t i = 0; i < SHADING_COUNT; i++)
        if (!shader_finish(&renderer->solid[i], err)) return false;
    return shader_finish(&renderer->depth, err) && shader_finish(&renderer->water, err) &&
           shader_finish(&renderer->sky, err) && shader_finish(&renderer->stars, err) &&
           shader_finish(&renderer->line, err);
}

void renderer_free(Renderer *renderer) {
    shader_free(&renderer->depth);
    for (size_t i = 0; i < SHADING_COUNT; i++) shader_free(&renderer->solid[i]);
    shader_free(&renderer->water);
    shader_free(&renderer->sky);
    shader_free(&renderer->stars);
    shader_free(&renderer->line);
    glDeleteVertexArrays(1, &renderer->empty_vertex_array);
    glDeleteFramebuffers(1, &renderer->shadow_target);
    glDeleteTextures(1, &renderer->shadow_map);
    glDeleteBuffers(1, &renderer->line_buffer);
    glDeleteVertexArrays(1, &renderer->line_array);
    free(renderer->line_vertices.items);
    free(renderer->transparent.items);
}

static mat4s shadow_matrix(const Renderer *renderer, const DrawList *list) {
    float reach = list->shadow_radius > 0 ? (float)list->shadow_radius : 12;
    vec3s middle = list->shadow_centre;
    mat4s matrix = glms_mat4_mul(
        glms_ortho(-reach, reach, -reach * 0.8F, reach * 0.8F, 0, reach * 4),
        look_at_matrix(glms_vec3_muladds(sun_direction(), reach * 2, middle), middle));
    /* Snap to whole texels, or the edges of shadows would shimmer. */
    float texels = (float)renderer->shadow_size / 2;
    matrix.m30 = roundf(matrix.m30 * texels) / texels;
    matrix.m31 = roundf(matrix.m31 * texels) / texels;
    return matrix;
}

static void draw_shadows(const Renderer *renderer, const DrawList *list) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_size, renderer->shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    glUseProgram(renderer->depth.program);
    shader_set_mat4(&renderer->depth, UNIFORM_TO_SCREEN, shadow_matrix(renderer, list));
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        if (item->casts_no_shadow) continue;
        shader_set_mat4(&renderer->depth, UNIFORM_POSE, item->pose);
        mesh_draw(item->mesh);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void use_world_shader(const Renderer *renderer, const Shader *shader, const DrawList *list) {
    glUseProgram(shader->program);
    shader_set_mat4(shader, UNIFORM_TO_SCREEN, camera_matrix(&list->camera));
    shader_set_mat4(shader, UNIFORM_TO_SHADOW, shadow_matrix(renderer, list));
    shader_set_float(shader, UNIFORM_SHADOW_TEXEL, 1.0 / renderer->shadow_size);
    shader_set_vec3(shader, UNIFORM_EYE, list->camera.eye);
    shader_set_float(shader, UNIFORM_SUBJECT_RANGE,
                     glms_vec3_distance(list->camera.eye, list->camera.target));
    shader_set_vec3(shader, UNIFORM_SUN, sun_direction());
    /* The time wraps around before single precision would make the waves stutter. */
    shader_set_float(shader, UNIFORM_SECONDS, fmod(list->seconds, 7200));
    shader_set_float(shader, UNIFORM_DIMMING, list->dimming);
    shader_set_float(shader, UNIFORM_NIGHT, list->night);
}

static Shading shading_of(const DrawList *list, const DrawItem *item) {
    if (list->is_space) return SHADING_SPACE;
    if (item->is_distant) return SHADING_DISTANT;
    if (item->is_tiled) return SHADING_TILED;
    bool is_shiny = item->gloss > 0 || item->glow > 0 || item->is_halo;
    if (item->has_grid) return is_shiny ? SHADING_SHINY_GRID : SHADING_MATTE_GRID;
    return is_shiny ? SHADING_SHINY : SHADING_MATTE;
}

static void draw_item(const Renderer *renderer, const DrawList *list, const DrawItem *item) {
    const Shader *shader = &renderer->solid[shading_of(list, item)];
    glUseProgram(shader->program);
    shader_set_mat4(shader, UNIFORM_POSE, item->pose);
    shader_set_mat4(shader, UNIFORM_POSE_OF_NORMALS,
                    glms_mat4_transpose(glms_mat4_inv(item->pose)));
    shader_set_vec3(shader, UNIFORM_TINT, glms_vec3_eq(item->tint, 0) ? v3_splat(1) : item->tint);
    shader_set_vec3(shader, UNIFORM_MATERIAL,
                    v3(1 - item->transparency, item->emission, item->is_halo));
    shader_set_float(shader, UNIFORM_GLOW, item->glow);
    shader_set_float(shader, UNIFORM_GLOSS, item->gloss);
    mesh_draw(item->mesh);
}

/* This also collects the transparent items, which are drawn later. */
static void draw_opaque_items(Renderer *renderer, const DrawList *list) {
    for (size_t i = 0; i < SHADING_COUNT; i++)
        use_world_shader(renderer, &renderer->solid[i], list);
    renderer->transparent.count = 0;
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        if (item->is_shadow_only) continue;
        SortedItem sorted = {item,
                             glms_vec3_distance(glms_vec3(item->pose.col[3]), list->camera.eye)};
        if (item->transparency > 0 || item->is_halo)
            (void)LIST_PUSH(renderer->transparent, sorted);
        else
            draw_item(renderer, list, item);
    }
}

/* Items at the same distance stay in the order in which they were added. */
static int farthest_first(const void *first, const void *second) {
    const SortedItem *a = first, *b = second;
    if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

static void draw_transparent_items(Renderer *renderer, const DrawList *list) {
    SortedItem *sorted = renderer->transparent.items;
    size_t count = renderer->transparent.count;
    if (count > 1) qsort(sorted, count, sizeof *sorted, farthest_first);
    for (size_t i = 0; i < count; i++) draw_item(renderer, list, sorted[i].item);
}

static void draw_water(const Renderer *renderer, const DrawList *list) {
    use_world_shader(renderer, &renderer->water, list);
    shader_set_mat4(&renderer->water, UNIFORM_POSE, glms_mat4_identity());
    shader_set_vec3(&renderer->water, UNIFORM_TINT, v3_splat(1));
    shader_set_vec4(&renderer->water, UNIFORM_RIPPLES, list->ripples);
    shader_set_float(&renderer->water, UNIFORM_WAKE, list->wake);
    mesh_draw(list->water);
}

static void draw_sky(const Renderer *renderer, const DrawList *list) {
    use_world_shader(renderer, &renderer->sky, list);
    shader_set_mat4(&renderer->sky, UNIFORM_FROM_SCREEN,
                    glms_mat4_inv(camera_sky_matrix(&list->camera)));
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_stars(const Renderer *renderer, const Display *display, const DrawList *list) {
    glUseProgram(renderer->stars.program);
    shader_set_mat4(&renderer->stars, UNIFORM_TO_SCREEN, camera_sky_matrix(&list->camera));
    shader_set_float(&renderer->stars, UNIFORM_SCALE,
                     display->scale * display->world_width / display->width);
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_POINTS, 0, STARS);
}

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

static vec2s in_pixels(const Projection *projection, LinePoint point) {
    return (vec2s){{point.clip.x / point.clip.w * projection->half_size.x,
                    point.clip.y / point.clip.w * projection->half_size.y}};
}

/* Core OpenGL has no wide lines, so each becomes a quad that faces the viewer. */
static void add_quad(Renderer *renderer, const Projection *projection, LinePoint from, LinePoint to,
                     vec2s along) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        LinePoint end = order[i] / 2 ? to : from;
        /* Each side gets one more pixel, for antialiasing. */
        float out = (order[i] % 2 ? 1.0F : -1.0F) * (end.half_width + 1);
        LineVertex vertex = {end.clip, end.colour, {{out, end.half_width, end.dashes, 0}}};
        vertex.clip.x -= along.y * out / projection->half_size.x * end.clip.w;
        vertex.clip.y += along.x * out / projection->half_size.y * end.clip.w;
        (void)LIST_PUSH(renderer->line_vertices, vertex);
    }
}

static void add_line(Renderer *renderer, const Projection *projection, const DrawLine *line) {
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

/* Draws the lines whose `on_top` matches. The caller sets the blending and depth state. */
static void draw_lines(Renderer *renderer, const Display *display, const DrawList *list,
                       bool on_top) {
    Projection projection = {camera_matrix(&list->camera),
                             list->camera.eye,
                             {{(float)display->width / 2, (float)display->height / 2}},
                             display->scale};
    renderer->line_vertices.count = 0;
    for (size_t i = 0; i < list->lines.count; i++)
        if (list->lines.items[i].styles[0].on_top == on_top)
            add_line(renderer, &projection, &list->lines.items[i]);
    if (renderer->line_vertices.count == 0) return;
    glUseProgram(renderer->line.program);
    glBindVertexArray(renderer->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->line_vertices.count * sizeof(LineVertex)),
                 renderer->line_vertices.items, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)renderer->line_vertices.count);
    glEnable(GL_CULL_FACE);
}

static void draw_blended(Renderer *renderer, const Display *display, const DrawList *list) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    if (list->is_space) draw_stars(renderer, display, list);
    draw_lines(renderer, display, list, false);
    draw_transparent_items(renderer, list);
    glDisable(GL_DEPTH_TEST);
    draw_lines(renderer, display, list, true);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, Display *display, const DrawList *list) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    if (!list->is_space) draw_shadows(renderer, list);

    display_begin_world(display);
    if (list->is_cut_out) {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    draw_opaque_items(renderer, list);
    if (list->water) draw_water(renderer, list);
    if (!list->is_space && !list->is_cut_out) draw_sky(renderer, list);
    draw_blended(renderer, display, list);
    glDisable(GL_CULL_FACE);
    display_end_world(display);
}
