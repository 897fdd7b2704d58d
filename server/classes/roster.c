/* The requests that make, change and delete a class and its roster. */
#include "common/classes/nickname.h"
#include "common/text/csv.h"
#include "common/text/unicode.h"
#include "server/classes/classroom.h"
#include "server/classes/handlers.h"
#include "server/classes/quotas.h"
#include "server/classes/sign_in.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ClassCode new_code(CodeKind kind) {
    return class_code_generate(kind, randombytes_uniform);
}

/* ---- Classes ---- */

bool list_classes(ClassJob *job, Db *db) {
    ClassListing listing = {0};
    bool succeeded = db_list_classes(db, &job->caller.key, &listing, &job->err);
    for (size_t i = 0; succeeded && i < listing.count; i++)
        succeeded = class_job_add_row(job, listed_class_to_message(&listing.items[i]));
    free(listing.items);
    return succeeded;
}

/* A teacher names a class to choose it, so their classes must differ in name. */
static bool name_class(ClassJob *job, Db *db, Bytes typed) {
    Name name;
    ClassListing listing = {0};
    bool succeeded = name_parse(typed, "A class's name", &name, &job->err) &&
                     db_list_classes(db, &job->caller.key, &listing, &job->err);
    for (size_t i = 0; succeeded && i < listing.count; i++) {
        const ListedClass *other = &listing.items[i];
        if (other->role == CLASS_TEACHER &&
            !class_codes_equal(&other->your_code, &job->saved.teacher_code) &&
            name_from_text(other->name).folded_hash == name.folded_hash)
            succeeded = error_set(&job->err, REASON_CLASS_EXISTS,
                                  "You already have a class called \"%s\". Choose another name.",
                                  other->name);
    }
    free(listing.items);
    if (succeeded) text_copy(job->saved.name, sizeof job->saved.name, name.text);
    return succeeded;
}

bool create_class(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    *saved = (SavedClass){.address = job->caller.address,
                          .class_code = new_code(CODE_CLASS),
                          .teacher_code = new_code(CODE_TEACHER),
                          .settings = DEFAULT_CLASS_SETTINGS};
    if (!name_class(job, db, job->action.create_class.name) ||
        !class_quotas_check_new_class(job, db) || !devices_add(job, NO_PUPIL, 0))
        return false;
    ListedClass listed = saved_class_listing(saved, &saved->devices.items[0]);
    return class_job_add_row(job, listed_class_to_message(&listed));
}

bool rename_class(ClassJob *job, Db *db) {
    return name_class(job, db, job->action.rename_class.name);
}

bool configure_class(ClassJob *job, Db *db) {
    (void)db;
    ClassSettings *settings = &job->saved.settings;
    apply_switch(&settings->chat, job->action.configure_class.chat);
    apply_switch(&settings->hints, job->action.configure_class.hints);
    apply_switch(&settings->undo, job->action.configure_class.undo);
    apply_switch(&settings->real_names, job->action.configure_class.real_names);
    apply_switch(&settings->joining, job->action.configure_class.joining);
    return true;
}

/* This follows the reply, because it disconnects the teacher too. */
static void close_deleted_class(ClassJob *job) {
    classroom_close(job->service, job->caller.class_id);
}

bool delete_class(ClassJob *job, Db *db) {
    job->db_job.writes = true;
    if (!db_delete_class(db, &job->fence, job->caller.class_id, &job->err)) return false;
    job->on_finish = close_deleted_class;
    return true;
}

/* ---- Adding pupils ---- */

typedef LIST_OF(Name) RosterNames;

/* Lists the names of the approved pupils other than `except`. The caller frees the list. */
static bool list_names(ClassJob *job, uint32_t except, RosterNames *names) {
    for (size_t i = 0; i < job->saved.pupils.count; i++) {
        const Pupil *pupil = &job->saved.pupils.items[i];
        if (!pupil->is_waiting && pupil->id != except &&
            !LIST_PUSH(*names, name_from_text(pupil->name)))
            return error_out_of_memory(&job->err);
    }
    return true;
}

