/* The nicknames that stand for pupils in front of their class, such as "Brave Otter". The server
 * stores and sends them in English, and a window translates them. A Nickname is a plain value. */
#pragma once

#include "protocol/protocol.h"

#include <stdint.h>

enum { NICKNAME_COUNT = 24 * 24 };

/* What a teacher is called in chat and in a pupil's game. */
#define TEACHER_NAME "Teacher"

typedef struct {
    char text[MAX_NAME + 1];
} Nickname;

/* `number` is below NICKNAME_COUNT. */
Nickname nickname_of(uint32_t number);

/* Translates a nickname or TEACHER_NAME, and returns any other name as it is. */
Nickname nickname_translate(const char *name);
