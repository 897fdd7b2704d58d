#include "client/window/render/renderer.h"

#include "client/window/render/shader.h"

#include <epoxy/gl.h>
#include <stdlib.h>

enum { STARS = 9000 };

static vec3s sun(void) {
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
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static unsigned build_in_world(const char *vertex, const char *fragment, const char *option,
                               Quality quality, Refusal *why) {
    Buffer world = {0};
    buffer_printf(&world, "%s%s%s", option, quality == QUALITY_HIGH ? "#define SOFT_SHADOWS\n" : "",
                  world_glsl);
    unsigned program = program_build(vertex, buffer_text(&world), fragment, why);
    buffer_free(&world);
    return program;
}

bool renderer_open(Renderer *renderer, Quality quality, Refusal *why) {
    static const char *const options[SHADING_COUNT] = {
        [SHADING_MATTE] = "#define MATTE\n",
        [SHADING_SHINY] = "",
        [SHADING_MATTE_GRID] = "#define MATTE\n#define GRID\n",
        [SHADING_SHINY_GRID] = "#define GRID\n",
        [SHADING_MASONRY] = "#define MATTE\n#define MASONRY\n",
        [SHADING_OUTSKIRTS] = "#define MATTE\n#define OUTSKIRTS\n",
        [SHADING_SPACE] = "#define SPACE\n",
    };
    models_set_coarse(quality == QUALITY_LOW);
    *renderer = (Renderer){
        .shadow_size = quality == QUALITY_HIGH     ? 2048
                       : quality == QUALITY_MEDIUM ? 1024
                                                   : 512,
        .depth = program_build(solid_vert, "", depth_frag, why),
        .water = build_in_world(solid_vert, water_frag, "", quality, why),
        .sky = build_in_world(sky_vert, sky_frag, "", quality, why),
        .stars = program_build(stars_vert, "", stars_frag, why),
    };
    bool is_built = renderer->depth && renderer->water && renderer->sky && renderer->stars;
    for (size_t i = 0; i < SHADING_COUNT; i++) {
        renderer->solid[i] = build_in_world(solid_vert, solid_frag, options[i], quality, why);
        is_built = is_built && renderer->solid[i];
    }
    glGenVertexArrays(1, &renderer->no_vertices);
    make_shadow_map(renderer);
    return is_built && ribbons_open(&renderer->ribbons, why);
}

void renderer_close(Renderer *renderer) {
    glDeleteProgram(renderer->depth);
    for (size_t i = 0; i < SHADING_COUNT; i++) glDeleteProgram(renderer->solid[i]);
    glDeleteProgram(renderer->water);
    glDeleteProgram(renderer->sky);
    glDeleteProgram(renderer->stars);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    glDeleteFramebuffers(1, &renderer->shadow_target);
    glDeleteTextures(1, &renderer->shadow_map);
    ribbons_close(&renderer->ribbons);
    free(renderer->see_through.items);
}

static mat4s shadow_matrix(const Renderer *renderer, const Stage *stage) {
    float reach = stage->shadow_reach > 0 ? (float)stage->shadow_reach : 12;
    vec3s middle = stage->shadow_centre;
    mat4s matrix =
        glms_mat4_mul(glms_ortho(-reach, reach, -reach * 0.8F, reach * 0.8F, 0, reach * 4),
                      view_from(glms_vec3_muladds(sun(), reach * 2, middle), middle));
    /* It moves by whole texels, or the edges of shadows would crawl. */
    float texels = (float)renderer->shadow_size / 2;
    matrix.m30 = roundf(matrix.m30 * texels) / texels;
    matrix.m31 = roundf(matrix.m31 * texels) / texels;
    return matrix;
}

static void draw_shadows(const Renderer *renderer, const Stage *stage) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_size, renderer->shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    glUseProgram(renderer->depth);
    program_matrix(renderer->depth, "to_screen", shadow_matrix(renderer, stage));
    for (size_t i = 0; i < stage->props.count; i++) {
        const Prop *prop = &stage->props.items[i];
        if (prop->casts_no_shadow) continue;
        program_matrix(renderer->depth, "pose", prop->pose);
        mesh_draw(prop->mesh);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void use_in_world(const Renderer *renderer, unsigned program, const Stage *stage) {
    glUseProgram(program);
    program_matrix(program, "to_screen", camera_matrix(&stage->camera));
    program_matrix(program, "to_shadow", shadow_matrix(renderer, stage));
    program_number(program, "shadow_texel", 1.0 / renderer->shadow_size);
    program_vec3(program, "eye", stage->camera.eye);
    program_number(program, "subject_range",
                   glms_vec3_distance(stage->camera.eye, stage->camera.target));
    program_vec3(program, "sun", sun());
    /* Wrapped before single precision would make the waves stutter. */
    program_number(program, "seconds", fmod(stage->seconds, 7200));
    program_number(program, "gloom", stage->gloom);
    program_number(program, "night", stage->night);
}

static Shading shading_of(const Stage *stage, const Prop *prop) {
    if (stage->is_space) return SHADING_SPACE;
    if (prop->is_outskirts) return SHADING_OUTSKIRTS;
    if (prop->is_masonry) return SHADING_MASONRY;
    bool is_shiny = prop->gloss > 0 || prop->glow > 0 || prop->is_halo;
    if (prop->has_grid) return is_shiny ? SHADING_SHINY_GRID : SHADING_MATTE_GRID;
    return is_shiny ? SHADING_SHINY : SHADING_MATTE;
}

static void draw_prop(const Renderer *renderer, const Stage *stage, const Prop *prop) {
    unsigned program = renderer->solid[shading_of(stage, prop)];
    glUseProgram(program);
    program_matrix(program, "pose", prop->pose);
    program_matrix(program, "pose_of_normals", glms_mat4_transpose(glms_mat4_inv(prop->pose)));
    program_vec3(program, "tint", glms_vec3_eq(prop->tint, 0) ? cube_of(1) : prop->tint);
    program_vec3(program, "finish", v3(1 - prop->transparency, prop->self_lit, prop->is_halo));
    program_number(program, "glow", prop->glow);
    program_number(program, "gloss", prop->gloss);
    mesh_draw(prop->mesh);
}

/* The others are set aside for later. */
static void draw_solid_props(Renderer *renderer, const Stage *stage) {
    for (size_t i = 0; i < SHADING_COUNT; i++) use_in_world(renderer, renderer->solid[i], stage);
    renderer->see_through.count = 0;
    for (size_t i = 0; i < stage->props.count; i++) {
        const Prop *prop = &stage->props.items[i];
        if (prop->is_unseen) continue;
        RangedProp ranged = {prop,
                             glms_vec3_distance(glms_vec3(prop->pose.col[3]), stage->camera.eye)};
        if (prop->transparency > 0 || prop->is_halo)
            (void)LIST_PUSH(renderer->see_through, ranged);
        else
            draw_prop(renderer, stage, prop);
    }
}

/* Of two in one place, the one that was added first. */
static int farthest_first(const void *first, const void *second) {
    const RangedProp *a = first, *b = second;
    if (a->range != b->range) return a->range > b->range ? -1 : 1;
    return (a->prop > b->prop) - (a->prop < b->prop);
}

static void draw_see_through_props(Renderer *renderer, const Stage *stage) {
    RangedProp *ranged = renderer->see_through.items;
    size_t count = renderer->see_through.count;
    if (count > 1) qsort(ranged, count, sizeof *ranged, farthest_first);
    for (size_t i = 0; i < count; i++) draw_prop(renderer, stage, ranged[i].prop);
}

static void draw_water(const Renderer *renderer, const Stage *stage) {
    use_in_world(renderer, renderer->water, stage);
    program_matrix(renderer->water, "pose", glms_mat4_identity());
    program_vec3(renderer->water, "tint", cube_of(1));
    program_vec4(renderer->water, "ripples", stage->ripples);
    program_number(renderer->water, "wake", stage->wake);
    mesh_draw(stage->water);
}

static void draw_sky(const Renderer *renderer, const Stage *stage) {
    use_in_world(renderer, renderer->sky, stage);
    program_matrix(renderer->sky, "from_screen", glms_mat4_inv(camera_sky_matrix(&stage->camera)));
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_stars(const Renderer *renderer, const Display *display, const Stage *stage) {
    glUseProgram(renderer->stars);
    program_matrix(renderer->stars, "to_screen", camera_sky_matrix(&stage->camera));
    program_number(renderer->stars, "scale",
                   display->scale * display->world_width / display->width);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_POINTS, 0, STARS);
}

static void draw_blended(Renderer *renderer, const Display *display, const Stage *stage) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    if (stage->is_space) draw_stars(renderer, display, stage);
    ribbons_draw(&renderer->ribbons, display, stage, false);
    draw_see_through_props(renderer, stage);
    glDisable(GL_DEPTH_TEST);
    ribbons_draw(&renderer->ribbons, display, stage, true);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, const Display *display, const Stage *stage) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    if (!stage->is_space) draw_shadows(renderer, stage);

    display_begin_world(display);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    draw_solid_props(renderer, stage);
    if (stage->water) draw_water(renderer, stage);
    if (!stage->is_space) draw_sky(renderer, stage);
    draw_blended(renderer, display, stage);
    glDisable(GL_CULL_FACE);
    display_end_world(display);
}
