#include "client/core/classes/live_order.h"

/* A pupil overtakes another only with a need that is higher by more than this. */
enum { NEED_MARGIN = 10 };

static void keep_places(LiveOrder *order, const LivePupils *live) {
    bool is_placed[MAX_PUPILS] = {0};
    size_t count = 0;
    for (size_t place = 0; place < order->count; place++) {
        size_t i = 0;
        while (i < live->count && (is_placed[i] || live->items[i].pupil != order->pupils[place]))
            i++;
        if (i == live->count) continue;
        is_placed[i] = true;
        order->rows[count++] = &live->items[i];
    }
    for (size_t i = 0; i < live->count; i++)
        if (!is_placed[i]) order->rows[count++] = &live->items[i];
    order->count = count;
}

/* Each place goes to the first of the remaining pupils whose need is close to their highest. */
static void sort_by_need(LiveOrder *order) {
    for (size_t place = 0; place < order->count; place++) {
        uint64_t highest = 0;
        for (size_t i = place; i < order->count; i++) {
            uint64_t need = live_pupil_need(order->rows[i]);
            if (need > highest) highest = need;
        }
        size_t next = place;
        while (live_pupil_need(order->rows[next]) + NEED_MARGIN < highest) next++;
        const LivePupil *row = order->rows[next];
        for (; next > place; next--) order->rows[next] = order->rows[next - 1];
        order->rows[place] = row;
    }
}

void live_order_update(LiveOrder *order, const LivePupils *live, bool is_held) {
    keep_places(order, live);
    if (!is_held) sort_by_need(order);
    for (size_t i = 0; i < order->count; i++) order->pupils[i] = order->rows[i]->pupil;
}
