/* What the server remembers of each address, since keys cost nothing and addresses do. The lobby
 * owns the Origins, which start as all zeroes. Times are those of pace_time_ms. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/keys.h"
#include "server/base/settings.h"

enum { ORIGIN_BUCKETS = 512 };

typedef struct Origin {
    char address[16];
    uint32_t sessions;  /* that point here, and so keep it from being forgotten */
    uint32_t connected; /* of those */
    uint32_t away;      /* counted afresh by each sweep of the sessions */
    size_t bytes_held;  /* likewise, when uploads fill the memory */
    Allowance logins, server_guesses, room_guesses;
    struct Origin *next;
} Origin;

typedef struct {
    Origin *buckets[ORIGIN_BUCKETS];
} Origins;

/* Makes it if there is none, and gives NULL when memory has run out. It lasts until a sweep. */
Origin *origins_get(Origins *origins, const char *address);

/* Forgets those that have nothing to remember, and sets the others' `away` to 0. */
void origins_sweep(Origins *origins, const Settings *settings, uint64_t now_ms);
void origins_free(Origins *origins);

bool origin_take_login(Origin *origin, const Settings *settings, uint64_t now_ms, Refusal *why);

/* A connection has ended that needed so long to fill its allowances again. Its address pays for
 * that, so nothing is gained by logging in afresh. */
void origin_inherit(Origin *origin, const Settings *settings, uint64_t owed_ms, uint64_t now_ms);

typedef enum { GUESS_RIGHT, GUESS_WRONG, GUESS_REFUSED } Guess;

/* Only a wrong guess costs anything. After too many, none is looked at, and `why` is filled in. */
Guess guess_password(Allowance *guesses, const PasswordDigest *password, Bytes offered,
                     uint64_t now_ms, Refusal *why);
