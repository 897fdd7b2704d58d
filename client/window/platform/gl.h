/* OpenGL, which is 3.3 core on the desktop and WebGL2 in a browser. The window uses only what both
 * have, which is what webgl.h declares. */
#pragma once

#include <stdbool.h>

#ifdef __wasm__
#include "client/window/platform/webgl.h"
#else
#include <epoxy/gl.h>
#endif

typedef enum { GPU_SOFTWARE, GPU_MOBILE, GPU_DESKTOP } GpuKind;

/* The first lines of every shader, which choose the dialect of GLSL. */
extern const char gl_shader_preamble[];

/* Whether the system may take the context away, together with every object in it. */
extern const bool gl_context_may_be_lost;

/* Prepares a context that is new or has been restored, and returns what it draws with. */
GpuKind gl_init(void);
