/* The part of OpenGL that Ferry uses, as client/web/page/gl.js provides it over WebGL2. Include
 * gl.h instead of this. The name of an object is never used again, so deleting one that was lost
 * with its context does no harm. */
#pragma once

#include <stddef.h>

typedef unsigned GLenum, GLuint, GLbitfield;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;
typedef char GLchar;
typedef float GLfloat;
typedef ptrdiff_t GLsizeiptr;

enum {
    GL_ARRAY_BUFFER = 0x8892,
    GL_BLEND = 0x0BE2,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_COLOR_BUFFER_BIT = 0x00004000,
    GL_COMPARE_REF_TO_TEXTURE = 0x884E,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_DEPTH_BUFFER_BIT = 0x00000100,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_DEPTH_COMPONENT16 = 0x81A5,
    GL_DEPTH_COMPONENT24 = 0x81A6,
    GL_DEPTH_TEST = 0x0B71,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_FALSE = 0,
    GL_FLOAT = 0x1406,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_FRAMEBUFFER = 0x8D40,
    GL_LEQUAL = 0x0203,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_LINK_STATUS = 0x8B82,
    GL_NEAREST = 0x2600,
    GL_NONE = 0,
    GL_ONE = 1,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_POINTS = 0x0000,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_RENDERBUFFER = 0x8D41,
    GL_RGBA = 0x1908,
    GL_RGBA8 = 0x8058,
    GL_SCISSOR_TEST = 0x0C11,
    GL_SRC_ALPHA = 0x0302,
    GL_STATIC_DRAW = 0x88E4,
    GL_STREAM_DRAW = 0x88E0,
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_COMPARE_MODE = 0x884C,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_TRUE = 1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_VERTEX_SHADER = 0x8B31,
    GL_ZERO = 0,
};

#define WEBGL(name) __attribute__((import_module("gl"), import_name(#name))) name

void WEBGL(glAttachShader)(GLuint program, GLuint shader);
void WEBGL(glBindBuffer)(GLenum target, GLuint buffer);
void WEBGL(glBindFramebuffer)(GLenum target, GLuint framebuffer);
void WEBGL(glBindRenderbuffer)(GLenum target, GLuint renderbuffer);
void WEBGL(glBindTexture)(GLenum target, GLuint texture);
void WEBGL(glBindVertexArray)(GLuint array);
void WEBGL(glBlendFuncSeparate)(GLenum sfactorRGB, GLenum dfactorRGB, GLenum sfactorAlpha,
                                GLenum dfactorAlpha);
void WEBGL(glBlitFramebuffer)(GLint srcX0, GLint srcY0, GLint srcX1, GLint srcY1, GLint dstX0,
                              GLint dstY0, GLint dstX1, GLint dstY1, GLbitfield mask,
                              GLenum filter);
void WEBGL(glBufferData)(GLenum target, GLsizeiptr size, const void *data, GLenum usage);
void WEBGL(glClear)(GLbitfield mask);
void WEBGL(glClearColor)(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha);
void WEBGL(glCompileShader)(GLuint shader);
void WEBGL(glCopyTexImage2D)(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                             GLsizei width, GLsizei height, GLint border);
GLuint WEBGL(glCreateProgram)(void);
GLuint WEBGL(glCreateShader)(GLenum type);
void WEBGL(glDeleteBuffers)(GLsizei n, const GLuint *buffers);
void WEBGL(glDeleteFramebuffers)(GLsizei n, const GLuint *framebuffers);
void WEBGL(glDeleteProgram)(GLuint program);
void WEBGL(glDeleteRenderbuffers)(GLsizei n, const GLuint *renderbuffers);
void WEBGL(glDeleteShader)(GLuint shader);
void WEBGL(glDeleteTextures)(GLsizei n, const GLuint *textures);
void WEBGL(glDeleteVertexArrays)(GLsizei n, const GLuint *arrays);
void WEBGL(glDepthFunc)(GLenum func);
void WEBGL(glDepthMask)(GLboolean flag);
void WEBGL(glDisable)(GLenum cap);
void WEBGL(glDrawArrays)(GLenum mode, GLint first, GLsizei count);
void WEBGL(glDrawBuffers)(GLsizei n, const GLenum *bufs);
void WEBGL(glDrawElements)(GLenum mode, GLsizei count, GLenum type, const void *indices);
void WEBGL(glEnable)(GLenum cap);
void WEBGL(glEnableVertexAttribArray)(GLuint index);
void WEBGL(glFramebufferRenderbuffer)(GLenum target, GLenum attachment, GLenum renderbuffertarget,
                                      GLuint renderbuffer);
void WEBGL(glFramebufferTexture2D)(GLenum target, GLenum attachment, GLenum textarget,
                                   GLuint texture, GLint level);
void WEBGL(glGenBuffers)(GLsizei n, GLuint *buffers);
void WEBGL(glGenFramebuffers)(GLsizei n, GLuint *framebuffers);
void WEBGL(glGenRenderbuffers)(GLsizei n, GLuint *renderbuffers);
void WEBGL(glGenTextures)(GLsizei n, GLuint *textures);
void WEBGL(glGenVertexArrays)(GLsizei n, GLuint *arrays);
void WEBGL(glGetAttachedShaders)(GLuint program, GLsizei maxCount, GLsizei *count, GLuint *shaders);
void WEBGL(glGetProgramInfoLog)(GLuint program, GLsizei bufSize, GLsizei *length, GLchar *infoLog);
void WEBGL(glGetProgramiv)(GLuint program, GLenum pname, GLint *params);
void WEBGL(glGetShaderInfoLog)(GLuint shader, GLsizei bufSize, GLsizei *length, GLchar *infoLog);
GLint WEBGL(glGetUniformLocation)(GLuint program, const GLchar *name);
void WEBGL(glLinkProgram)(GLuint program);
void WEBGL(glPolygonOffset)(GLfloat factor, GLfloat units);
void WEBGL(glReadBuffer)(GLenum src);
void WEBGL(glReadPixels)(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                         GLenum type, void *pixels);
void WEBGL(glRenderbufferStorageMultisample)(GLenum target, GLsizei samples, GLenum internalformat,
                                             GLsizei width, GLsizei height);
void WEBGL(glScissor)(GLint x, GLint y, GLsizei width, GLsizei height);
void WEBGL(glShaderSource)(GLuint shader, GLsizei count, const GLchar *const *string,
                           const GLint *length);
void WEBGL(glTexImage2D)(GLenum target, GLint level, GLint internalformat, GLsizei width,
                         GLsizei height, GLint border, GLenum format, GLenum type,
                         const void *pixels);
void WEBGL(glGenerateMipmap)(GLenum target);
void WEBGL(glTexParameteri)(GLenum target, GLenum pname, GLint param);
void WEBGL(glUniform1f)(GLint location, GLfloat v0);
void WEBGL(glUniform3fv)(GLint location, GLsizei count, const GLfloat *value);
void WEBGL(glUniform4fv)(GLint location, GLsizei count, const GLfloat *value);
void WEBGL(glUniformMatrix4fv)(GLint location, GLsizei count, GLboolean transpose,
                               const GLfloat *value);
void WEBGL(glUseProgram)(GLuint program);
void WEBGL(glVertexAttribPointer)(GLuint index, GLint size, GLenum type, GLboolean normalized,
                                  GLsizei stride, const void *pointer);
void WEBGL(glViewport)(GLint x, GLint y, GLsizei width, GLsizei height);
