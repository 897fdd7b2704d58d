#include "common/classes/listing.h"

#include "common/base/utf8.h"

Message listed_class_to_message(const ListedClass *listed) {
    return (Message){MSG_LISTED_CLASS,
                     .listed_class = {listed->name, listed->role, listed->your_name,
                                      listed->your_code.text, listed->class_code.text}};
}

ListedClass listed_class_from_message(const Message *message) {
    ListedClass listed = {.role = message->listed_class.role,
                          .your_code = class_code_from_text(message->listed_class.your_code),
                          .class_code = class_code_from_text(message->listed_class.class_code)};
    text_copy(listed.name, sizeof listed.name, message->listed_class.name);
    text_copy(listed.your_name, sizeof listed.your_name, message->listed_class.your_name);
    return listed;
}
