#include "server/classes/sign_in.h"

#include "server/base/limits.h"
#include "server/classes/classroom.h"
#include "server/fleet/redirect.h"

#include <sodium.h>

typedef struct {
    bool has_guessed_too_often;
    Claim *claim; /* In a fleet, it is pinned once it is held. */
} SignIn;

/* ---- Devices ---- */

static void drop_oldest_devices(SavedClass *saved, uint32_t pupil) {
    for (size_t i = saved->devices.count, count = 0; i-- > 0;)
        if (saved->devices.items[i].pupil == pupil && ++count > MAX_DEVICES)
            LIST_REMOVE(saved->devices, i);
}

bool devices_add(ClassJob *job, uint32_t pupil, uint64_t asked_name) {
    SavedClass *saved = &job->saved;
    Device device = {++saved->last_device, job->caller.key, pupil, asked_name, job->caller.address};
    job->caller.device = device.id;
    if (!LIST_PUSH(saved->devices, device)) return error_out_of_memory(&job->err);
    drop_oldest_devices(saved, pupil);
    return true;
}

void devices_move(SavedClass *saved, uint32_t from, uint32_t to) {
    for (size_t i = 0; i < saved->devices.count; i++)
        if (saved->devices.items[i].pupil == from) saved->devices.items[i].pupil = to;
    drop_oldest_devices(saved, to);
}

void devices_remove(SavedClass *saved, uint32_t pupil, uint32_t kept) {
    for (size_t i = saved->devices.count; i-- > 0;)
        if (saved->devices.items[i].pupil == pupil && saved->devices.items[i].id != kept)
            LIST_REMOVE(saved->devices, i);
}

void replace_teacher_code(SavedClass *saved, uint32_t kept) {
    saved->teacher_code = class_code_generate(CODE_TEACHER, randombytes_uniform);
    devices_remove(saved, NO_PUPIL, kept);
}

/* Writes only if the device has moved, is not its key's latest, or is the class's first in a day.
 * While the disk fails it writes nothing, so that a teacher can still read the marks. */
static void renew_device(ClassJob *job, size_t index) {
    SavedClass *saved = &job->saved;
    Device device = saved->devices.items[index];
    const Device *latest = saved_class_find_pupil_device(saved, &device.key);
    job->caller.device = device.id;
    bool is_news = device.address != job->caller.address ||
                   (device.pupil != NO_PUPIL && latest->id != device.id) ||
                   job->uptime_s >= saved->used_s + SECONDS_PER_DAY;
    if (!is_news || job->is_disk_failing) return;
    device.address = job->caller.address;
    LIST_REMOVE(saved->devices, index);
    saved->devices.items[saved->devices.count++] = device;
    job->change = CHANGED_DEVICES;
}

static bool use_device(ClassJob *job, uint32_t pupil) {
    for (size_t i = 0; i < job->saved.devices.count; i++) {
        const Device *device = &job->saved.devices.items[i];
        if (device->pupil != pupil || !keys_equal(&device->key, &job->caller.key)) continue;
        renew_device(job, i);
        return true;
    }
    job->change = CHANGED_DEVICES;
    return devices_add(job, pupil, 0);
}

/* ---- Checking a code ---- */

static bool knows_caller(const SavedClass *saved, const Caller *caller) {
    for (size_t i = 0; i < saved->devices.count; i++)
        if (saved->devices.items[i].address == caller->address ||
            keys_equal(&saved->devices.items[i].key, &caller->key))
            return true;
    return false;
}

