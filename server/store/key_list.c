#include "server/store/key_list.h"

bool key_list_has(const KeyList *list, const PublicKey *key) {
    for (size_t i = 0; i < list->count; i++)
        if (keys_equal(&list->items[i], key)) return true;
    return false;
}

bool key_list_add(KeyList *list, const PublicKey *key) {
    if (key_list_has(list, key)) return true;
    if (list->count == MAX_LISTED_KEYS) LIST_REMOVE(*list, 0);
    return LIST_PUSH(*list, *key);
}

bool key_list_copy(KeyList *to, const KeyList *from) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++)
        if (!LIST_PUSH(*to, from->items[i])) return false;
    return true;
}
