#include "common/kinds/orrery/state.h"

void orrery_start(const System *system, Orrery *orrery) {
    *orrery = (Orrery){system->parameters, .speed = system->parameters.time_scale};
}

void orrery_step(Orrery *orrery) {
    if (orrery->ticks_since == UINT32_MAX) orrery_rebase(orrery);
    orrery->ticks_since++;
}

double orrery_time(const Orrery *orrery) {
    return orrery->base_time + orrery->speed * orrery->ticks_since;
}

void orrery_rebase(Orrery *orrery) {
    orrery->base_time = clamped(orrery_time(orrery), -LATEST_BASE_TIME, LATEST_BASE_TIME);
    orrery->ticks_since = 0;
    orrery->speed = orrery->parameters.time_scale;
}

void orrery_stream(Orrery *orrery, Stream *stream) {
    stream_real(stream, &orrery->base_time, -LATEST_BASE_TIME, LATEST_BASE_TIME);
    stream_uint(stream, &orrery->ticks_since, 0, UINT32_MAX);
    orrery->speed = orrery->parameters.time_scale;
}
