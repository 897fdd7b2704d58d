/* The order in which a teacher sees the pupils of the live view. It follows their need for help,
 * but pupils whose needs are nearly equal keep their places, so that the view is calm. A LiveOrder
 * is a plain value that starts as all zeroes. */
#pragma once

#include "client/core/classes/class_state.h"

typedef struct {
    size_t count;
    uint32_t pupils[MAX_PUPILS];
    const LivePupil *rows[MAX_PUPILS]; /* They point into the list, so update before each use. */
} LiveOrder;

/* While it `is_held`, nobody overtakes, and a new pupil goes last. */
void live_order_update(LiveOrder *order, const LivePupils *live, bool is_held);
