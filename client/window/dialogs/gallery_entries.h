/* The order in which the gallery offers a server's scenes: in groups, with the easier ones first.
 * The caller owns the list of entries, which borrows from the room list and the thumbnails. */
#pragma once

#include "client/core/state/room_list.h"
#include "client/window/dialogs/thumbnails.h"

typedef struct {
    const ListedScene *listed;
    Thumbnail thumbnail;
    const char *group; /* the scene's kind, or else "new", "sandbox" or "hosted" */
    size_t group_order;
} GalleryEntry;

typedef LIST_OF(GalleryEntry) GalleryEntries;

GalleryEntries gallery_entries(const RoomList *list, const Thumbnails *thumbnails);

/* Returns the translated heading of the entry's group. */
const char *gallery_entry_heading(const GalleryEntry *entry);

/* Returns a translated word for one of the main groups, or NULL for any other. */
const char *gallery_entry_short_heading(const GalleryEntry *entry);

/* Whether the scene is one that the server's host has added. */
bool gallery_entry_is_hosted(const GalleryEntry *entry);
