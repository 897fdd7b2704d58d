#include "server/session/ip_limits.h"

#include "common/math/hash.h"
#include "common/text/unicode.h"
#include "server/base/limits.h"

#include <stdlib.h>
#include <string.h>

/* Logins are counted in milliseconds of one connection's allowances. */
enum { LOGIN_COST = 1000 };

static const Rate guess_rate = {.per_second = GUESSES_PER_SECOND, .burst = MOST_GUESSES};

static Rate login_rate(const Settings *settings) {
    uint32_t per_second = share_of(settings->max_per_address) * LOGIN_COST;
    return (Rate){.per_second = per_second, .burst = per_second * LOGINS_PER_SHARE};
}

Origin *origins_get(Origins *origins, const char *address) {
    Origin **link = &origins->buckets[hash_bytes(bytes_of_text(address)) % ORIGIN_BUCKETS];
    while (*link && strcmp((*link)->address, address) != 0) link = &(*link)->next;
    if (*link) return *link;
    *link = calloc(1, sizeof **link);
    if (*link) text_copy((*link)->address, sizeof(*link)->address, address);
    return *link;
}

static bool is_as_new(const Origin *origin, const Settings *settings, uint64_t now_ms) {
    return origin->sessions == 0 &&
           allowance_is_full(&origin->logins, login_rate(settings), now_ms) &&
           allowance_is_full(&origin->server_guesses, guess_rate, now_ms) &&
           allowance_is_full(&origin->room_guesses, guess_rate, now_ms);
}

static void forget(Origin **link) {
    Origin *origin = *link;
    *link = origin->next;
    free(origin);
}

void origins_sweep(Origins *origins, const Settings *settings, uint64_t now_ms) {
    for (size_t i = 0; i < ORIGIN_BUCKETS; i++) {
        for (Origin **link = &origins->buckets[i]; *link;) {
            (*link)->away = 0;
            if (is_as_new(*link, settings, now_ms))
                forget(link);
            else
                link = &(*link)->next;
        }
    }
}

void origins_free(Origins *origins) {
    for (size_t i = 0; i < ORIGIN_BUCKETS; i++)
        while (origins->buckets[i]) forget(&origins->buckets[i]);
}

bool origin_take_login(Origin *origin, const Settings *settings, uint64_t now_ms, Refusal *why) {
    return allowance_take(&origin->logins, login_rate(settings), LOGIN_COST, now_ms) ||
           refuse(why, REASON_RATE_LIMITED,
                  "There have been too many logins from your address. Try again in a moment.");
}

void origin_inherit(Origin *origin, const Settings *settings, uint64_t owed_ms, uint64_t now_ms) {
    allowance_charge(&origin->logins, login_rate(settings),
                     owed_ms < UINT32_MAX ? (uint32_t)owed_ms : UINT32_MAX, now_ms);
}

Guess guess_password(Allowance *guesses, const PasswordDigest *password, Bytes offered,
                     uint64_t now_ms, Refusal *why) {
    /* Clients try without one first, to learn whether one is needed. */
    if (offered.size == 0) return GUESS_WRONG;
    if (allowance_wait_ms(guesses, guess_rate, 1, now_ms) > 0) {
        refuse(why, REASON_RATE_LIMITED,
               "Too many wrong passwords have come from your address, so this one was not "
               "checked. Try again in a few seconds.");
        return GUESS_REFUSED;
    }
    if (password_matches(password, offered)) return GUESS_RIGHT;
    allowance_charge(guesses, guess_rate, 1, now_ms);
    return GUESS_WRONG;
}
