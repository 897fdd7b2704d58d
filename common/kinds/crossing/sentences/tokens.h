/* Splits a sentence about a move into tokens: the puzzle's roles, numbers, and the English words
 * that people use for moves. A Token borrows the text. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

typedef enum {
    TOKEN_END,
    TOKEN_ROLE,
    TOKEN_NUMBER,      /* `value` is the number */
    TOKEN_TIMES,       /* "x2" after a role; `value` is the number */
    TOKEN_VERB,        /* `value` is a MoveVerb */
    TOKEN_PLACE,       /* `value` is a Landing, OTHER_BANK or UNKNOWN_BANK */
    TOKEN_PREPOSITION, /* `value` is a Preposition */
    TOKEN_ARROW,       /* `value` is an Arrow */
    TOKEN_ACROSS,
    TOKEN_BACK,
    TOKEN_ABOARD,
    TOKEN_ASHORE,
    TOKEN_ARTICLE,
    TOKEN_ALL,
    TOKEN_BOTH,
    TOKEN_EVERYONE,
    TOKEN_ALONE,
    TOKEN_HE_OR_SHE,
    TOKEN_CARRIER, /* the boat or the torch */
    TOKEN_AND,
    TOKEN_WITH,
    TOKEN_OF,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_FULL_STOP,
    TOKEN_THEN,         /* "then", "next" and the like */
    TOKEN_FILLER,       /* adds nothing to the move, as "please" and "costing 2" do */
    TOKEN_UNKNOWN_WORD, /* may be meant as the name of a role */
    TOKEN_UNREADABLE,   /* is no name, and has no place in a move, as "not" and "?" */
} TokenType;

typedef enum {
    VERB_NONE,
    VERB_CROSS,
    VERB_SEND,
    VERB_TAKE,
    VERB_SAIL,
    VERB_GO,
    VERB_ROW,
    VERB_RETURN,
    VERB_BOARD,
    VERB_LAND,
    VERB_PUT,
} MoveVerb;

typedef enum { PREPOSITION_NONE, PREPOSITION_TO, PREPOSITION_FROM, PREPOSITION_AT } Preposition;

typedef enum { ARROW_NONE, ARROW_RIGHT, ARROW_LEFT } Arrow;

/* These follow the values of Landing. UNKNOWN_BANK is one such as "the left bank". */
enum { OTHER_BANK = LANDING_COUNT, UNKNOWN_BANK, NO_LANDING };

typedef struct {
    TokenType type;
    uint32_t value;
    const char *start, *end;
    RoleSet roles;               /* for a role: every role that these words fit */
    bool is_singular, is_plural; /* for a role; "sheep" is both */
} Token;

enum { FORM_NAME, FORM_LABEL, FORM_PLURAL, FORM_COUNT };

/* What a puzzle's roles are called, in folded text. It borrows the puzzle, and owns its buffers
 * until vocabulary_free. */
typedef struct {
    const CrossingSpec *puzzle;
    Buffer forms[MAX_ROLES][FORM_COUNT];
} Vocabulary;

/* Returns false if memory has run out. The vocabulary must be freed in either case. */
bool vocabulary_init(Vocabulary *vocabulary, const CrossingSpec *puzzle);
void vocabulary_free(Vocabulary *vocabulary);

/* Appends text of any length in the form that the functions below take. */
void fold_sentence(Buffer *out, Bytes text);

/* Reads the longest token at the start of the text. A role may be called by any word, so where two
 * readings are as long, it takes the `preferred` type, or else the role. */
Token token_read(const Vocabulary *vocabulary, const char *text, TokenType preferred);

/* Returns a role token for words that are part of a label, such as "corn" in "sack of corn". Its
 * `roles` may be empty. */
Token token_for_part(const Vocabulary *vocabulary, const char *start, const char *end);

/* Returns the text after a list's bullet or number, such as "- ", "2) " or "Step 3: ". */
const char *skip_list_marker(const Vocabulary *vocabulary, const char *text);
