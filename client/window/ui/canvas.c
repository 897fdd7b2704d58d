#include "client/window/ui/canvas.h"

#include "client/window/platform/gl.h"

#include <stdlib.h>

bool canvas_init(Canvas *canvas, Error *err) {
    *canvas =
        (Canvas){.shader = shader_start(canvas_vert, "", canvas_frag),
                 .thumbnail_shader = shader_start(canvas_vert, "#define THUMBNAIL\n", canvas_frag)};
    glGenVertexArrays(1, &canvas->empty_vertex_array);
    glGenTextures(1, &canvas->blank_texture);
    glBindTexture(GL_TEXTURE_2D, canvas->blank_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){0});
    return shader_finish(&canvas->shader, err) && shader_finish(&canvas->thumbnail_shader, err);
}

void canvas_free(Canvas *canvas) {
    shader_free(&canvas->shader);
    shader_free(&canvas->thumbnail_shader);
    glDeleteTextures(1, &canvas->blank_texture);
    glDeleteVertexArrays(1, &canvas->empty_vertex_array);
    free(canvas->shapes.items);
}

bool canvas_restore(Canvas *canvas, Error *err) {
    canvas_free(canvas);
    return canvas_init(canvas, err);
}

static vec4s v4(double x, double y, double z, double w) {
    return glms_vec4(v3(x, y, z), (float)w);
}

static void draw_shape(const Canvas *canvas, const Shape2d *shape, int width, int height) {
    const Shader *shader =
        shape->form >= FORM_PICTURE ? &canvas->thumbnail_shader : &canvas->shader;
    glUseProgram(shader->program);
    Rect box = shape->box, clip = shape->clip.width > 0 ? shape->clip : (Rect){0, 0, width, height};
    if (clip.height <= 0 || !rects_overlap(rect_grown(box, box.width + shape->softness), clip))
        return;
    glScissor((int)clip.x, height - (int)(clip.y + clip.height), (int)clip.width, (int)clip.height);
    double softness = fmax(shape->softness, 0.6);
    shader_set_vec4(shader, UNIFORM_SCREEN,
                    v4(width, height, shape->texture ? 0 : softness, shape->rotation));
    if (shape->rotation == 0)
        box = (Rect){round(box.x), round(box.y), round(box.width), round(box.height)};
    shader_set_vec4(shader, UNIFORM_BOX, v4(box.x, box.y, box.width, box.height));
    shader_set_vec4(shader, UNIFORM_COLOUR,
                    glms_vec4(rgb(shape->colour >> 8), (float)(shape->colour & 255) / 255));
    shader_set_vec4(shader, UNIFORM_STYLE,
                    v4(shape->form == FORM_ARC ? shape->arc / 2 : shape->radius, softness,
                       shape->outline,
                       shape->texture && !shape->form ? -1.0 : (double)shape->form));
    if (shape->texture) glBindTexture(GL_TEXTURE_2D, shape->texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void canvas_draw(const Canvas *canvas, int width, int height) {
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    /* The frame's alpha stays opaque, or a compositor would show the desktop through it. */
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    glBindTexture(GL_TEXTURE_2D, canvas->blank_texture);
    glBindVertexArray(canvas->empty_vertex_array);
    for (int beneath = 1; beneath >= 0; beneath--)
        for (size_t i = 0; i < canvas->shapes.count; i++)
            if (canvas->shapes.items[i].is_beneath == beneath)
                draw_shape(canvas, &canvas->shapes.items[i], width, height);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}
