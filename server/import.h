/* `ferryd --database URL --import DIR`, which copies a stopped server's data into a new fleet. */
#pragma once

#include "server/base/settings.h"

/* Prints what it has copied, or an error, and returns the exit code. */
int run_import(const Settings *settings);
