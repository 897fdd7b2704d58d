#include "client/core/os/solo_lock.h"

#include "common/text/i18n.h"

/* A reader that takes longer than this is suspended, so the game uses the next folder. */
enum { READER_TIMEOUT_MS = 10000, POLL_EVERY_MS = 5 };

static uint64_t game_use(void) {
    return key_use("solo game", "", 0);
}

static uint64_t reading_use(void) {
    return key_use("solo records", "", 0);
}

static LockResult take_for_game(const KeyLock *lock, Error *err) {
    LockResult result = key_lock_take(lock, game_use(), LOCK_EXCLUSIVE, err);
    for (uint64_t began = os_now_ms();
         result == LOCK_TAKEN && key_lock_is_taken(lock, reading_use());) {
        if (os_now_ms() - began > READER_TIMEOUT_MS) return LOCK_BUSY;
        os_poll(NULL, 0, false, POLL_EVERY_MS);
    }
    return result;
}

bool solo_lock_for_game(KeyLock *lock, const Profile *profile, Error *err) {
    return key_lock_open_first(lock, profile, take_for_game, err);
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
