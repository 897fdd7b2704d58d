/* What a JSON command asks for. An Order owns its buffer, into which its action points. */
#pragma once

#include "common/scene/scene.h"

typedef enum {
    ORDER_ACTION,       /* send `action` */
    ORDER_CHANGE_SCENE, /* to the id or path in `text` */
    ORDER_STEER,
    ORDER_SCENE,
    ORDER_WHO,
    ORDER_SCENES,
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

enum { MOST_VERBS = 48 };

/* Fills in the room's verbs and then the scene's, NULL-ended. */
void order_list_verbs(const Scene *scene, const char *verbs[MOST_VERBS]);

/* Reports what is wrong with the command to its faults. */
Order order_read(const Scene *scene, const JsonValue *command);
