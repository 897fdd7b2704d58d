/* The data folders of a profile's private servers, one for each key. The first holds the solo
 * records. The others serve games that run beside its game, and are later merged into it.
 * This module owns nothing. */
#pragma once

#include "client/core/os/profile.h"
#include "common/os/files.h"

Path solo_folder(const Profile *profile, unsigned key);

/* Returns whether a server in this key's folder might have any records. */
bool solo_folder_has_data(const Profile *profile, unsigned key);

/* Moves every other folder that is not in use into the first, whose server merges them when it
 * starts. The caller must have locked the first. A folder that cannot be moved stays as it is. */
void solo_folders_submit_for_merging(const Profile *profile);
