#include "server/db/postgres/url.h"

#include "server/db/postgres/libpq.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Only one @ may be unencoded, and it must end the user and the password. */
static bool has_misplaced_at_sign(const char *url) {
    const char *rest = strstr(url, "://") + strlen("://"), *at = strchr(rest, '@');
    const char *parameter = strstr(rest, "password=");
    return at && (at != strrchr(rest, '@') || at > rest + strcspn(rest, "/") ||
                  (parameter && parameter < at));
}

static bool may_hold_password(const PQconninfoOption *option) {
    if (!option->val || strstr(option->keyword, "password")) return false;
    if (strcmp(option->keyword, "port") == 0)
        return option->val[strspn(option->val, "0123456789,")] != 0;
    if (strcmp(option->keyword, "user") == 0 && strchr(option->val, ':')) return true;
    return strstr(option->val, "password=") || strstr(option->val, "://");
}

static bool is_well_formed(const char *url) {
    if (!starts_with(url, "postgresql://") && !starts_with(url, "postgres://")) return false;
    if (has_misplaced_at_sign(url)) return false;
    PQconninfoOption *options = pq.conninfoParse(url, NULL);
    bool is_sound = options != NULL;
    for (const PQconninfoOption *option = options; is_sound && option->keyword; option++)
        is_sound = !may_hold_password(option);
    pq.conninfoFree(options);
    return is_sound;
}

bool postgres_url_check(const char *url, Error *err) {
    return is_well_formed(url) ||
           error_set(err, REASON_STORAGE,
                     "The database's URL is malformed. It must look like "
                     "postgresql://USER:PASSWORD@HOST:PORT/NAME, and may end with libpq's "
                     "parameters, such as ?sslmode=require. In the password, write @ as %%40, / as "
                     "%%2F, ? as %%3F, & as %%26 and %% as %%25.");
}