static bool is_taken(const RosterNames *names, const Name *name) {
    for (size_t i = 0; i < names->count; i++)
        if (names_look_alike(&names->items[i], name)) return true;
    return false;
}

static void choose_nickname(const PupilList *pupils, Pupil *pupil) {
    Nickname nickname;
    for (bool is_used = true; is_used;) {
        nickname = nickname_of(randombytes_uniform(NICKNAME_COUNT));
        is_used = false;
        for (size_t i = 0; i < pupils->count; i++)
            is_used |= strcmp(pupils->items[i].nickname, nickname.text) == 0;
    }
    text_copy(pupil->nickname, sizeof pupil->nickname, nickname.text);
}

/* Gives a pupil a place, a code, a nickname and a name that nobody in `names` has. */
static bool admit_pupil(ClassJob *job, Pupil *pupil, RosterNames *names) {
    if (names->count >= MAX_PUPILS)
        return error_set(&job->err, REASON_CLASS_FULL, "A class has at most %d pupils.",
                         MAX_PUPILS);
    Name wanted = name_from_text(pupil->name), name = wanted;
    for (uint32_t number = 2; is_taken(names, &name); number++)
        name = name_with_suffix(&wanted, number);
    text_copy(pupil->name, sizeof pupil->name, name.text);
    pupil->is_waiting = false;
    pupil->code = new_code(CODE_PUPIL);
    choose_nickname(&job->saved.pupils, pupil);
    return (LIST_PUSH(*names, name) || error_out_of_memory(&job->err)) &&
           class_job_add_row(job, pupil_to_message(pupil));
}

/* Returns NULL if memory runs out. */
static Pupil *add_waiting_pupil(ClassJob *job, const Name *name) {
    PupilList *pupils = &job->saved.pupils;
    Pupil pupil = {++job->saved.last_pupil, .is_waiting = true};
    text_copy(pupil.name, sizeof pupil.name, name->text);
    if (LIST_PUSH(*pupils, pupil)) return &pupils->items[pupils->count - 1];
    error_out_of_memory(&job->err);
    return NULL;
}

/* Removes the first line from `text`. Tabs, which lie between a spreadsheet's columns, become
 * spaces, and a byte order mark is dropped. */
static void take_line(Bytes *text, Buffer *line) {
    static const uint8_t BOM[] = {0xEF, 0xBB, 0xBF};
    if (text->size >= sizeof BOM && memcmp(text->data, BOM, sizeof BOM) == 0)
        *text = bytes_after(*text, sizeof BOM);
    buffer_clear(line);
    while (text->size > 0) {
        uint8_t byte = text->data[0];
        *text = bytes_after(*text, 1);
        if (byte == '\r' && text->size > 0 && text->data[0] == '\n') continue;
        if (byte == '\r' || byte == '\n') return;
        buffer_append_byte(line, byte == '\t' ? ' ' : byte);
    }
}

static bool add_named_pupil(ClassJob *job, Bytes line, size_t number, RosterNames *names) {
    if (text_is_utf8(line) && text_is_printable(line) && !text_is_visible(line)) return true;
    char what[32];
    snprintf(what, sizeof what, "Name number %zu", number);
    Name name;
    Pupil *pupil = name_parse(line, what, &name, &job->err) ? add_waiting_pupil(job, &name) : NULL;
    return pupil && admit_pupil(job, pupil, names);
}

bool add_pupils(ClassJob *job, Db *db) {
    RosterNames names = {0};
    Buffer line = {0};
    Bytes text = job->action.add_pupils.names;
    bool succeeded = class_quotas_check_growth(job, db) && list_names(job, NO_PUPIL, &names);
    for (size_t number = 1; succeeded && text.size > 0; number++) {
        take_line(&text, &line);
        csv_unquote(&line);
        succeeded = add_named_pupil(job, buffer_bytes(&line), number, &names);
    }
    buffer_free(&line);
    free(names.items);
    return succeeded &&
           (job->rows.size > 0 || error_set(&job->err, REASON_BAD_NAME, "Give at least one name."));
}

