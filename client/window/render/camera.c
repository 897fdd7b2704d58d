#include "client/window/render/camera.h"

mat4s look_at_matrix(vec3s eye, vec3s target) {
    return glms_mat4_mul(glms_scale_make(v3(-1, 1, 1)), glms_lookat(eye, target, v3(0, 1, 0)));
}

mat4s camera_matrix(const Camera *camera) {
    mat4s projection =
        glms_perspective(glm_rad((float)camera->field_of_view), (float)camera->aspect,
                         camera->near_plane > 0 ? (float)camera->near_plane : 1,
                         camera->far_plane > 0 ? (float)camera->far_plane : 600);
    projection =
        glms_mat4_mul(glms_translate_make(v3(camera->shift_x, camera->shift_y, 0)), projection);
    return glms_mat4_mul(projection, look_at_matrix(camera->eye, camera->target));
}

mat4s camera_sky_matrix(const Camera *camera) {
    Camera centred = *camera;
    centred.target = glms_vec3_sub(camera->target, camera->eye);
    centred.eye = v3_splat(0);
    centred.near_plane = 1;
    centred.far_plane = 2;
    return camera_matrix(&centred);
}

bool camera_project(const Camera *camera, vec3s point, vec2s *on_screen) {
    vec4s clip = glms_mat4_mulv(camera_matrix(camera), glms_vec4(point, 1));
    bool is_ahead = clip.w > 0;
    *on_screen = is_ahead ? (vec2s){{(1 + clip.x / clip.w) / 2, (1 - clip.y / clip.w) / 2}}
                          : (vec2s){{-1, -1}};
    return is_ahead;
}

Ray camera_ray(const Camera *camera, vec2s on_screen) {
    vec3s ahead = glms_mat4_mulv3(glms_mat4_inv(camera_sky_matrix(camera)),
                                  v3(2 * on_screen.x - 1, 1 - 2 * on_screen.y, 1), 1);
    return (Ray){camera->eye, glms_vec3_normalize(ahead)};
}

bool ray_hits_plane(Ray ray, vec3s on_plane, vec3s normal, vec3s *hit) {
    float approach = glms_vec3_dot(ray.direction, normal);
    float gap = glms_vec3_dot(glms_vec3_sub(on_plane, ray.origin), normal);
    if (fabsf(approach) < 1e-6F || gap * approach < 0) return false;
    *hit = glms_vec3_muladds(ray.direction, gap / approach, ray.origin);
    return true;
}
