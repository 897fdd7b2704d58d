/* What must hold of text, faults, messages and games, whichever reader they came from. */
#pragma once

#include "common/game/game.h"

/* Unicode, with no control character but line feeds. */
void assert_safe_to_print(Bytes text);

/* There are faults if and only if it was refused, and they can be shown. Frees them. */
void assert_errors_match_result(ErrorList *errors, bool was_read);

/* It can be written, and what is written reads as the same. */
void assert_message_round_trips(const Message *message);

/* Its save and its view can be written, and read back as the same; and it can be put in words. */
void assert_game_round_trips(Game *game);
