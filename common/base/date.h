/* A calendar date in UTC, as decimal digits: 20310405 is 5 April 2031, and 0 is no date. */
#pragma once

#include <stdint.h>

typedef uint32_t Date;
