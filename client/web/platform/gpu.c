#include "client/window/platform/gpu.h"

#include "client/web/platform/linkage.h"

WEB_IMPORT(gl, is_software) bool page_gpu_is_software(void);
WEB_IMPORT(gl, is_mobile) bool page_gpu_is_mobile(void);

const char gpu_shader_preamble[] = "#version 300 es\n"
                                   "precision highp float;\n"
                                   "precision highp int;\n"
                                   "precision highp sampler2DShadow;\n";
const bool gpu_context_may_be_lost = true;

GpuKind gpu_init(void) {
    return page_gpu_is_software() ? GPU_SOFTWARE : page_gpu_is_mobile() ? GPU_MOBILE : GPU_UNKNOWN;
}
