#include "client/core/os/solo_lock.h"

#include "common/text/i18n.h"

static uint64_t game_use(void) {
    return key_use("solo game", "", 0);
}

static uint64_t reading_use(void) {
    return key_use("solo records", "", 0);
}

static LockResult take_for_game(const KeyLock *lock, Error *err) {
    return key_lock_take(lock, game_use(), LOCK_EXCLUSIVE, err);
}

bool solo_lock_for_game(KeyLock *lock, const Profile *profile, Error *err) {
    return key_lock_open_first(lock, profile, take_for_game, err);
}

bool solo_lock_is_being_read(const KeyLock *lock) {
    return key_lock_is_taken(lock, reading_use());
}

static LockResult take_unread(const KeyLock *lock, Error *err) {
    LockResult result = take_for_game(lock, err);
    return result == LOCK_TAKEN && solo_lock_is_being_read(lock) ? LOCK_BUSY : result;
}

bool solo_lock_unread_for_game(KeyLock *lock, const Profile *profile, Error *err) {
    return key_lock_open_first(lock, profile, take_unread, err);
}

bool solo_lock_if_unused(KeyLock *lock, const Profile *profile, unsigned number) {
    Error ignored;
    if (key_lock_open(lock, profile, number, &ignored) == LOCK_TAKEN &&
        take_unread(lock, &ignored) == LOCK_TAKEN)
        return true;
    key_lock_close(lock);
    return false;
}

/* Each side takes its own lock before it looks for the other's, so one of them always sees both. */
static LockResult take_for_reading(const KeyLock *lock, Error *err) {
    LockResult result = key_lock_take(lock, reading_use(), LOCK_EXCLUSIVE, err);
    if (result != LOCK_FAILED && solo_lock_is_wanted(lock)) return LOCK_BUSY;
    if (result != LOCK_BUSY) return result;
    error_set(err, REASON_BUSY,
              N_("Another window is showing your solo records. Close them there."));
    return LOCK_FAILED;
}

bool solo_lock_for_reading(KeyLock *lock, const Profile *profile, Error *err) {
    return key_lock_open_first(lock, profile, take_for_reading, err);
}

bool solo_lock_is_wanted(const KeyLock *lock) {
    return key_lock_is_taken(lock, game_use());
}
