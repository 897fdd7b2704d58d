#include "server/store/saved_room_codec.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { IMAGE_FORMAT = 1, LARGEST_SAVE = 4 << 20, MAX_MEMBERS = 4096 };

static void stream_any(Stream *stream, uint32_t *value) {
    stream_uint(stream, value, 0, UINT32_MAX);
}

/* Gives the value back, so that it can be of an enumeration. */
static uint32_t stream_choice(Stream *stream, size_t value, uint32_t most) {
    uint32_t choice = (uint32_t)value;
    stream_uint(stream, &choice, 0, most);
    return choice;
}

static void stream_chars(Stream *stream, char *chars, size_t capacity) {
    const char *text = chars;
    stream_text(stream, &text, capacity - 1);
    if (!stream->output && stream_ok(stream)) text_copy(chars, capacity, text);
}

static void stream_array(Stream *stream, uint8_t *array, size_t size) {
    Bytes bytes = {array, size};
    stream_bytes(stream, &bytes, size);
    stream_require(stream, bytes.size == size);
    if (!stream->output && stream_ok(stream)) memcpy(array, bytes.data, size);
}

static void stream_name(Stream *stream, Name *name) {
    stream_chars(stream, name->text, sizeof name->text);
    uint32_t low = stream_choice(stream, (uint32_t)name->folded_hash, UINT32_MAX);
    uint64_t high = stream_choice(stream, name->folded_hash >> 32, UINT32_MAX);
    if (!stream->output) name->folded_hash = high << 32 | low;
}

static void stream_standing(Stream *stream, Standing *standing) {
    stream_chars(stream, standing->name, sizeof standing->name);
    stream_uint(stream, &standing->team, 0, MAX_TEAMS);
    standing->outcome = stream_choice(stream, standing->outcome, OUTCOME_UNFINISHED);
    stream_uint(stream, &standing->place, 0, MAX_GAMES);
    stream_any(stream, &standing->ticks);
    stream_any(stream, &standing->cost);
    stream_any(stream, &standing->turns);
    stream_uint(stream, &standing->percent, 0, 100);
    stream_any(stream, &standing->restarts);
    stream_flag(stream, &standing->assisted);
}

static void stream_race(Stream *stream, Race *race, uint32_t games) {
    race->phase = stream_choice(stream, race->phase, PHASE_FINISHED);
    stream_any(stream, &race->round);
    stream_any(stream, &race->ticks);
    stream_uint(stream, &race->standing_count, 0, games);
    for (uint32_t i = 0; i < race->standing_count; i++)
        stream_standing(stream, &race->standings[i]);
    stream_uint(stream, &race->entrant_count, 0, MAX_SEATS);
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->entrant_count;
         entrant++) {
        stream_any(stream, &entrant->member);
        stream_uint(stream, &entrant->game, 0, games - 1);
        stream_uint(stream, &entrant->seat, 0, MAX_SEATS - 1);
        stream_chars(stream, entrant->name, sizeof entrant->name);
        stream_flag(stream, &entrant->bot);
        stream_flag(stream, &entrant->has_left);
    }
}

static void stream_game(Stream *stream, SavedGame *game) {
    stream_uint(stream, &game->epoch, 1, UINT32_MAX);
    stream_any(stream, &game->restarts);
    stream_flag(stream, &game->game.is_unlogged);
    stream_flag(stream, &game->earlier.is_unlogged);
    stream_flag(stream, &game->game.was_stepped);
    stream_flag(stream, &game->earlier.was_stepped);
    Bytes save = buffer_bytes(&game->game.save);
    stream_bytes(stream, &save, LARGEST_SAVE);
    if (!stream->output) buffer_append(&game->game.save, save);
}

static void stream_member(Stream *stream, SavedMember *member, uint32_t games) {
    stream_array(stream, member->key.bytes, sizeof member->key.bytes);
    stream_any(stream, &member->client_instance);
    stream_uint(stream, &member->id, 1, UINT32_MAX);
    stream_name(stream, &member->name);
    stream_name(stream, &member->wanted_name);
    stream_flag(stream, &member->bot);
    member->part = stream_choice(stream, member->part, PART_WAITING);
    stream_uint(stream, &member->game, 0, games - 1);
    stream_uint(stream, &member->seat, 0, MAX_SEATS - 1);
    stream_uint(stream, &member->team, 0, MAX_TEAMS);
    for (CommandReceipt *receipt = member->receipts; receipt < member->receipts + COMMAND_WINDOW;
         receipt++) {
        stream_any(stream, &receipt->number);
        if (receipt->number) stream_chars(stream, receipt->reason, sizeof receipt->reason);
    }
}

static void stream_keys(Stream *stream, KeyList *keys) {
    uint32_t count = stream_choice(stream, keys->count, MAX_LISTED_KEYS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*keys, (PublicKey){0}));
        if (stream_ok(stream)) stream_array(stream, keys->items[i].bytes, KEY_SIZE);
    }
}

static void stream_settings(Stream *stream, SavedRoom *record) {
    stream_name(stream, &record->name);
    stream_flag(stream, &record->practice);
    stream_flag(stream, &record->is_recorded);
    stream_flag(stream, &record->has_password);
    stream_array(stream, record->password.bytes, sizeof record->password.bytes);
    stream_flag(stream, &record->paused);
    stream_flag(stream, &record->policy.chat);
    stream_flag(stream, &record->policy.hints);
    stream_flag(stream, &record->policy.undo);
    stream_flag(stream, &record->policy.boards);
    stream_flag(stream, &record->policy.keep);
    stream_flag(stream, &record->policy.locked);
    stream_keys(stream, &record->kicked);
    stream_keys(stream, &record->admitted);
    stream_array(stream, record->keeper.bytes, sizeof record->keeper.bytes);
    stream_any(stream, &record->owner);
    stream_any(stream, &record->last_member_id);
    stream_any(stream, &record->last_epoch);
}

void image_stream(SavedRoom *record, Stream *stream) {
    uint32_t format = IMAGE_FORMAT, revision = record->scene->kind->revision;
    stream_uint(stream, &format, IMAGE_FORMAT, IMAGE_FORMAT);
    stream_uint(stream, &revision, revision, revision);
    stream_settings(stream, record);

    uint32_t games = (uint32_t)record->games.count;
    stream_uint(stream, &games, 1, MAX_GAMES);
    for (uint32_t i = 0; i < games && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(record->games, (SavedGame){0}));
        if (stream_ok(stream)) stream_game(stream, &record->games.items[i]);
    }
    uint32_t members = stream_choice(stream, record->members.count, MAX_MEMBERS);
    for (uint32_t i = 0; i < members && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(record->members, (SavedMember){0}));
        if (stream_ok(stream)) stream_member(stream, &record->members.items[i], games);
    }
    if (!stream_choice(stream, record->race != NULL, 1)) return;
    if (!record->race) record->race = calloc(1, sizeof *record->race);
    stream_require(stream, record->race);
    if (record->race) stream_race(stream, record->race, games);
}
