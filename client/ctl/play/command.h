/* What a JSON command asks for. An Order owns its buffer, into which its action points. */
#pragma once

#include "client/core/state/room.h"

typedef enum {
    ORDER_ACTION,       /* send `action`; for a `tally`, `text` is where to save, or empty */
    ORDER_CHANGE_SCENE, /* to the id or path in `text` */
    ORDER_STEER,
    ORDER_SCENE,
    ORDER_WHO,
    ORDER_STANDINGS,
    ORDER_SCENES,
    ORDER_RECORDS, /* of the id or path in `text`, or else of the room's scene */
    ORDER_HELP,
    ORDER_QUIT,
} OrderType;

typedef struct {
    OrderType type;
    Message action;
    Buffer text;
    Steering steering;
    uint32_t ticks; /* to steer for; 0 is until the next order */
} Order;

enum { MOST_VERBS = 56 };

/* Fills in the verbs that are of use in the room, NULL-ended. */
void order_list_verbs(const RoomView *room, const char *verbs[MOST_VERBS]);

/* The same, with those of help and races, so that they can be refused with the true reason. */
void order_list_known_verbs(const RoomView *room, const char *verbs[MOST_VERBS]);

/* Reports what is wrong with the command to its faults. */
Order order_read(const RoomView *room, const JsonValue *command);
