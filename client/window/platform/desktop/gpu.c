#include "client/window/platform/gpu.h"

#include "client/window/platform/gl.h"

#include <string.h>

const char gpu_shader_preamble[] = "#version 330 core\n";
const bool gpu_context_may_be_lost = false;

GpuKind gpu_init(void) {
    glEnable(GL_PROGRAM_POINT_SIZE); /* WebGL always has this on. */
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    bool is_software = renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"));
    return is_software ? GPU_SOFTWARE : GPU_DESKTOP;
}
