#include "server/room/members/people.h"

#include <string.h>

enum { CONSECUTIVE_SUFFIX_TRIES = 4 };

static size_t index_of(const PersonList *people, const PublicKey *key) {
    size_t i = 0;
    while (i < people->count && !keys_equal(&people->items[i].key, key)) i++;
    return i;
}

const Person *people_find(const Room *room, const PublicKey *key) {
    size_t index = index_of(&room->saved.people, key);
    return index < room->saved.people.count ? &room->saved.people.items[index] : NULL;
}

static size_t index_to_forget(const Room *room) {
    const PersonList *people = &room->saved.people;
    size_t oldest_racer = people->count;
    for (size_t i = 0; i < people->count; i++) {
        if (room_belongs_to(room, &people->items[i].key)) continue;
        if (!people->items[i].has_raced) return i;
        if (oldest_racer == people->count) oldest_racer = i;
    }
    return oldest_racer;
}

Person *people_remember(const Member *member) {
    Room *room = member->room;
    PersonList *people = &room->saved.people;
    size_t index = index_of(people, &member->session->key);
    Person person =
        index < people->count ? people->items[index] : (Person){.key = member->session->key};
    if (index == MAX_PEOPLE) index = index_to_forget(room);
    if (index < people->count) LIST_REMOVE(*people, index);
    person.name = member->name;
    person.wanted_name = member->wanted_name;
    room_mark_dirty(room, ROOM_DIRTY);
    return LIST_PUSH(*people, person) ? &people->items[people->count - 1] : NULL;
}

/* Returns another member whose name looks like this member's, or NULL. */
static const Member *find_namesake(const Member *member) {
    for (size_t i = 0; i < member->room->members.count; i++) {
        const Member *other = member->room->members.items[i];
        if (other != member && names_look_alike(&other->name, &member->name)) return other;
    }
    return NULL;
}

static bool name_is_taken(const Member *member) {
    const PersonList *people = &member->room->saved.people;
    for (size_t i = 0; i < people->count; i++)
        if (names_look_alike(&people->items[i].name, &member->name) &&
            !keys_equal(&people->items[i].key, &member->session->key))
            return true;
    return find_namesake(member) != NULL;
}

/* Starting from the number of people who want this name avoids trying every suffix in turn. A
 * member may also be remembered, so the two counts are not added. */
static uint32_t first_suffix(const Member *member) {
    const Room *room = member->room;
    uint32_t members = 0, people = 1;
    for (size_t i = 0; i < room->members.count; i++)
        members += names_look_alike(&room->members.items[i]->wanted_name, &member->wanted_name);
    for (size_t i = 0; i < room->saved.people.count; i++) {
        const Person *person = &room->saved.people.items[i];
        people += names_look_alike(&person->wanted_name, &member->wanted_name) &&
                  !keys_equal(&person->key, &member->session->key);
    }
    uint32_t count = members > people ? members : people;
    return count > 2 ? count : 2;
}

static void add_suffix(Member *member) {
    uint32_t number = first_suffix(member), tries = 0;
    do {
        member->name = name_with_suffix(&member->wanted_name, number);
        number += ++tries < CONSECUTIVE_SUFFIX_TRIES ? 1 : member->id;
    } while (name_is_taken(member));
}

void people_assign_name(Member *member) {
    if (member->room->saved.work) {
        member->name = member->wanted_name = member->session->attendance.shown_name;
        return;
    }
    const Name *wanted = &member->session->name;
    if (strcmp(member->wanted_name.text, wanted->text) == 0) return;
    const Person *known = people_find(member->room, &member->session->key);
    bool should_remember = known != NULL;
    member->wanted_name = *wanted;
    member->name =
        known && strcmp(known->wanted_name.text, wanted->text) == 0 ? known->name : *wanted;
    if (name_is_taken(member)) {
        const Member *namesake = find_namesake(member);
        if (namesake) people_remember(namesake);
        add_suffix(member);
        should_remember = true;
    }
    if (should_remember) people_remember(member);
}