static bool check_code(ClassJob *job, Db *db) {
    SavedClass *saved = &job->saved;
    const Caller *caller = &job->caller;
    uint32_t id;
    if (!db_find_class(db, &caller->code, &id, &job->err) ||
        !db_read_class(db, id, saved, &job->err))
        return false;
    /* One pupil's guesses must not lock out their classmates behind the same router. */
    if (((const SignIn *)job->data)->has_guessed_too_often && !knows_caller(saved, caller))
        return error_set(&job->err, REASON_RATE_LIMITED,
                         "Too many wrong codes have come from your address. Check this one, and "
                         "try again in a few seconds.");
    if (class_codes_equal(&caller->code, &saved->class_code)) return true;
    uint32_t pupil;
    if (saved_class_find_owner(saved, &caller->code, &pupil)) return use_device(job, pupil);
    return error_set(&job->err, REASON_WRONG_CODE,
                     "No class on this server has that code. It may have been replaced. Check it, "
                     "or ask the teacher.");
}

/* ---- Finding the class's node ---- */

/* Only a right code may learn where its class is, and only that node may write the device. */
static bool find_class(ClassJob *job, Db *db) {
    bool is_right = check_code(job, db);
    job->caller.class_id = job->saved.id;
    job->caller.device = 0;
    job->change = CHANGED_NOTHING;
    saved_class_free(&job->saved);
    job->saved = (SavedClass){0};
    return is_right;
}

static ClaimId claim_of(const ClassJob *job) {
    return (ClaimId){CLAIM_CLASS, job->caller.class_id};
}

static bool poll_claim(ClassJob *job) {
    Fleet *fleet = job->service->fleet;
    Session *session = job->session;
    /* A node that is draining waits for its jobs, and then sends the client on. */
    if (fleet_is_draining(fleet)) return error_set_reason(&job->err, REASON_SHUTDOWN);
    ClaimRequest request = {claim_of(job), .may_create = true,
                            .may_move = session->follows_redirects && !session->is_question};
    Placement place = claims_request(fleet, &request);
    Claim *claim = claims_find(fleet, request.id);
    if (place == PLACE_HERE) {
        ((SignIn *)job->data)->claim = claim;
        claim->pins++;
        return true;
    }
    if (place == PLACE_UNKNOWN)
        return error_set(&job->err, REASON_STORAGE, "%s", fleet->last_error.message);
    if (place == PLACE_PENDING || session->pending_queries > 1) return false;
    if (session->follows_redirects) redirect_session(fleet, session, claim->owner);
    return redirect_error(fleet, request.id, "class", &job->err);
}

static void check_code_here(ClassJob *job) {
    class_job_on_database(job, check_code, class_job_finish);
}

static void wait_for_claim(ClassJob *job) {
    class_job_on_ticks(job, poll_claim, check_code_here);
}

/* ---- Signing in ---- */

static void finish_sign_in(ClassJob *job) {
    ClassService *service = job->service;
    Claim *claim = job->data ? ((SignIn *)job->data)->claim : NULL;
    if (claim) claim->pins--;
    if (error_is(&job->err, REASON_SHUTDOWN)) return;
    if (error_is(&job->err, REASON_WRONG_CODE) && job->session->ip)
        ip_limits_count_wrong_code(job->session->ip, *service->rate_clock_ms);
    Session *session = class_job_session(job);
    if (!session) return;
    if (!job->err.reason[0]) {
        Classroom *classroom = job->saved.id ? classroom_update(service, &job->saved)
                                             : classroom_find(service, job->caller.class_id);
        if (classroom && classroom_admit(classroom, session, job->caller.device)) return;
        error_out_of_memory(&job->err);
    }
    session_send_away(session, &job->err);
}

void sign_in_begin(ClassService *service, Session *session) {
    ClassJob *job = class_job_create(service, session);
    if (!job) {
        Error err;
        error_out_of_memory(&err);
        session_send_away(session, &err);
        return;
    }
    job->on_finish = finish_sign_in;
    if (!class_job_allocate(job, sizeof(SignIn), NULL)) {
        class_job_finish(job);
        return;
    }
    ((SignIn *)job->data)->has_guessed_too_often =
        session->ip && ip_limits_has_guessed_too_often(session->ip, *service->rate_clock_ms);
    if (fleet_is_on(service->fleet))
        class_job_on_database(job, find_class, wait_for_claim);
    else
        check_code_here(job);
}
