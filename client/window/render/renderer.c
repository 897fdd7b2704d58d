#include "client/window/render/renderer.h"

#include "client/window/render/program.h"

#include <epoxy/gl.h>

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

bool renderer_open(Renderer *renderer, Quality quality, Refusal *why) {
    *renderer = (Renderer){.shadow_size = quality == QUALITY_HIGH ? 2048 : 1024};
    Buffer world = {0};
    buffer_printf(&world, "%s%s", quality == QUALITY_HIGH ? "#define SOFT_SHADOWS\n" : "",
                  world_glsl);
    renderer->depth = program_build(solid_vert, "", depth_frag, why);
    renderer->solid = program_build(solid_vert, buffer_text(&world), solid_frag, why);
    renderer->water = program_build(solid_vert, buffer_text(&world), water_frag, why);
    renderer->sky = program_build(sky_vert, buffer_text(&world), sky_frag, why);
    buffer_free(&world);
    glGenVertexArrays(1, &renderer->no_vertices);
    make_shadow_map(renderer);
    return renderer->depth && renderer->solid && renderer->water && renderer->sky;
}

void renderer_close(Renderer *renderer) {
    glDeleteProgram(renderer->depth);
    glDeleteProgram(renderer->solid);
    glDeleteProgram(renderer->water);
    glDeleteProgram(renderer->sky);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    glDeleteFramebuffers(1, &renderer->shadow_target);
    glDeleteTextures(1, &renderer->shadow_map);
}

static mat4s shadow_matrix(const Stage *stage) {
    float reach = (float)stage->shadow_reach;
    vec3s middle = v3(0, 0, reach * 0.3);
    return glms_mat4_mul(glms_ortho(-reach, reach, -reach * 0.8F, reach * 0.8F, 0, reach * 4),
                         view_from(glms_vec3_muladds(sun(), reach * 2, middle), middle));
}

static void draw_shadows(const Renderer *renderer, const Stage *stage) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_size, renderer->shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    glUseProgram(renderer->depth);
    program_matrix(renderer->depth, "to_screen", shadow_matrix(stage));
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
    program_matrix(program, "to_shadow", shadow_matrix(stage));
    program_number(program, "shadow_texel", 1.0 / renderer->shadow_size);
    program_vec3(program, "eye", stage->camera.eye);
    program_vec3(program, "sun", sun());
    /* Wrapped before single precision would make the waves stutter. */
    program_number(program, "seconds", fmod(stage->seconds, 7200));
    program_number(program, "gloom", stage->gloom);
}

static void draw_props(const Renderer *renderer, const Stage *stage) {
    use_in_world(renderer, renderer->solid, stage);
    for (size_t i = 0; i < stage->props.count; i++) {
        const Prop *prop = &stage->props.items[i];
        program_matrix(renderer->solid, "pose", prop->pose);
        program_number(renderer->solid, "glow", prop->glow);
        program_number(renderer->solid, "gloss", prop->gloss);
        mesh_draw(prop->mesh);
    }
}

static void draw_water(const Renderer *renderer, const Stage *stage) {
    use_in_world(renderer, renderer->water, stage);
    program_matrix(renderer->water, "pose", glms_mat4_identity());
    program_vec4(renderer->water, "ripples", stage->ripples);
    program_number(renderer->water, "wake", stage->wake);
    mesh_draw(stage->water);
}

static void draw_sky(const Renderer *renderer, const Stage *stage) {
    use_in_world(renderer, renderer->sky, stage);
    program_matrix(renderer->sky, "from_screen", glms_mat4_inv(camera_matrix(&stage->camera)));
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void renderer_draw(const Renderer *renderer, const Display *display, const Stage *stage) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    draw_shadows(renderer, stage);

    display_begin_world(display);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    draw_props(renderer, stage);
    if (stage->water) draw_water(renderer, stage);
    draw_sky(renderer, stage);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    display_end_world(display);
}
