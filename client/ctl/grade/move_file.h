/* Reads a file of moves for a river crossing: the solver's answer, JSON, or a sentence on each
 * line, with or without Markdown around it. Every form of move becomes a Sentence. It keeps no
 * state. */
#pragma once

#include "common/kinds/crossing/sentences/sentence.h"

enum { MAX_MOVE_FILE = 16 << 20 };

/* Returns false, with the reason in `err`, if the move cannot be understood. */
typedef bool MoveVisitor(void *context, const Sentence *move, Error *err);

/* Visits the moves in order. It stops at the first that cannot be read or understood, and then
 * returns false with an error that names the line. */
bool move_file_read(const CrossingSpec *puzzle, Bytes file, MoveVisitor *visit, void *context,
                    ErrorList *errors);
