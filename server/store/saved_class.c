#include "server/store/saved_class.h"

#include "common/base/utf8.h"
#include "common/codec/stream.h"

#include <stdlib.h>

enum { CLASS_FORMAT = 1 };

Device *saved_class_find_device(const SavedClass *saved, uint32_t id) {
    for (size_t i = 0; i < saved->devices.count; i++)
        if (saved->devices.items[i].id == id) return &saved->devices.items[i];
    return NULL;
}

Assignment *saved_class_running_round(const SavedClass *saved) {
    Assignment *round =
        saved->round ? assignment_list_find(&saved->assignments, saved->round) : NULL;
    return round && round->stage == STAGE_RUNNING ? round : NULL;
}

Device *saved_class_find_pupil_device(const SavedClass *saved, const PublicKey *key) {
    for (size_t i = saved->devices.count; i-- > 0;) {
        Device *device = &saved->devices.items[i];
        if (device->pupil != NO_PUPIL && keys_equal(&device->key, key)) return device;
    }
    return NULL;
}

Pupil *saved_class_find_pupil(const SavedClass *saved, uint32_t id, Error *err) {
    Pupil *pupil = pupil_list_find(&saved->pupils, id);
    if (pupil && !pupil->is_waiting) return pupil;
    error_set(err, REASON_NO_SUCH_PUPIL, "%s",
              pupil ? "That pupil is still waiting to be let in." : "The class has no such pupil.");
    return NULL;
}

Assignment *saved_class_find_assignment(const SavedClass *saved, uint32_t id, Error *err) {
    if (id > 0 && id <= saved->assignments.count) return &saved->assignments.items[id - 1];
    error_set_reason(err, REASON_NO_SUCH_ASSIGNMENT);
    return NULL;
}

bool saved_class_find_owner(const SavedClass *saved, const ClassCode *code, uint32_t *pupil) {
    *pupil = NO_PUPIL;
    for (size_t i = 0; i < saved->pupils.count; i++)
        if (class_codes_equal(code, &saved->pupils.items[i].code))
            *pupil = saved->pupils.items[i].id;
    return *pupil != NO_PUPIL || class_codes_equal(code, &saved->teacher_code);
}

ClassRole saved_class_role(const SavedClass *saved, const Device *device) {
    if (!device) return CLASS_VISITOR;
    if (device->pupil == NO_PUPIL) return CLASS_TEACHER;
    return pupil_list_find(&saved->pupils, device->pupil)->is_waiting ? CLASS_WAITING : CLASS_PUPIL;
}

ListedClass saved_class_listing(const SavedClass *saved, const Device *device) {
    ListedClass listed = {.role = saved_class_role(saved, device), .your_code = saved->class_code};
    text_copy(listed.name, sizeof listed.name, saved->name);
    const Pupil *pupil = device ? pupil_list_find(&saved->pupils, device->pupil) : NULL;
    if (pupil) text_copy(listed.your_name, sizeof listed.your_name, pupil->name);
    if (pupil && !pupil->is_waiting)
        listed.your_code = pupil->code;
    else
        listed.class_code = saved->class_code;
    if (listed.role == CLASS_TEACHER) listed.your_code = saved->teacher_code;
    return listed;
}

static uint64_t round_clock(const SavedClass *saved, uint64_t uptime_s) {
    return saved->is_paused || saved->is_showing ? saved->stopped_s : uptime_s;
}

bool saved_class_has_time(const SavedClass *saved, uint64_t uptime_s) {
    return round_clock(saved, uptime_s) <= saved->round_ends_s && saved_class_running_round(saved);
}

uint32_t saved_class_seconds_left(const SavedClass *saved, uint64_t uptime_s) {
    if (!saved_class_has_time(saved, uptime_s)) return 0;
    uint64_t left = saved->round_ends_s - round_clock(saved, uptime_s);
    return left < MAX_ROUND_SECONDS ? (uint32_t)left : MAX_ROUND_SECONDS;
}

static void stream_code(Stream *stream, ClassCode *code) {
    stream_chars(stream, code->text, sizeof code->text);
}

