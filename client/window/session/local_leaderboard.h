/* The records of solo play, for the start screen, where no server runs. To read them it runs the
 * private server for a while. A Logbook starts as all zeroes, stays at one address, and owns that
 * server, its client and its list. */
#pragma once

#include "client/core/play_options.h"

typedef struct {
    LocalServer server;
    Client client;
    bool is_running;
    bool is_read; /* or has been tried */
    Bests bests;
} Logbook;

/* Gives the client, or NULL and a refusal. */
Client *logbook_open(Logbook *logbook, const Profile *profile, Refusal *why);

/* Call each frame of the start screen. Reads the bests once, and then lets the server go unless
 * it is wanted. */
void logbook_update(Logbook *logbook, const Profile *profile, bool is_wanted);

/* Takes a copy of what a private game has heard. */
void logbook_note(Logbook *logbook, const Records *records);

/* Call before anything else starts the private server. */
void logbook_shut(Logbook *logbook);
void logbook_free(Logbook *logbook);
