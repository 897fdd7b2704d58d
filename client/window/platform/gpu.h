/* What differs between the graphics of the desktop and of a browser, beyond gl.h. */
#pragma once

#include <stdbool.h>

/* Browsers may hide what they draw with, so there any other GPU is unknown. */
typedef enum { GPU_SOFTWARE, GPU_MOBILE, GPU_UNKNOWN, GPU_DESKTOP } GpuKind;

/* The first lines of every shader, which choose the dialect of GLSL. */
extern const char gpu_shader_preamble[];

/* Whether the system may take the context away, together with every object in it. */
extern const bool gpu_context_may_be_lost;

/* Prepares a context that is new or has been restored, and returns what it draws with. */
GpuKind gpu_init(void);
