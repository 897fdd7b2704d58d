#include "client/window/render/shader.h"

#include "client/window/platform/gl.h"
#include "client/window/platform/gpu.h"

static const char *const uniform_names[UNIFORM_COUNT] = {
    [UNIFORM_BOX] = "box",
    [UNIFORM_COLOUR] = "colour",
    [UNIFORM_DIMMING] = "dimming",
    [UNIFORM_EYE] = "eye",
    [UNIFORM_FROM_SCREEN] = "from_screen",
    [UNIFORM_GLOSS] = "gloss",
    [UNIFORM_GLOW] = "glow",
    [UNIFORM_MATERIAL] = "material",
    [UNIFORM_NIGHT] = "night",
    [UNIFORM_POSE] = "pose",
    [UNIFORM_POSE_OF_NORMALS] = "pose_of_normals",
    [UNIFORM_RIPPLES] = "ripples",
    [UNIFORM_SCALE] = "scale",
    [UNIFORM_SCREEN] = "screen",
    [UNIFORM_SECONDS] = "seconds",
    [UNIFORM_SHADOW_TEXEL] = "shadow_texel",
    [UNIFORM_STYLE] = "style",
    [UNIFORM_SUBJECT_RANGE] = "subject_range",
    [UNIFORM_SUN] = "sun",
    [UNIFORM_TINT] = "tint",
    [UNIFORM_TO_SCREEN] = "to_screen",
    [UNIFORM_TO_SHADOW] = "to_shadow",
    [UNIFORM_WAKE] = "wake",
};

static void attach(GLuint program, GLenum type, const char *shared, const char *source) {
    const char *parts[] = {gpu_shader_preamble, shared, source};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

Shader shader_start(const char *vertex, const char *shared, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex);
    attach(program, GL_FRAGMENT_SHADER, shared, fragment);
    glLinkProgram(program);
    return (Shader){.program = program};
}

bool shader_finish(Shader *shader, Error *err) {
    GLint linked;
    glGetProgramiv(shader->program, GL_LINK_STATUS, &linked);
    for (size_t i = 0; i < UNIFORM_COUNT; i++)
        shader->locations[i] =
            linked ? glGetUniformLocation(shader->program, uniform_names[i]) : -1;
    if (linked) return true;

    char logs[3][200] = {0};
    GLuint stages[2] = {0};
    glGetAttachedShaders(shader->program, 2, NULL, stages);
    for (size_t i = 0; i < 2; i++) glGetShaderInfoLog(stages[i], sizeof logs[i], NULL, logs[i]);
    glGetProgramInfoLog(shader->program, sizeof logs[2], NULL, logs[2]);
    return error_set(err, REASON_SYSTEM, "The graphics driver cannot build a shader (%s%s%s).",
                     logs[0], logs[1], logs[2]);
}

void shader_free(Shader *shader) {
    glDeleteProgram(shader->program);
    shader->program = 0;
}

void shader_set_float(const Shader *shader, Uniform uniform, double value) {
    glUniform1f(shader->locations[uniform], (float)value);
}

void shader_set_vec3(const Shader *shader, Uniform uniform, vec3s value) {
    glUniform3fv(shader->locations[uniform], 1, value.raw);
}

void shader_set_vec4(const Shader *shader, Uniform uniform, vec4s value) {
    glUniform4fv(shader->locations[uniform], 1, value.raw);
}

void shader_set_mat4(const Shader *shader, Uniform uniform, mat4s value) {
    glUniformMatrix4fv(shader->locations[uniform], 1, GL_FALSE, value.raw[0]);
}