static void stream_pupils(Stream *stream, PupilList *pupils) {
    uint32_t count = stream_choice(stream, pupils->count, MAX_PUPILS + MAX_WAITING_PUPILS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*pupils, (Pupil){0}));
        if (!stream_ok(stream)) return;
        Pupil *pupil = &pupils->items[i];
        stream_uint(stream, &pupil->id, 1, UINT32_MAX);
        stream_chars(stream, pupil->name, sizeof pupil->name);
        stream_chars(stream, pupil->nickname, sizeof pupil->nickname);
        stream_code(stream, &pupil->code);
        stream_flag(stream, &pupil->is_waiting);
    }
}

static void stream_assignments(Stream *stream, AssignmentList *assignments) {
    uint32_t count = stream_choice(stream, assignments->count, MAX_ASSIGNMENTS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*assignments, (Assignment){0}));
        if (!stream_ok(stream)) return;
        Assignment *assignment = &assignments->items[i];
        stream_uint(stream, &assignment->id, 1, UINT32_MAX);
        stream_uint(stream, &assignment->lesson, 1, UINT32_MAX);
        stream_chars(stream, assignment->scene, sizeof assignment->scene);
        stream_chars(stream, assignment->title, sizeof assignment->title);
        assignment->unit = stream_choice(stream, assignment->unit, UNIT_SHOTS);
        stream_flag(stream, &assignment->is_turn_based);
        stream_flag(stream, &assignment->has_best_cost);
        stream_uint32(stream, &assignment->best_cost);
        assignment->stage = stream_choice(stream, assignment->stage, STAGE_OVER);
        stream_uint32(stream, &assignment->due);
        stream_uint(stream, &assignment->seconds, 0, MAX_ROUND_SECONDS);
        stream_flag(stream, &assignment->is_withdrawn);
    }
}

static void stream_devices(Stream *stream, SavedClass *saved) {
    uint32_t count = stream_choice(stream, saved->devices.count, UINT16_MAX);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(saved->devices, (Device){0}));
        if (!stream_ok(stream)) return;
        Device *device = &saved->devices.items[i];
        stream_uint(stream, &device->id, 1, UINT32_MAX);
        stream_array(stream, device->key.bytes, sizeof device->key.bytes);
        stream_uint32(stream, &device->pupil);
        stream_uint64_le(stream, &device->asked_name);
        stream_uint64_le(stream, &device->address);
        stream_require(stream,
                       device->pupil == NO_PUPIL || pupil_list_find(&saved->pupils, device->pupil));
    }
}

static void stream_class(Stream *stream, SavedClass *saved) {
    stream_uint(stream, &(uint32_t){CLASS_FORMAT}, CLASS_FORMAT, CLASS_FORMAT);
    stream_chars(stream, saved->name, sizeof saved->name);
    stream_uint64_le(stream, &saved->address);
    stream_code(stream, &saved->class_code);
    stream_code(stream, &saved->teacher_code);
    stream_flag(stream, &saved->settings.chat);
    stream_flag(stream, &saved->settings.hints);
    stream_flag(stream, &saved->settings.undo);
    stream_flag(stream, &saved->settings.real_names);
    stream_flag(stream, &saved->settings.joining);
    stream_pupils(stream, &saved->pupils);
    stream_assignments(stream, &saved->assignments);
    stream_devices(stream, saved);
    stream_uint32(stream, &saved->last_pupil);
    stream_uint32(stream, &saved->last_device);
    stream_uint32(stream, &saved->revision);
    stream_uint32(stream, &saved->pupils_revision);
    stream_uint32(stream, &saved->round);
    stream_uint64_le(stream, &saved->round_ends_s);
    stream_flag(stream, &saved->is_paused);
    stream_flag(stream, &saved->is_showing);
    stream_uint64_le(stream, &saved->stopped_s);
}

bool saved_class_write(const SavedClass *saved, Buffer *image) {
    SavedClass copy = *saved;
    Stream stream = stream_writer(image);
    stream_class(&stream, &copy);
    return stream_ok(&stream);
}

bool saved_class_read(Bytes image, SavedClass *saved) {
    Stream stream = stream_reader(image);
    stream_class(&stream, saved);
    return stream_ok(&stream);
}

void saved_class_free(SavedClass *saved) {
    free(saved->pupils.items);
    free(saved->assignments.items);
    free(saved->devices.items);
    *saved = (SavedClass){0};
}
