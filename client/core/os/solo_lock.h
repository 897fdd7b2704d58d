/* Shares out a profile's folders for solo play. Each key has one, and only one server can run in
 * it. A game gets the first folder that has no other game. The start screen, which runs a server
 * only to read the records there, gives way to a game. The caller owns the KeyLock, whose number is
 * that of the key and the folder. */
#pragma once

#include "client/core/os/key_lock.h"

/* A start screen may be reading the folder. The caller waits until it has stopped, which takes it a
 * few frames. */
bool solo_lock_for_game(KeyLock *lock, const Profile *profile, Error *err);
bool solo_lock_is_being_read(const KeyLock *lock);

/* Passes over the folders that are being read, for a caller that has waited long enough. */
bool solo_lock_unread_for_game(KeyLock *lock, const Profile *profile, Error *err);

/* Locks this key's folder as a game would, unless it has a game or a reader. */
bool solo_lock_if_unused(KeyLock *lock, const Profile *profile, unsigned number);

/* Locks the folder that a game would get. The reason is `busy` if another program is reading it. */
bool solo_lock_for_reading(KeyLock *lock, const Profile *profile, Error *err);

/* A reader must call this often, and close its lock once this returns true. */
bool solo_lock_is_wanted(const KeyLock *lock);
