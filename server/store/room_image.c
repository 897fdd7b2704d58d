#include "server/store/room_image.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { IMAGE_FORMAT = 2, MAX_GAME_STATE = 4 << 20, MAX_MEMBERS = 4096 };

static void stream_key(Stream *stream, PublicKey *key) {
    stream_array(stream, key->bytes, sizeof key->bytes);
}

static void stream_name_text(Stream *stream, Name *name) {
    stream_chars(stream, name->text, sizeof name->text);
    if (!stream->output && stream_ok(stream)) *name = name_from_text(name->text);
}

static void stream_name(Stream *stream, Name *name) {
    stream_name_text(stream, name);
    stream_uint64_le(stream, &name->folded_hash);
}

static void stream_standing(Stream *stream, Standing *standing) {
    stream_chars(stream, standing->name, sizeof standing->name);
    stream_uint(stream, &standing->team, 0, MAX_TEAMS);
    standing->outcome = stream_choice(stream, standing->outcome, OUTCOME_UNFINISHED);
    stream_uint(stream, &standing->place, 0, MAX_GAMES);
    stream_uint32(stream, &standing->ticks);
    stream_uint32(stream, &standing->cost);
    stream_uint32(stream, &standing->turns);
    stream_uint(stream, &standing->percent, 0, 100);
    stream_uint32(stream, &standing->restarts);
    stream_flag(stream, &standing->assisted);
}

static void stream_race(Stream *stream, Race *race, uint32_t games, uint32_t format) {
    race->phase = stream_choice(stream, race->phase, PHASE_FINISHED);
    stream_uint32(stream, &race->round);
    stream_uint32(stream, &race->ticks);
    stream_uint(stream, &race->standing_count, 0, games);
    for (uint32_t i = 0; i < race->standing_count; i++)
        stream_standing(stream, &race->standings[i]);
    stream_uint(stream, &race->entrant_count, 0, MAX_SEATS);
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->entrant_count;
         entrant++) {
        stream_uint32(stream, &entrant->member);
        stream_uint(stream, &entrant->game, 0, games - 1);
        stream_uint(stream, &entrant->seat, 0, MAX_SEATS - 1);
        stream_chars(stream, entrant->name, sizeof entrant->name);
        stream_flag(stream, &entrant->bot);
        stream_flag(stream, &entrant->has_left);
        if (format >= 2) stream_key(stream, &entrant->key);
    }
    if (format < 2) return;
    stream_key(stream, &race->starter);
    stream_flag(stream, &race->has_best_cost);
    stream_uint32(stream, &race->best_cost);
    stream_flag(stream, &race->is_time_first);
}

/* Starts the room's next game for reading, and gives it the parts that are outside the image. */
static bool add_game(SavedRoom *room, EncodedRoom *encoded) {
    size_t index = room->games.count;
    /* The database has no rows for a game with an empty log. */
    if (index == encoded->games.count && !LIST_PUSH(encoded->games, (EncodedGame){0})) return false;
    if (!LIST_PUSH(room->games, (SavedGame){0})) return false;
    const EncodedGame *stored = &encoded->games.items[index];
    SavedGame *entry = &room->games.items[index];
    if (!game_init(&entry->game, room->scene, room->practice)) return false;
    buffer_append(&entry->game.log, buffer_bytes(&stored->log.bytes));
    if (stored->before_restart_state.size > 0) {
        Game *before = &entry->before_restart;
        if (!game_init(before, room->scene, room->practice)) return false;
        Stream state = stream_reader(buffer_bytes(&stored->before_restart_state));
        game_stream_state(before, &state);
        buffer_append(&before->log, buffer_bytes(&stored->before_restart_log));
        if (!stream_ok(&state) || before->log.failed) return false;
    }
    return !entry->game.log.failed;
}

