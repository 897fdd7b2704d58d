/* The server's settings. Each comes from its flag, or else the environment, the config file or its
 * default, in that order. Settings is a plain value. */
#pragma once

#include "protocol/protocol.h"
#include "server/base/address_ranges.h"
#include "server/base/web_url.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_SETTING = 1023, MAX_PUBLIC_URL = 200 };

typedef struct {
#define TEXT(name, value, fallback, help) char name[MAX_SETTING + 1];
#define NUMBER(name, min, max, fallback, help) uint32_t name;
#define SWITCH(name, fallback, help) uint32_t name;
#include "server/base/settings.def"
#undef SWITCH
#undef NUMBER
#undef TEXT
    bool stop_with_input;
    const char *import;    /* a data folder, or NULL; borrowed from argv */
    const char *host_keys; /* fingerprints with commas between them, or NULL; borrowed from argv */
    /* What the text of some settings means. `public_url` is rewritten by web_url_write. */
    WebUrl parsed_public_url; /* its host's name is empty if there is none */
    uint32_t advertised_port; /* or 0; `advertise` is rewritten to have only the host */
    AddressRanges proxies;
    bool only_host_makes_rooms;
} Settings;

/* Returns KEEP_RUNNING, or an exit code after printing the help or an error. It overwrites the
 * database's URL in `argv`, where other users could read its password. */
int settings_load(Settings *settings, int argc, char **argv);
