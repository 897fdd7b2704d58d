#include "common/base/token_bucket.h"

static uint64_t thousandths(uint32_t amount) {
    return (uint64_t)amount * 1000;
}

static uint64_t still_spent(const Allowance *allowance, Rate rate, uint64_t now_ms) {
    uint64_t passed = now_ms > allowance->at_ms ? now_ms - allowance->at_ms : 0;
    if (passed > allowance->spent / rate.per_second) return 0;
    return allowance->spent - passed * rate.per_second;
}

uint64_t allowance_wait_ms(const Allowance *allowance, Rate rate, uint32_t cost, uint64_t now_ms) {
    uint64_t spent = still_spent(allowance, rate, now_ms);
    uint64_t tolerated = cost < rate.burst ? thousandths(rate.burst - cost) : 0;
    return spent <= tolerated ? 0 : (spent - tolerated - 1) / rate.per_second + 1;
}

bool allowance_take(Allowance *allowance, Rate rate, uint32_t cost, uint64_t now_ms) {
    if (allowance_wait_ms(allowance, rate, cost, now_ms) > 0) return false;
    allowance_charge(allowance, rate, cost, now_ms);
    return true;
}

void allowance_charge(Allowance *allowance, Rate rate, uint32_t cost, uint64_t now_ms) {
    allowance->spent = still_spent(allowance, rate, now_ms) + thousandths(cost);
    if (now_ms > allowance->at_ms) allowance->at_ms = now_ms;
}

bool allowance_is_full(const Allowance *allowance, Rate rate, uint64_t now_ms) {
    return still_spent(allowance, rate, now_ms) == 0;
}