static void stream_game(Stream *stream, SavedGame *entry, uint32_t format) {
    stream_uint(stream, &entry->epoch, 1, UINT32_MAX);
    stream_uint32(stream, &entry->restarts);
    stream_flag(stream, &entry->game.is_unlogged);
    stream_flag(stream, &entry->before_restart.is_unlogged);
    stream_flag(stream, &entry->game.was_stepped);
    stream_flag(stream, &entry->before_restart.was_stepped);
    if (format >= 2) {
        stream_flag(stream, &entry->game.was_slowed);
        stream_flag(stream, &entry->before_restart.was_slowed);
        stream_uint32(stream, &entry->quick_pauses);
        stream_uint32(stream, &entry->quick_pause_end);
    }
    if (stream->output) {
        size_t start = stream->output->size;
        game_stream_state(&entry->game, stream);
        stream_insert_length(stream, start, MAX_GAME_STATE);
        return;
    }
    Bytes bytes = {0};
    stream_bytes(stream, &bytes, MAX_GAME_STATE);
    Stream state = stream_reader(bytes);
    game_stream_state(&entry->game, &state);
    stream_require(stream, stream_ok(&state));
}

static void stream_member(Stream *stream, SavedMember *member, uint32_t games) {
    stream_key(stream, &member->key);
    stream_uint32(stream, &member->client_instance);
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
        stream_uint32(stream, &receipt->number);
        if (receipt->number) stream_chars(stream, receipt->reason, sizeof receipt->reason);
    }
}

static void stream_keys(Stream *stream, KeyList *keys) {
    uint32_t count = stream_choice(stream, keys->count, MAX_LISTED_KEYS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*keys, (PublicKey){0}));
        if (stream_ok(stream)) stream_key(stream, &keys->items[i]);
    }
}

static void stream_kicks(Stream *stream, KickList *kicks, uint32_t format) {
    uint32_t count = stream_choice(stream, kicks->count, MAX_KICKS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*kicks, (Kick){0}));
        if (!stream_ok(stream)) return;
        Kick *kick = &kicks->items[i];
        stream_key(stream, &kick->key);
        if (format < 2) continue;
        stream_chars(stream, kick->name, sizeof kick->name);
        stream_flag(stream, &kick->is_by_stand_in);
    }
}

static void stream_people(Stream *stream, PersonList *people) {
    uint32_t count = stream_choice(stream, people->count, MAX_PEOPLE);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*people, (Person){0}));
        if (!stream_ok(stream)) return;
        Person *person = &people->items[i];
        stream_key(stream, &person->key);
        stream_name_text(stream, &person->name);
        stream_name_text(stream, &person->wanted_name);
        stream_flag(stream, &person->has_raced);
        stream_flag(stream, &person->was_watching);
    }
}

static void stream_helped(Stream *stream, HelpedList *helped) {
    uint32_t count = stream_choice(stream, helped->count, MAX_HELPED);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*helped, (Helped){0}));
        if (!stream_ok(stream)) return;
        stream_key(stream, &helped->items[i].key);
        stream_uint64_le(stream, &helped->items[i].scene);
    }
}

static void stream_settings(Stream *stream, SavedRoom *room, uint32_t format) {
    stream_name(stream, &room->name);
    stream_flag(stream, &room->practice);
    stream_flag(stream, &room->is_log_requested);
    stream_flag(stream, &room->has_password);
    stream_array(stream, room->password.bytes, sizeof room->password.bytes);
    stream_flag(stream, &room->paused);
    stream_flag(stream, &room->permissions.chat);
    stream_flag(stream, &room->permissions.hints);
    stream_flag(stream, &room->permissions.undo);
    stream_flag(stream, &room->permissions.boards);
    stream_flag(stream, &room->permissions.keep);
    stream_flag(stream, &room->permissions.locked);
    stream_kicks(stream, &room->kicked, format);
    stream_keys(stream, &room->admitted);
    stream_key(stream, &room->permanent_owner);
    stream_uint32(stream, &room->owner);
    stream_uint32(stream, &room->last_member_id);
    stream_uint32(stream, &room->last_epoch);
    if (format < 2) return;
    stream_uint64_le(stream, &room->uid);
    stream_key(stream, &room->maker);
    stream_uint64_le(stream, &room->maker_address);
    stream_flag(stream, &room->has_results);
    stream_flag(stream, &room->is_alone);
    stream_flag(stream, &room->was_left);
    stream_people(stream, &room->people);
    stream_helped(stream, &room->helped);
}

