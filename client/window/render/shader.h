/* Builds shader programs, which the caller owns. The sources in shaders/ are compiled in. */
#pragma once

#include "client/window/render/math.h"
#include "common/base/error.h"

extern const char world_glsl[], solid_vert[], solid_frag[], depth_frag[], water_frag[], sky_vert[],
    sky_frag[], canvas_vert[], canvas_frag[], line_vert[], line_frag[], stars_vert[], stars_frag[];

/* `shared` is put before the fragment shader's source. Returns 0 on failure. */
unsigned shader_build(const char *vertex, const char *shared, const char *fragment, Error *err);

/* These set a uniform of the program that is in use. */
void shader_set_float(unsigned program, const char *name, double value);
void shader_set_vec3(unsigned program, const char *name, vec3s value);
void shader_set_vec4(unsigned program, const char *name, vec4s value);
void shader_set_mat4(unsigned program, const char *name, mat4s value);
