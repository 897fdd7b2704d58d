#include "client/window/screens/game/tools/overlay.h"

void draw_ring(DrawList *list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle style) {
    enum { SIDES = 24 };
    vec3s points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        float angle = (float)(2 * PI * i / SIDES);
        points[i] =
            glms_vec3_muladds(other_arm, sinf(angle), glms_vec3_muladds(arm, cosf(angle), centre));
    }
    draw_list_path(list, points, COUNT_OF(points), style);
}

double viewing_distance(const Camera *camera) {
    /* A first-person camera has its target just in front of it. */
    const double minimum = 6;
    return fmax(glms_vec3_distance(camera->eye, camera->target), minimum);
}

/* Adding zero turns a negative zero into a positive one. */
double round_to_tenths(double value) {
    return round(value * 10) / 10 + 0.0;
}
