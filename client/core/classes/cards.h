/* Writes a class's printable cards, each of which gives one pupil their personal code. It keeps no
 * state. The file holds secrets, so save it where only its owner can read it. */
#pragma once

#include "client/core/classes/class_state.h"

/* Appends a self-contained HTML page with a card for each approved pupil. `root_link` is the link
 * of the server's page. For a server that has no page, give its address instead, and the cards have
 * no QR code. The caller checks `out->failed`. */
void class_cards_write_html(const ClientClass *state, const char *root_link, Buffer *out);
