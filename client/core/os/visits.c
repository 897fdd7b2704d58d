#include "client/core/os/visits.h"

#include "common/os/private_value.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 16, MAX_FILE_NAME = 32, MAX_VALUE = 32 };

static const char HEADER[] = "ferry-visit 1";

typedef struct {
    char text[MAX_FILE_NAME];
} FileName;

static FileName file_name(uint64_t room, unsigned key_number) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "-%u", room, key_number);
    return name;
}

/* Reads a hash in hex, one separator and a number. The caller checks the text by writing it back.
 */
static bool parse_pair(const char *text, uint64_t *hash, uint32_t *number) {
    if (strlen(text) <= HASH_DIGITS) return false;
    *hash = strtoull(text, NULL, 16);
    *number = (uint32_t)strtoul(text + HASH_DIGITS + 1, NULL, 10);
    return true;
}

static bool parse_file_name(const char *name, uint64_t *room, uint32_t *key_number) {
    return parse_pair(name, room, key_number) && *key_number >= FIRST_KEY &&
           *key_number <= MAX_PROFILE_KEYS && strcmp(name, file_name(*room, *key_number).text) == 0;
}

static void format_value(const Visit *visit, char value[MAX_VALUE]) {
    snprintf(value, MAX_VALUE, "%016" PRIx64 " %" PRIu32, visit->name_hash, visit->precedence);
}

static Buffer path_of(const Profile *profile, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/visits/%s", buffer_text(&profile->folder), name);
    return path;
}

static bool read_file(const char *path, Visit *visit, Error *err) {
    char value[MAX_VALUE] = "", expected[MAX_VALUE];
    Visit read = *visit;
    bool is_valid = private_value_read(path, HEADER, value, sizeof value, err) &&
                    parse_pair(value, &read.name_hash, &read.precedence);
    format_value(&read, expected);
    if (!is_valid || strcmp(value, expected) != 0)
        return error_set(err, REASON_SYSTEM,
                         "%s is damaged or cannot be read, so the profile has forgotten the name "
                         "that its key %u had in this room. The key itself is not affected.",
                         path, visit->key_number);
    *visit = read;
    return true;
}

bool visits_read(const Profile *profile, uint64_t room, Visits *visits, Error *err) {
    Buffer names = {0};
    bool is_whole = profile_list_folder(profile, "visits", &names, err);
    for (size_t at = 0; at < names.size; at += strlen(buffer_text(&names) + at) + 1) {
        const char *name = buffer_text(&names) + at;
        uint64_t its_room;
        uint32_t key_number;
        if (!parse_file_name(name, &its_room, &key_number) || its_room != room) continue;
        Visit visit = {.key_number = key_number};
        Buffer path = path_of(profile, name);
        is_whole &= read_file(buffer_text(&path), &visit, err);
        buffer_free(&path);
        if (!LIST_PUSH(*visits, visit)) is_whole = error_out_of_memory(err);
    }
    buffer_free(&names);
    return is_whole;
}

typedef struct {
    const char *name;
    int64_t changed_s;
} DatedFile;

static int compare_newest_first(const void *a, const void *b) {
    int64_t first = ((const DatedFile *)a)->changed_s, second = ((const DatedFile *)b)->changed_s;
    return (first < second) - (first > second);
}

static void delete_oldest(const Profile *profile, DatedFile *files, size_t count, size_t kept) {
    for (size_t i = 0; i < count; i++) {
        Buffer path = path_of(profile, files[i].name);
        files[i].changed_s = file_changed_at(buffer_text(&path));
        buffer_free(&path);
    }
    qsort(files, count, sizeof *files, compare_newest_first);
    for (size_t i = kept; i < count; i++) {
        Buffer path = path_of(profile, files[i].name);
        file_delete(buffer_text(&path));
        buffer_free(&path);
    }
}

/* Leaves space for one more visit. It touches no file that this module did not name. */
static bool make_space(const Profile *profile, Error *err) {
    Buffer names = {0};
    LIST_OF(DatedFile) files = {0};
    bool is_listed = profile_list_folder(profile, "visits", &names, err);
    for (size_t at = 0; is_listed && at < names.size; at += strlen(buffer_text(&names) + at) + 1) {
        DatedFile file = {.name = buffer_text(&names) + at};
        if (parse_file_name(file.name, &(uint64_t){0}, &(uint32_t){0}))
            is_listed = LIST_PUSH(files, file) || error_out_of_memory(err);
    }
    if (is_listed && files.count >= MAX_VISITS)
        delete_oldest(profile, files.items, files.count, MAX_VISITS - 1);
    free(files.items);
    buffer_free(&names);
    return is_listed;
}

/* Returns false unless the file already says the same. Changing only its date needs no sync. */
static bool refresh_file(const char *path, const Visit *visit) {
    Visit stored = {0};
    return read_file(path, &stored, &(Error){0}) && stored.name_hash == visit->name_hash &&
           stored.precedence == visit->precedence && file_touch(path);
}

bool visits_write(const Profile *profile, uint64_t room, const Visit *visit, Error *err) {
    char value[MAX_VALUE];
    format_value(visit, value);
    Buffer path = path_of(profile, file_name(room, visit->key_number).text);
    bool written = refresh_file(buffer_text(&path), visit) ||
                   ((file_exists(buffer_text(&path)) || make_space(profile, err)) &&
                    private_value_write(buffer_text(&path), HEADER, value, REPLACE_OLD, err));
    buffer_free(&path);
    return written;
}
