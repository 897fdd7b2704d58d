#include "common/scene/rule_list.h"

#include <stdlib.h>

RuleItem *rule_list_add(RuleList *list, RuleTopic topic, const char *format, ...) {
    if (!LIST_PUSH(list->items, (RuleItem){.topic = topic})) return &list->spare;
    RuleItem *item = &list->items.items[list->items.count - 1];
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&item->text, format, arguments);
    va_end(arguments);
    return item;
}

void rule_list_free(RuleList *list) {
    for (size_t i = 0; i < list->items.count; i++) buffer_free(&list->items.items[i].text);
    buffer_free(&list->spare.text);
    free(list->items.items);
    *list = (RuleList){0};
}

void rule_item_add_role(RuleItem *item, uint32_t role) {
    for (uint32_t i = 0; i < item->role_count; i++)
        if (item->roles[i] == role) return;
    if (item->role_count < MAX_RULE_ROLES) item->roles[item->role_count++] = role;
}

const RuleItem *rule_list_broken(const RuleList *list) {
    for (size_t i = 0; i < list->items.count; i++)
        if (list->items.items[i].is_broken) return &list->items.items[i];
    return NULL;
}
