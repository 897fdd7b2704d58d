#include "common/kinds/orrery/state.h"

void orrery_start(const OrrerySpec *spec, OrreryState *orrery) {
    *orrery = (OrreryState){spec->parameters, .speed = spec->parameters.time_scale};
}

void orrery_step(OrreryState *orrery) {
    if (orrery->ticks_since == UINT32_MAX) orrery_rebase(orrery);
    orrery->ticks_since++;
}

double orrery_time(const OrreryState *orrery) {
    return orrery->base_time + orrery->speed * orrery->ticks_since;
}

void orrery_rebase(OrreryState *orrery) {
    orrery->base_time = clamp(orrery_time(orrery), -MAX_BASE_TIME, MAX_BASE_TIME);
    orrery->ticks_since = 0;
    orrery->speed = orrery->parameters.time_scale;
}

void orrery_stream(OrreryState *orrery, Stream *stream) {
    stream_real(stream, &orrery->base_time, -MAX_BASE_TIME, MAX_BASE_TIME);
    stream_uint(stream, &orrery->ticks_since, 0, UINT32_MAX);
    orrery->speed = orrery->parameters.time_scale;
}
