#include "client/window/dialogs/gallery_entries.h"

#include "client/window/views/host.h"
#include "common/kinds/crossing/generator/daily.h"

#include <stdlib.h>
#include <string.h>

/* The default scene has a clock, so a newcomer begins with this one. */
static const char FIRST_PUZZLE[] = "wolf-goat-cabbage";

static const char NEW[] = "new", SANDBOX[] = "sandbox", HOSTED[] = "hosted";

static const char *group_of(const GalleryEntry *entry) {
    const Scene *scene = entry->thumbnail.scene;
    if (scene) return scene_has_goal(scene) ? scene->kind->name : SANDBOX;
    bool is_generated =
        strcmp(entry->listed->id, DAILY_ID) == 0 || entry->thumbnail.difficulty < DIFFICULTY_COUNT;
    return is_generated ? NEW : HOSTED;
}

/* Groups come in the order of their first scenes, but the two that have no puzzles of Ferry's own
 * come last. */
static size_t order_of_group(const GalleryEntries *earlier, const char *group) {
    if (group == SANDBOX || group == HOSTED) return SIZE_MAX - (group == SANDBOX);
    size_t first = 0;
    while (first < earlier->count && earlier->items[first].group != group) first++;
    return first;
}

static int order_in_group(const GalleryEntry *entry) {
    const char *id = entry->listed->id;
    bool is_first = strcmp(id, FIRST_PUZZLE) == 0 || strcmp(id, DAILY_ID) == 0;
    return is_first ? -1 : (int)entry->thumbnail.difficulty;
}

static int compare_entries(const void *left, const void *right) {
    const GalleryEntry *a = left, *b = right;
    if (a->group_order != b->group_order) return a->group_order < b->group_order ? -1 : 1;
    int order = order_in_group(a) - order_in_group(b);
    return order ? order : (int)(a->listed - b->listed);
}

GalleryEntries gallery_entries(const RoomList *list, const Thumbnails *thumbnails) {
    GalleryEntries entries = {0};
    for (size_t i = 0; i < list->scenes.count; i++) {
        const ListedScene *listed = &list->scenes.items[i];
        GalleryEntry entry = {listed, .thumbnail = thumbnails_find(thumbnails, listed->id)};
        entry.group = group_of(&entry);
        entry.group_order = order_of_group(&entries, entry.group);
        (void)LIST_PUSH(entries, entry);
    }
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    return entries;
}

const char *gallery_entry_heading(const GalleryEntry *entry) {
    if (entry->group == NEW) return _("Always new");
    if (entry->group == SANDBOX) return _("Free play");
    return entry->group == HOSTED ? _("From your host") : view_heading(entry->group);
}

bool gallery_entry_is_hosted(const GalleryEntry *entry) {
    return entry->group == HOSTED;
}

const char *gallery_entry_short_heading(const GalleryEntry *entry) {
    if (strcmp(entry->group, "crossing") == 0) return _("Rivers");
    if (strcmp(entry->group, "arena") == 0) return C_("a group of puzzles", "Move");
    if (strcmp(entry->group, "range") == 0) return C_("a group of puzzles", "Aim");
    return entry->group == SANDBOX ? _("Free play") : NULL;
}
