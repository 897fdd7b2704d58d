/* Builds shader programs, which the caller owns. The sources in shaders/ are compiled in. */
#pragma once

#include "client/window/render/math.h"
#include "common/base/error.h"

extern const char world_glsl[], solid_vert[], solid_frag[], depth_frag[], water_frag[], sky_vert[],
    sky_frag[], canvas_vert[], canvas_frag[], line_vert[], line_frag[], stars_vert[], stars_frag[];

/* Every uniform of any shader. */
typedef enum {
    UNIFORM_BOX,
    UNIFORM_COLOUR,
    UNIFORM_DIMMING,
    UNIFORM_EYE,
    UNIFORM_FROM_SCREEN,
    UNIFORM_GLOSS,
    UNIFORM_GLOW,
    UNIFORM_MATERIAL,
    UNIFORM_NIGHT,
    UNIFORM_POSE,
    UNIFORM_POSE_OF_NORMALS,
    UNIFORM_RIPPLES,
    UNIFORM_SCALE,
    UNIFORM_SCREEN,
    UNIFORM_SECONDS,
    UNIFORM_SHADOW_TEXEL,
    UNIFORM_STYLE,
    UNIFORM_SUBJECT_RANGE,
    UNIFORM_SUN,
    UNIFORM_TINT,
    UNIFORM_TO_SCREEN,
    UNIFORM_TO_SHADOW,
    UNIFORM_WAKE,
    UNIFORM_COUNT
} Uniform;

typedef struct {
    unsigned program;
    int locations[UNIFORM_COUNT]; /* -1 for a uniform that this program lacks */
} Shader;

/* Starts to compile a program, and does not wait for it, so that a driver can compile several at
 * once. `shared` is put before the fragment shader's source. */
Shader shader_start(const char *vertex, const char *shared, const char *fragment);
/* Waits until the program can be used. Free the shader even if this fails. */
bool shader_finish(Shader *shader, Error *err);
void shader_free(Shader *shader);

/* These set a uniform of the program that is in use. */
void shader_set_float(const Shader *shader, Uniform uniform, double value);
void shader_set_vec3(const Shader *shader, Uniform uniform, vec3s value);
void shader_set_vec4(const Shader *shader, Uniform uniform, vec4s value);
void shader_set_mat4(const Shader *shader, Uniform uniform, mat4s value);
