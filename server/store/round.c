#include "server/store/round.h"

#include "common/base/utf8.h"
#include "server/base/limits.h"

#include <stdlib.h>
#include <string.h>

enum { ID_DIGITS = 12 };

bool round_of_race(const SavedRoom *saved, uint32_t ended_at, Round *round) {
    const Race *race = saved->race;
    *round = (Round){.room = saved->name,
                     .room_uid = saved->uid,
                     .address = saved->maker_address,
                     .maker = saved->maker,
                     .permanent_owner = saved->permanent_owner,
                     .starter = race->starter,
                     .number = race->round,
                     .ended_at = ended_at,
                     .has_best_cost = race->has_best_cost,
                     .best_cost = race->has_best_cost ? race->best_cost : 0};
    text_copy(round->scene, sizeof round->scene, saved->scene->id);
    for (uint32_t i = 0; i < race->entrant_count; i++) {
        const Entrant *entrant = &race->entrants[i];
        Racer racer = {.key = entrant->key,
                       .bot = entrant->bot,
                       .game = entrant->game,
                       .standing = race->standings[entrant->game]};
        text_copy(racer.name, sizeof racer.name, entrant->name);
        if (!LIST_PUSH(round->racers, racer)) return false;
    }
    return true;
}

uint32_t round_bytes(const Round *round) {
    size_t bytes = STORED_ROUND_OVERHEAD;
    for (size_t i = 0; i < round->racers.count; i++)
        bytes += STORED_RACER_OVERHEAD + strlen(round->racers.items[i].name);
    return (uint32_t)bytes;
}

/* An id is the start of the key's fingerprint, after a letter, so a spreadsheet keeps it as text.
 */
static void write_id(const PublicKey *key, char id[ID_DIGITS + 2]) {
    size_t size = 0;
    if (!keys_equal(key, &(PublicKey){0})) {
        Fingerprint fingerprint = key_fingerprint(key);
        id[size++] = 'p';
        for (const char *digit = fingerprint.text; size <= ID_DIGITS; digit++)
            if (*digit != '-') id[size++] = *digit;
    }
    id[size] = '\0';
}

void round_write_rows(const Round *round, uint32_t serial, Buffer *rows) {
    Buffer frame = {0};
    for (size_t i = 0; i < round->racers.count; i++) {
        const Racer *racer = &round->racers.items[i];
        Message standing = standing_to_message(&racer->standing, racer->game);
        buffer_clear(&frame);
        rows->failed |= !message_write(&frame, &standing);
        char id[ID_DIGITS + 2];
        write_id(&racer->key, id);
        Message row = {MSG_RESULT, .result = {.round = round->number,
                                              .scene = round->scene,
                                              .name = racer->name,
                                              .bot = racer->bot,
                                              .standing = buffer_bytes(&frame),
                                              .id = id,
                                              .ended_at = round->ended_at,
                                              .has_best_cost = round->has_best_cost,
                                              .best_cost = round->best_cost,
                                              .room = round->room.text,
                                              .serial = serial}};
        rows->failed |= !message_write(rows, &row);
    }
    buffer_free(&frame);
}

bool round_list_append(RoundList *list, const RoundList *rounds) {
    for (size_t i = 0; i < rounds->count; i++) {
        const Round *round = &rounds->items[i];
        if (!LIST_PUSH(*list, *round)) return false;
        Round *copy = &list->items[list->count - 1];
        memset(&copy->racers, 0, sizeof copy->racers);
        for (size_t racer = 0; racer < round->racers.count; racer++)
            if (!LIST_PUSH(copy->racers, round->racers.items[racer])) return false;
    }
    return true;
}

void round_list_free(RoundList *rounds) {
    for (size_t i = 0; i < rounds->count; i++) free(rounds->items[i].racers.items);
    free(rounds->items);
    *rounds = (RoundList){0};
}

void result_usage_add(ResultUsage *usage, const Round *round) {
    size_t i = 0;
    while (i < usage->count && usage->items[i].address != round->address) i++;
    /* If memory runs out, the round is counted when the usage is next read from the database. */
    if (i < usage->count || LIST_PUSH(*usage, ((AddressUsage){round->address, 0})))
        usage->items[i].bytes += round_bytes(round);
}
