/* A player's keys, settings and stars as one JSON file, which takes them to another browser or to
 * another address of the same server. The file is as secret as the keys. The caller owns the
 * buffer. */
#pragma once

#include "client/window/config/user_settings.h"

bool profile_export(const Profile *profile, const UserSettings *settings, Buffer *file, Error *err);

/* The file's keys become the profile's first keys, and its settings replace the profile's. The keys
 * that the profile had are kept behind them, and each puzzle keeps the better of its stars. A file
 * with any fault changes nothing. No program that has the profile open may go on using it
 * afterwards, since its keys have new numbers. */
bool profile_import(const Profile *profile, const char *path, Error *err);
