#include "common/base/work.h"

_Thread_local WorkCounter work_counter = {.stop_at = UINT64_MAX};

void work_begin_limit(uint32_t units) {
    work_counter.stop_at = work_counter.count + units;
}

bool work_end_limit(void) {
    bool was_within_limit = !work_is_over_limit();
    work_counter.stop_at = UINT64_MAX;
    return was_within_limit;
}