/* ---- Asking to join ---- */

/* Returns the caller's device that goes by that name, or NULL. */
static const Device *find_named_device(const ClassJob *job, const Name *name) {
    const SavedClass *saved = &job->saved;
    for (size_t i = saved->devices.count; i-- > 0;) {
        const Device *device = &saved->devices.items[i];
        if (device->pupil == NO_PUPIL || !keys_equal(&device->key, &job->caller.key)) continue;
        const Pupil *pupil = pupil_list_find(&saved->pupils, device->pupil);
        if (device->asked_name == name->folded_hash ||
            name_from_text(pupil->name).folded_hash == name->folded_hash)
            return device;
    }
    return NULL;
}

bool enrol(ClassJob *job, Db *db) {
    (void)db;
    SavedClass *saved = &job->saved;
    Bytes typed = job->action.enrol.name;
    const Device *known =
        typed.size ? NULL : saved_class_find_pupil_device(saved, &job->caller.key);
    Name name;
    if (!known && !name_parse(typed, "Your name", &name, &job->err)) return false;
    if (!known) known = find_named_device(job, &name);
    if (known) {
        job->caller.device = known->id;
        job->change = CHANGED_NOTHING;
        return true;
    }
    if (!saved->settings.joining)
        return error_set(&job->err, REASON_JOINING_CLOSED,
                         "This class takes no new pupils. Use your own code, or ask the teacher.");
    if (pupil_list_count(&saved->pupils, true) >= MAX_WAITING_PUPILS)
        return error_set(&job->err, REASON_CLASS_FULL,
                         "%d people are waiting to be let in already. Tell the teacher.",
                         MAX_WAITING_PUPILS);
    const Pupil *pupil = add_waiting_pupil(job, &name);
    return pupil && devices_add(job, pupil->id, name.folded_hash);
}

void finish_enrolling(ClassJob *job) {
    Session *session = class_job_session(job);
    if (session) classroom_admit(session->attendance.classroom, session, job->caller.device);
    class_job_finish(job);
}

/* ---- Changing pupils ---- */

static void delete_pupil(ClassJob *job, const Pupil *pupil) {
    SavedClass *saved = &job->saved;
    job->has_fewer_pupils = true;
    devices_remove(saved, pupil->id, 0);
    LIST_REMOVE(saved->pupils, (size_t)(pupil - saved->pupils.items));
}

static void delete_waiting_pupils(ClassJob *job) {
    const SavedClass *saved = &job->saved;
    for (size_t i = saved->pupils.count; i-- > 0;)
        if (saved->pupils.items[i].is_waiting) delete_pupil(job, &saved->pupils.items[i]);
}

/* The pupil may be waiting or approved. Returns NULL after setting the error. */
static Pupil *find_any_pupil(ClassJob *job, uint32_t id) {
    Pupil *pupil = pupil_list_find(&job->saved.pupils, id);
    if (!pupil) error_set_reason(&job->err, REASON_NO_SUCH_PUPIL);
    return pupil;
}

/* The request came from a pupil who is on the roster already, so it becomes their device. */
static bool approve_as(ClassJob *job, const Pupil *request, uint32_t id) {
    SavedClass *saved = &job->saved;
    const Pupil *pupil = saved_class_find_pupil(saved, id, &job->err);
    if (!pupil || !class_job_add_row(job, pupil_to_message(pupil))) return false;
    devices_move(saved, request->id, id);
    delete_pupil(job, request);
    return true;
}

