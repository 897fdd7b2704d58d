#include "client/window/config/shipped_order.h"

#include "client/window/ui/labels.h"

#include <string.h>

/* Each of its lines has a scene's id, and then any difficulty. */
extern const char order_txt[];

Difficulty shipped_order_difficulty(const char *id) {
    for (Difficulty level = 0; level < DIFFICULTY_COUNT; level++)
        if (strstr(order_txt, FORMAT("\n%s %s\n", id, difficulty_names[level]))) return level;
    return DIFFICULTY_COUNT;
}

bool shipped_order_has(const char *id) {
    if (!id[0] || strpbrk(id, " \n")) return false;
    return shipped_order_difficulty(id) < DIFFICULTY_COUNT ||
           strstr(order_txt, FORMAT("\n%s\n", id));
}
