#include "client/window/render/shader.h"

#include <epoxy/gl.h>

static void attach(GLuint program, GLenum type, const char *shared, const char *source) {
    const char *parts[] = {"#version 330 core\n", shared, source};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

unsigned shader_build(const char *vertex, const char *shared, const char *fragment, Error *err) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex);
    attach(program, GL_FRAGMENT_SHADER, shared, fragment);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;

    char logs[3][200] = {0};
    GLuint shaders[2] = {0};
    glGetAttachedShaders(program, 2, NULL, shaders);
    for (size_t i = 0; i < 2; i++) glGetShaderInfoLog(shaders[i], sizeof logs[i], NULL, logs[i]);
    glGetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
    glDeleteProgram(program);
    error_set(err, REASON_SYSTEM, "The graphics driver cannot build a shader (%s%s%s).", logs[0],
              logs[1], logs[2]);
    return 0;
}

void shader_set_float(unsigned program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void shader_set_vec3(unsigned program, const char *name, vec3s value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void shader_set_vec4(unsigned program, const char *name, vec4s value) {
    glUniform4fv(glGetUniformLocation(program, name), 1, value.raw);
}

void shader_set_mat4(unsigned program, const char *name, mat4s value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}
