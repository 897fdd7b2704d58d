#include "common/scene/parent_links.h"

#include "common/json/writer.h"

#include <string.h>

static void read_name(ParentLinks *links, const JsonValue *item) {
    char *own = links->names[item->index];
    JsonValue name = json_field(item, "name");
    if (!json_require(&name, "a name") || !json_name(&name, own, MAX_ID + 1)) return;
    for (size_t earlier = 0; earlier < item->index; earlier++) {
        if (strcmp(links->names[earlier], own) != 0) continue;
        json_unexpected(&name, "a name of its own; item %zu has this one, ignoring letter case",
                        earlier);
        return;
    }
}

static void read_parent(ParentLinks *links, const JsonValue *item) {
    JsonValue name = json_field(item, "parent");
    uint32_t parent = parent_links_find(links, &name), ancestor = parent;
    while (ancestor != NO_PARENT && ancestor != item->index) ancestor = links->parents[ancestor];
    if (ancestor == NO_PARENT)
        links->parents[item->index] = parent;
    else
        json_unexpected(&name, "a parent that is neither \"%s\" itself nor descended from it",
                        links->names[item->index]);
}

void parent_links_read(ParentLinks *links, const JsonValue *list, uint32_t max) {
    *links = (ParentLinks){.count = (uint32_t)json_list(list, 1, max)};
    for (size_t i = 0; i < MAX_LINKED_ITEMS; i++) links->parents[i] = NO_PARENT;
    if (links->count == 0) return;
    for (JsonValue item = {0}; json_next(list, &item);)
        if (cJSON_IsObject(item.node)) read_name(links, &item);
    for (JsonValue item = {0}; json_next(list, &item);) read_parent(links, &item);
}

cJSON *parent_links_write(const ParentLinks *links, uint32_t index, cJSON *list) {
    cJSON *entry = json_add_object(list);
    cJSON_AddStringToObject(entry, "name", links->names[index]);
    if (links->parents[index] == NO_PARENT)
        cJSON_AddNullToObject(entry, "parent");
    else
        cJSON_AddStringToObject(entry, "parent", links->names[links->parents[index]]);
    return entry;
}

uint32_t parent_links_find(const ParentLinks *links, const JsonValue *name) {
    const char *names[MAX_LINKED_ITEMS + 1] = {0};
    uint32_t indices[MAX_LINKED_ITEMS], count = 0;
    /* An item whose name was invalid has an empty name. */
    for (uint32_t index = 0; index < links->count; index++) {
        if (!links->names[index][0]) continue;
        names[count] = links->names[index];
        indices[count++] = index;
    }
    uint32_t choice = count > 0 ? json_choice(name, names, count) : count;
    return choice < count ? indices[choice] : NO_PARENT;
}
