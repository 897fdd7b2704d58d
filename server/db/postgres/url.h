/* Checks a database's URL before libpq uses it. libpq quotes a URL that it cannot parse, and it
 * takes part of a password that lacks percent-encoding for a host, a port or a database, which its
 * errors then name. A URL that passes has its password nowhere but in that field. */
#pragma once

#include "common/base/error.h"

/* libpq must be loaded. The message shows no part of the URL. */
bool postgres_url_check(const char *url, Error *err);