bool approve_pupils(ClassJob *job, Db *db) {
    uint32_t id = job->action.approve.pupil, same_as = job->action.approve.same_as;
    const Pupil *chosen = id || same_as ? find_any_pupil(job, id) : NULL;
    if (job->err.reason[0]) return false;
    if (chosen && !chosen->is_waiting)
        return error_set(&job->err, REASON_NO_SUCH_PUPIL, "%s is in the class already.",
                         chosen->name);
    if (chosen && same_as) return approve_as(job, chosen, same_as);
    RosterNames names = {0};
    bool succeeded = class_quotas_check_growth(job, db) && list_names(job, NO_PUPIL, &names);
    for (size_t i = 0; succeeded && i < job->saved.pupils.count; i++) {
        Pupil *pupil = &job->saved.pupils.items[i];
        if (pupil->is_waiting && (!chosen || pupil == chosen))
            succeeded = admit_pupil(job, pupil, &names);
    }
    free(names.items);
    return succeeded;
}

bool rename_pupil(ClassJob *job, Db *db) {
    (void)db;
    Pupil *pupil = find_any_pupil(job, job->action.rename_pupil.pupil);
    Name name;
    RosterNames names = {0};
    bool succeeded =
        pupil && name_parse(job->action.rename_pupil.name, "A pupil's name", &name, &job->err) &&
        list_names(job, pupil->id, &names);
    if (succeeded && !pupil->is_waiting && is_taken(&names, &name))
        succeeded =
            error_set(&job->err, REASON_BAD_NAME,
                      "Another pupil is called \"%s\", or nearly so. Add an initial.", name.text);
    free(names.items);
    if (!succeeded) return false;
    text_copy(pupil->name, sizeof pupil->name, name.text);
    return class_job_add_row(job, pupil_to_message(pupil));
}

bool remove_pupils(ClassJob *job, Db *db) {
    (void)db;
    if (job->action.remove_pupil.pupil == NO_PUPIL) {
        delete_waiting_pupils(job);
        return true;
    }
    const Pupil *pupil = find_any_pupil(job, job->action.remove_pupil.pupil);
    if (pupil) delete_pupil(job, pupil);
    return pupil != NULL;
}

/* ---- Codes ---- */

bool replace_code(ClassJob *job, Db *db) {
    (void)db;
    SavedClass *saved = &job->saved;
    CodeKind kind = job->action.replace_code.kind;
    if (kind == CODE_PUPIL) {
        Pupil *pupil = saved_class_find_pupil(saved, job->action.replace_code.pupil, &job->err);
        if (!pupil) return false;
        pupil->code = new_code(kind);
        devices_remove(saved, pupil->id, 0);
        return class_job_add_row(job, pupil_to_message(pupil));
    }
    if (kind == CODE_CLASS) {
        saved->class_code = new_code(kind);
        delete_waiting_pupils(job);
    } else {
        replace_teacher_code(saved, job->caller.device);
    }
    ListedClass listed =
        saved_class_listing(saved, saved_class_find_device(saved, job->caller.device));
    return class_job_add_row(job, listed_class_to_message(&listed));
}

/* The reply is the same for a wrong code, so this is no way to guess one. */
bool forget_class(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    ClassCode code;
    uint32_t id, owner = NO_PUPIL;
    if (!class_code_parse(job->action.forget_class.code, &code, NULL, &job->err) ||
        !db_find_class(db, &code, &id, &job->err) || !db_read_class(db, id, saved, &job->err))
        return false;
    bool is_personal = saved_class_find_owner(saved, &code, &owner);
    job->change = CHANGED_NOTHING;
    for (size_t i = saved->devices.count; i-- > 0;) {
        const Device *device = &saved->devices.items[i];
        if (!keys_equal(&device->key, &job->caller.key) ||
            (is_personal ? device->pupil != owner : device->pupil == NO_PUPIL))
            continue;
        const Pupil *pupil = pupil_list_find(&saved->pupils, device->pupil);
        if (pupil && pupil->is_waiting)
            delete_pupil(job, pupil);
        else
            LIST_REMOVE(saved->devices, i);
        job->change = CHANGED_ROSTER;
    }
    /* A request has no work to erase, and erasing is too slow to let a visitor ask for it. */
    job->has_fewer_pupils = false;
    return true;
}
