/* A scene's rules as a short list of sentences, with the goal first. A RuleList starts as all
 * zeroes, owns the text of its items, and is freed with rule_list_free. */
#pragma once

#include "common/base/buffer.h"

enum { MAX_RULE_ROLES = 3 };

/* What a rule is about, so that it can be given a symbol. */
typedef enum {
    TOPIC_GOAL,
    TOPIC_FIGURES,
    TOPIC_PEOPLE, /* how many can or must take part */
    TOPIC_WEIGHT,
    TOPIC_TIME,
    TOPIC_PLACE,
    TOPIC_DANGER,
    TOPIC_CONTROL,
    TOPIC_SIGHT,
    TOPIC_LIGHT,
    TOPIC_DETAIL, /* a fine point, which a summary may leave out */
    TOPIC_COUNT,
} RuleTopic;

typedef struct {
    RuleTopic topic;
    uint32_t roles[MAX_RULE_ROLES]; /* the figures that show it best, by their index in the cast */
    uint32_t role_count;
    bool is_broken; /* it is why the game was lost */
    Buffer text;
} RuleItem;

typedef struct {
    LIST_OF(RuleItem) items;
    bool is_for_paragraph; /* set it first, if the items will be read as running text */
    RuleItem spare;        /* takes the place of an item for which there is no memory */
} RuleList;

/* Formats the text like printf. The result is never NULL, and lasts until the next call. */
RuleItem *rule_list_add(RuleList *list, RuleTopic topic, const char *format, ...) PRINTF_LIKE(3, 4);
void rule_list_free(RuleList *list);

/* Does nothing if the item already has the role, or has no room for it. */
void rule_item_add_role(RuleItem *item, uint32_t role);

/* Returns the first item that is broken, or NULL. */
const RuleItem *rule_list_broken(const RuleList *list);