static void stream_header(Stream *stream, uint32_t *format, uint32_t *revision) {
    stream_uint(stream, format, 1, IMAGE_FORMAT);
    stream_uint(stream, revision, 1, UINT32_MAX);
}

/* `stored` is used only for reading. Returns the image's format. */
static uint32_t stream_image_start(Stream *stream, SavedRoom *room, EncodedRoom *stored) {
    uint32_t format = IMAGE_FORMAT, revision = room->scene->revision;
    stream_header(stream, &format, &revision);
    stream_require(stream, revision == room->scene->revision);
    stream_settings(stream, room, format);

    uint32_t games = (uint32_t)room->games.count;
    stream_uint(stream, &games, 1, MAX_GAMES);
    for (uint32_t i = 0; i < games && stream_ok(stream); i++) {
        if (stored) stream_require(stream, add_game(room, stored));
        if (stream_ok(stream)) stream_game(stream, &room->games.items[i], format);
    }
    return format;
}

static void stream_image_end(Stream *stream, SavedMemberList *members, Race **race, size_t games,
                             uint32_t format) {
    uint32_t count = stream_choice(stream, members->count, MAX_MEMBERS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*members, (SavedMember){0}));
        if (stream_ok(stream)) stream_member(stream, &members->items[i], (uint32_t)games);
    }
    if (!stream_choice(stream, *race != NULL, 1)) return;
    if (!*race) *race = calloc(1, sizeof **race);
    stream_require(stream, *race);
    if (*race) stream_race(stream, *race, (uint32_t)games, format);
}

static PublicKey key_of_member(const SavedRoom *room, uint32_t id, PublicKey otherwise) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i].id == id) return room->members.items[i].key;
    return otherwise;
}

/* Format 1 remembered only members. Whoever keeps a race while they are absent is its teacher. */
static bool fill_in_people(SavedRoom *room) {
    bool has_absent_teacher = room->race && room->permissions.keep && !room->owner;
    Person teacher = {room->permanent_owner, .was_watching = true};
    if (has_absent_teacher && !LIST_PUSH(room->people, teacher)) return false;
    for (size_t i = 0; i < room->members.count && room->people.count < MAX_PEOPLE; i++) {
        const SavedMember *member = &room->members.items[i];
        Person person = {member->key, member->name, member->wanted_name,
                         .has_raced = room->race && member->part == PART_PLAYER};
        if (!LIST_PUSH(room->people, person)) return false;
    }
    return true;
}

/* Format 1 did not say who made a room. Its keeper, or else its owner, counts as the maker. Returns
 * false if memory runs out. */
static bool fill_in_format_1(SavedRoom *room) {
    if (!room->permissions.keep)
        room->permanent_owner = key_of_member(room, room->owner, room->permanent_owner);
    if (kick_list_has(&room->kicked, &room->permanent_owner)) {
        room->permanent_owner = (PublicKey){0};
        room->permissions.keep = false;
    }
    room->maker = room->permanent_owner;
    Race *race = room->race;
    if (race) race->starter = room->maker;
    for (uint32_t i = 0; race && i < race->entrant_count; i++)
        race->entrants[i].key = key_of_member(room, race->entrants[i].member, (PublicKey){0});
    return fill_in_people(room);
}

uint32_t room_image_revision(Bytes image) {
    Stream stream = stream_reader(image);
    uint32_t format = 0, revision = 0;
    stream_header(&stream, &format, &revision);
    return revision;
}

bool room_image_read(EncodedRoom *stored, SavedRoom *room) {
    Stream image = stream_reader(buffer_bytes(&stored->image));
    uint32_t format = stream_image_start(&image, room, stored);
    stream_image_end(&image, &room->members, &room->race, room->games.count, format);
    if (stream_ok(&image) && format == 1) stream_require(&image, fill_in_format_1(room));
    return stream_ok(&image);
}

bool room_image_write_start(SavedRoom *room, EncodedRoom *change) {
    Stream image = stream_writer(&change->image);
    stream_image_start(&image, room, NULL);
    return stream_ok(&image);
}

bool room_image_write_end(EncodedRoom *change) {
    Stream image = stream_writer(&change->image);
    stream_image_end(&image, &change->members, &change->race, change->games.count, IMAGE_FORMAT);
    return stream_ok(&image);
}
