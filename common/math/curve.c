#include "common/math/curve.h"

double curve_at(const CurveKey *keys, size_t count, double at) {
    if (at <= keys[0].at) return keys[0].value;
    for (size_t i = 1; i < count; i++) {
        const CurveKey *from = &keys[i - 1], *to = &keys[i];
        if (at >= to->at) continue;
        double fraction = (at - from->at) / (to->at - from->at);
        return from->value + (to->value - from->value) * fraction * fraction * (3 - 2 * fraction);
    }
    return keys[count - 1].value;
}
