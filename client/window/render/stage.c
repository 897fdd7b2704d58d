#include "client/window/render/stage.h"

void stage_clear(Stage *stage) {
    *stage = (Stage){.props = {stage->props.items, 0, stage->props.capacity}};
}

void stage_add(Stage *stage, Prop prop) {
    (void)LIST_PUSH(stage->props, prop);
}

mat4s view_from(vec3s eye, vec3s target) {
    return glms_mat4_mul(glms_scale_make(v3(-1, 1, 1)), glms_lookat(eye, target, v3(0, 1, 0)));
}

mat4s camera_matrix(const Camera *camera) {
    mat4s lens =
        glms_perspective(glm_rad((float)camera->field_of_view), (float)camera->aspect, 1, 600);
    lens = glms_mat4_mul(glms_translate_make(v3(camera->shift, 0, 0)), lens);
    return glms_mat4_mul(lens, view_from(camera->eye, camera->target));
}

vec2s camera_project(const Camera *camera, vec3s point) {
    vec4s clip = glms_mat4_mulv(camera_matrix(camera), glms_vec4(point, 1));
    return (vec2s){{(1 + clip.x / clip.w) / 2, (1 - clip.y / clip.w) / 2}};
}
