/* One of the classes in which a key has signed in, and as whom. A ListedClass is a plain value. */
#pragma once

#include "common/classes/code.h"
#include "common/codec/message.h"

typedef struct {
    char name[MAX_NAME + 1];
    ClassRole role;
    char your_name[MAX_NAME + 1]; /* empty for a teacher */
    ClassCode your_code;          /* It opens the class in that role. */
    ClassCode class_code;         /* empty for a pupil */
} ListedClass;

typedef LIST_OF(ListedClass) ClassListing;

/* The message points into `listed`. */
Message listed_class_to_message(const ListedClass *listed);
ListedClass listed_class_from_message(const Message *message);
