/* Properties that text, errors, messages and games must have, whichever reader produced them. */
#pragma once

#include "common/game/game.h"

/* The text is valid UTF-8, with no control character except line feeds. */
void assert_safe_to_print(Bytes text);

/* There are errors if and only if reading failed, and they are printable. Frees them. */
void assert_errors_match_result(ErrorList *errors, bool was_read);

/* The route of a frame that must be well formed. Its number may take more than one byte. */
Route route_of(Bytes frame);

/* The message can be written, and reads back the same. */
void assert_message_round_trips(const Message *message);

/* The state and the view can be written and read back the same, and described in words. */
void assert_game_round_trips(Game *game);
