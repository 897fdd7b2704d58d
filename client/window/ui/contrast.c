#include "client/window/ui/contrast.h"

#include <math.h>

enum { SCENE_GREYS = 5, SAMPLES_ACROSS = 3 };

static double linear(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double luminance(vec3s colour) {
    return 0.2126 * linear(colour.x) + 0.7152 * linear(colour.y) + 0.0722 * linear(colour.z);
}

static vec3s blend(vec3s under, uint32_t colour) {
    return glms_vec3_lerp(under, rgb(colour >> 8), (float)(colour & 255) / 255);
}

static vec3s colour_at(const Canvas *canvas, double x, double y, bool is_beneath, vec3s scene) {
    vec3s colour = scene;
    for (int layer = 1; layer >= (int)is_beneath; layer--) {
        for (size_t i = 0; i < canvas->shapes.count; i++) {
            const Shape2d *shape = &canvas->shapes.items[i];
            if (shape->is_beneath != layer || !rect_contains(shape->box, x, y) ||
                (shape->clip.width > 0 && !rect_contains(shape->clip, x, y)))
                continue;
            if (shape->form == FORM_PICTURE)
                colour = scene;
            else if (shape->form == FORM_BOX && !shape->texture && shape->outline == 0 &&
                     shape->rotation == 0)
                colour = blend(colour, shape->colour);
        }
    }
    return colour;
}

double least_contrast(const Canvas *canvas, Rect area, bool is_beneath, uint32_t colour) {
    double least = INFINITY;
    for (int sample = 0; sample < SAMPLES_ACROSS; sample++) {
        double x = area.x + area.width * (sample + 0.5) / SAMPLES_ACROSS;
        for (int grey = 0; grey < SCENE_GREYS; grey++) {
            vec3s under = colour_at(canvas, x, area.y + area.height / 2, is_beneath,
                                    v3_splat(grey / (SCENE_GREYS - 1.0)));
            double a = luminance(under) + 0.05, b = luminance(blend(under, colour)) + 0.05;
            least = fmin(least, fmax(a, b) / fmin(a, b));
        }
    }
    return least;
}
