/* Word order is nearly free, but every word must have a part in the move. A word that was skipped
 * might be "not" or "leaving", and so turn the meaning round. */
#include "common/kinds/crossing/sentences/sentence.h"

#include "common/base/utf8.h"
#include "common/kinds/crossing/text.h"

#include <string.h>

enum { MAX_UNKNOWN_TOKENS = 4, MAX_SUMMED_COUNT = 1000000 };

/* The words that have been read since the last noun. */
typedef struct {
    bool has_count, has_article, says_all, says_both;
    uint32_t count;
    Preposition preposition;
} Modifiers;

typedef struct {
    const Vocabulary *vocabulary;
    Sentence *sentence;
    Error *err;
    Token token, previous; /* `previous` is never a filler */
    Modifiers pending;
    bool has_subject;   /* figures were named before the verb */
    bool is_after_with; /* the figures that follow go along */
    bool has_load;      /* the list of those who go has begun, so a direction ends it */
    bool is_after_load; /* that list has ended, so a figure would belong to a remark */
    bool is_after_and;  /* a figure must come next */
    bool is_numbered;   /* the line began with a list's number */
    bool has_known_role, has_count;
    bool is_after_noun, to_was_bare, says_aboard, says_ashore, has_ended;
} Parser;

Sentence sentence_of_type(StepType type, MoveVerb verb) {
    return (Sentence){.type = type, .verb = verb, .from = NO_LANDING, .to = NO_LANDING};
}

Suggestion list_role_names(const CrossingSpec *puzzle, RoleSet roles) {
    const char *names[MAX_ROLES + 1] = {0};
    for (uint32_t role = 0, count = 0; role < puzzle->role_count; role++)
        if (role_in(roles, role)) names[count++] = puzzle->roles[role].name;
    return list_choices(names, IN_DOUBLE_QUOTES);
}

typedef struct {
    char text[MAX_LABEL + 1];
} TokenText;

static TokenText text_of(const Token *token) {
    TokenText copy;
    size_t size = (size_t)(token->end - token->start);
    text_copy(copy.text, (size < MAX_LABEL ? size : MAX_LABEL) + 1, token->start);
    return copy;
}

static bool fail_expecting(const Parser *parser, const char *expected) {
    if (parser->token.type == TOKEN_END)
        return error_set(parser->err, REASON_BAD_COMMAND, "The move is cut short. Add %s.",
                         expected);
    return error_set(parser->err, REASON_BAD_COMMAND, "Found \"%s\", expected %s.",
                     text_of(&parser->token).text, expected);
}

static bool awaits_role(const Parser *parser) {
    return parser->pending.has_count || parser->is_after_and;
}

static bool fail_saying(const Parser *parser, const char *message) {
    return error_set(parser->err, REASON_BAD_COMMAND, "%s", message);
}

static bool fail_without_place(const Parser *parser) {
    static const char *const questions[] = {[PREPOSITION_TO] = "where to",
                                            [PREPOSITION_FROM] = "where from",
                                            [PREPOSITION_AT] = "where"};
    const char *question = questions[parser->pending.preposition];
    const char *places = parser->vocabulary->puzzle->island
                             ? "the near bank, the island or the far bank"
                             : "the near bank or the far bank";
    TokenType type = parser->token.type;
    if (type == TOKEN_END || type == TOKEN_COMMA || type == TOKEN_FULL_STOP)
        return error_set(parser->err, REASON_BAD_COMMAND, "Say %s: %s.", question, places);
    return error_set(parser->err, REASON_BAD_COMMAND, "\"%s\" is not a place. Say %s: %s.",
                     text_of(&parser->token).text, question, places);
}

static bool fail_unknown_bank(const Parser *parser) {
    const CrossingSpec *puzzle = parser->vocabulary->puzzle;
    return error_set(parser->err, REASON_BAD_COMMAND,
                     "Found \"%s\", but Ferry calls the banks near and far, and %s starts at %s.",
                     text_of(&parser->token).text, carrier_text(puzzle),
                     landing_text(puzzle->boat_start));
}

static bool fail(const Parser *parser) {
    const Sentence *sentence = parser->sentence;
    if (parser->pending.preposition) return fail_without_place(parser);
    if (parser->is_after_and && parser->token.type != TOKEN_END)
        return fail_expecting(parser, "another role after \"and\", with one move on a line");
    if (awaits_role(parser)) return fail_expecting(parser, "the name of a role");
    if (!sentence->verb) return fail_expecting(parser, "a verb such as cross, take or send");
    return fail_expecting(parser, "who goes and where to, with one move on a line");
}

static Token peek(const Parser *parser, const Token *after) {
    return token_read(parser->vocabulary, after->end, TOKEN_VERB);
}

/* ---- Figures ---- */

static bool fail_several_roles(const Parser *parser, const Token *token) {
    return error_set(parser->err, REASON_BAD_COMMAND, "\"%s\" fits more than one role. Say %s.",
                     text_of(token).text,
                     list_role_names(parser->vocabulary->puzzle, token->roles).text);
}

/* In "the farmer sends the goat" or "the farmer loads the goat", the farmer may stay behind. */
static bool takes_an_object(const Parser *parser) {
    MoveVerb verb = parser->sentence->verb;
    return !parser->has_subject || parser->is_after_with || verb == VERB_TAKE ||
           verb == VERB_SAIL || verb == VERB_ROW || verb == VERB_RETURN;
}

static bool fail_stray_figure(const Parser *parser) {
    return error_set(parser->err, REASON_BAD_COMMAND,
                     "It is not clear who goes, because of \"%s\". Write one move on a line, and "
                     "name only those who go.",
                     text_of(&parser->token).text);
}

static bool end_noun(Parser *parser) {
    if (parser->pending.preposition) return fail(parser);
    if (parser->is_after_load || !takes_an_object(parser)) return fail_stray_figure(parser);
    parser->has_count |= parser->pending.has_count;
    parser->is_after_and = false;
    parser->sentence->names_figures = parser->has_load = parser->is_after_noun = true;
    parser->pending = (Modifiers){0};
    return true;
}

static bool add_role(Parser *parser) {
    Token token = parser->token, next = peek(parser, &token);
    Sentence *sentence = parser->sentence;
    Modifiers said = parser->pending;
    if (!end_noun(parser)) return false;
    if (token.roles & (token.roles - 1)) return fail_several_roles(parser, &token);
    parser->has_known_role = true;
    uint32_t role = (uint32_t)__builtin_ctzll(token.roles), count = 1;
    bool may_be_several = token.is_plural && parser->vocabulary->puzzle->roles[role].count > 1;
    if (said.has_count) {
        count = said.count;
    } else if (next.type == TOKEN_TIMES) {
        count = next.value;
        parser->token.end = next.end;
    } else if (may_be_several && said.says_both) {
        count = 2;
    } else if (may_be_several && (said.says_all || !token.is_singular)) {
        *(said.says_all ? &sentence->all_of : &sentence->uncounted) |= token.roles;
        count = 0;
    }
    if (sentence->counted.of[role] < MAX_SUMMED_COUNT) sentence->counted.of[role] += count;
    return true;
}

/* Joins the words of a name that is not known as a whole, such as "sack of rice" or "walker 7". */
static void extend_unknown(Parser *parser) {
    for (int i = 1; i < MAX_UNKNOWN_TOKENS; i++) {
        Token next = peek(parser, &parser->token), after = peek(parser, &next);
        if (next.type == TOKEN_OF && after.type == TOKEN_UNKNOWN_WORD) next = after;
        bool is_suffix = next.type == TOKEN_NUMBER && after.type != TOKEN_ROLE;
        if (next.type != TOKEN_UNKNOWN_WORD && !is_suffix) return;
        parser->token.end = next.end;
    }
}

static bool has_ending(const Token *token, const char *ending) {
    size_t size = strlen(ending);
    return (size_t)(token->end - token->start) > size &&
           memcmp(token->end - size, ending, size) == 0;
}

/* Whether unknown words stand where only a figure could. Any others make the line unreadable, so
 * that "return quickly" is never judged as a move with an unknown role. */
static bool is_meant_as_role(const Parser *parser) {
    Token next = peek(parser, &parser->token);
    const Modifiers *said = &parser->pending;
    MoveVerb verb = parser->sentence->verb;
    if (next.type == TOKEN_ROLE || next.type == TOKEN_ARTICLE || next.type == TOKEN_UNKNOWN_WORD ||
        next.type == TOKEN_OF || parser->is_after_noun)
        return false;
    TokenType before = parser->previous.type;
    /* "2D" is someone's own notation. */
    if (before == TOKEN_NUMBER && parser->previous.end == parser->token.start) return false;
    if (said->has_count || said->has_article) return true;
    if (verb == VERB_SEND && (before == TOKEN_VERB || before == TOKEN_AND)) return true;
    if (has_ending(&parser->token, "ly") || has_ending(&parser->token, "ing")) return false;
    if (before == TOKEN_AND || before == TOKEN_WITH) return true;
    if (before == TOKEN_COMMA) return parser->sentence->names_figures;
    if (!verb) return next.type == TOKEN_AND || (next.type == TOKEN_VERB && has_ending(&next, "s"));
    if (before != TOKEN_VERB) return false;
    if (parser->has_subject)
        return verb == VERB_TAKE && (next.type == TOKEN_ACROSS || next.type == TOKEN_BACK ||
                                     next.type == TOKEN_PREPOSITION);
    return verb != VERB_SAIL && verb != VERB_GO && verb != VERB_ROW && verb != VERB_RETURN;
}

static bool add_unknown(Parser *parser) {
    if (parser->pending.preposition) return fail(parser);
    extend_unknown(parser);
    Token part = token_for_part(parser->vocabulary, parser->token.start, parser->token.end);
    TokenType next = peek(parser, &part).type;
    if (part.roles && next != TOKEN_ROLE) {
        parser->token = part;
        return add_role(parser);
    }
    if (!is_meant_as_role(parser)) return fail(parser);
    if (!parser->sentence->unknown_role[0])
        text_copy(parser->sentence->unknown_role, sizeof parser->sentence->unknown_role,
                  text_of(&parser->token).text);
    return end_noun(parser);
}

static bool add_number(Parser *parser) {
    if (parser->pending.has_count || parser->pending.preposition) return fail(parser);
    parser->pending.has_count = true;
    parser->pending.count = parser->token.value;
    return true;
}

/* ---- Verbs and places ---- */

static bool add_verb(Parser *parser) {
    Sentence *sentence = parser->sentence;
    if (sentence->verb) return fail(parser);
    sentence->verb = (MoveVerb)parser->token.value;
    parser->has_subject = sentence->names_figures;
    parser->has_load &= sentence->verb != VERB_TAKE;
    parser->is_after_load = parser->is_after_with = false;
    return true;
}

static bool add_place(Parser *parser) {
    Sentence *sentence = parser->sentence;
    Preposition preposition = parser->pending.preposition;
    uint32_t place = parser->token.value;
    bool is_hop = sentence->verb == VERB_BOARD || sentence->verb == VERB_LAND;
    if (place == UNKNOWN_BANK) return fail_unknown_bank(parser);
    if (awaits_role(parser)) return fail(parser);
    parser->pending = (Modifiers){0};
    parser->is_after_load = parser->has_load;
    if (preposition == PREPOSITION_FROM || (preposition == PREPOSITION_AT && is_hop)) {
        if (sentence->from != NO_LANDING) return fail(parser);
        if (place != OTHER_BANK) sentence->from = place;
        return true;
    }
    /* In "near -> far", the first place turns out to be where the trip begins. */
    if (parser->to_was_bare && preposition == PREPOSITION_TO && sentence->from == NO_LANDING &&
        sentence->to != OTHER_BANK)
        sentence->from = sentence->to;
    else if (sentence->to != NO_LANDING || preposition == PREPOSITION_AT)
        return fail(parser);
    sentence->to = place;
    parser->to_was_bare = preposition == PREPOSITION_NONE;
    return true;
}

/* Before a place, an arrow to the right means "to". */
static bool add_arrow(Parser *parser) {
    Token next = peek(parser, &parser->token);
    if (next.type == TOKEN_ARTICLE) next = peek(parser, &next);
    if (next.type == TOKEN_PLACE && parser->token.value == ARROW_RIGHT) {
        parser->pending.preposition = PREPOSITION_TO;
        return true;
    }
    if (next.type == TOKEN_PLACE || parser->to_was_bare || parser->sentence->arrow)
        return fail_saying(parser, "That arrow is not clear. Write \"to\" and a place instead.");
    parser->sentence->arrow = (Arrow)parser->token.value;
    parser->is_after_load = parser->has_load;
    return true;
}

/* "Across and back" is two trips. */
static bool add_back(Parser *parser) {
    Sentence *sentence = parser->sentence;
    sentence->says_back = true;
    return (!sentence->says_across && sentence->to == NO_LANDING) || fail(parser);
}

/* A colon may follow a verb, or the route in "near -> far: 2 devils". Elsewhere it describes a
 * state, as in "near bank: the wolf". */
static bool add_colon(const Parser *parser) {
    const Sentence *sentence = parser->sentence;
    bool is_after_route = !sentence->verb && sentence->to != NO_LANDING && !parser->to_was_bare;
    return parser->previous.type == TOKEN_VERB || is_after_route || fail(parser);
}

/* ---- The sentence ---- */

/* "Both" and "all" may stand without a noun, as in "both return". */
static void end_modifiers(Parser *parser) {
    Sentence *sentence = parser->sentence;
    Modifiers said = parser->pending;
    parser->pending = (Modifiers){0};
    if (sentence->names_figures || (!said.says_all && !said.says_both)) return;
    *(said.says_all ? &sentence->says_everyone : &sentence->says_both) = true;
    sentence->names_figures = true;
}

/* Takes a token that cannot be part of a noun phrase. */
static bool add_other(Parser *parser) {
    Sentence *sentence = parser->sentence;
    TokenType type = parser->token.type, before = parser->previous.type;
    parser->is_after_and &= type != TOKEN_CARRIER && type != TOKEN_ALONE && type != TOKEN_EVERYONE;
    if (awaits_role(parser) || parser->pending.preposition) return fail(parser);
    end_modifiers(parser);
    parser->is_after_noun = false;
    if (type == TOKEN_VERB) return add_verb(parser);
    if (type == TOKEN_ARROW) return add_arrow(parser);
    if (type == TOKEN_COLON) return add_colon(parser);
    parser->is_after_and = type == TOKEN_AND && (sentence->names_figures || sentence->verb);
    if (type == TOKEN_EVERYONE) sentence->says_everyone = sentence->names_figures = true;
    if (type == TOKEN_PREPOSITION) parser->pending.preposition = (Preposition)parser->token.value;
    sentence->says_across |= type == TOKEN_ACROSS;
    sentence->says_alone |= type == TOKEN_ALONE;
    sentence->says_he_or_she |= type == TOKEN_HE_OR_SHE;
    parser->says_aboard |= type == TOKEN_ABOARD;
    parser->says_ashore |= type == TOKEN_ASHORE;
    parser->has_ended |= type == TOKEN_FULL_STOP;
    if (type == TOKEN_WITH) {
        sentence->implies_rower |= !sentence->names_figures;
        parser->is_after_with = true;
        parser->is_after_load = parser->has_load = false;
    }
    bool ends_clause = type == TOKEN_COMMA && (before == TOKEN_VERB || before == TOKEN_ALONE);
    if (type == TOKEN_ACROSS || type == TOKEN_BACK || ends_clause)
        parser->is_after_load = parser->has_load;
    if (type == TOKEN_BACK) return add_back(parser);
    return (type != TOKEN_UNREADABLE && type != TOKEN_TIMES) || fail(parser);
}

static bool add_token(Parser *parser) {
    TokenType type = parser->token.type;
    if (parser->has_ended && type != TOKEN_END && type != TOKEN_FULL_STOP && type != TOKEN_FILLER &&
        type != TOKEN_THEN && type != TOKEN_COMMA)
        return fail_expecting(parser, "the end of the line, with one move on a line");
    switch (type) {
    case TOKEN_ROLE:
        return add_role(parser);
    case TOKEN_UNKNOWN_WORD:
        return add_unknown(parser);
    case TOKEN_NUMBER:
        return add_number(parser);
    case TOKEN_PLACE:
        return add_place(parser);
    case TOKEN_ARTICLE:
    case TOKEN_ALL:
    case TOKEN_BOTH:
        parser->pending.has_article = true;
        parser->pending.says_all |= type == TOKEN_ALL;
        parser->pending.says_both |= type == TOKEN_BOTH;
        return true;
    case TOKEN_THEN:
        /* "The goat, then the wolf" is two trips, unlike "a priest and the next devil". */
        parser->is_after_load |= parser->has_load && !parser->pending.has_article;
        return true;
    case TOKEN_OF:
    case TOKEN_FILLER:
        return true;
    default:
        return add_other(parser);
    }
}

/* A role may be called "ferry", "island" or "2", so the place of such a word decides. */
static Token next_token(const Parser *parser, const char *text) {
    const Modifiers *said = &parser->pending;
    bool in_noun = said->has_article || said->has_count;
    TokenType preferred = said->preposition                     ? TOKEN_PLACE
                          : !in_noun && !parser->sentence->verb ? TOKEN_VERB
                                                                : TOKEN_ROLE;
    Token token = token_read(parser->vocabulary, text, preferred);
    if (token.type != TOKEN_ROLE || said->has_count) return token;
    Token number = token_read(parser->vocabulary, text, TOKEN_NUMBER), next = peek(parser, &token);
    bool is_count = number.type == TOKEN_NUMBER && next.type == TOKEN_ROLE &&
                    parser->vocabulary->puzzle->roles[__builtin_ctzll(next.roles)].count > 1;
    return is_count ? number : token;
}

static bool check_hop(const Parser *parser, bool has_direction) {
    const Sentence *sentence = parser->sentence;
    bool boards = sentence->type == STEP_BOARD;
    if (!sentence->names_figures || sentence->says_he_or_she)
        return fail_saying(parser, boards ? "Say who boards." : "Say who lands.");
    return (!has_direction && !(boards ? parser->says_ashore : parser->says_aboard)) ||
           fail_saying(parser, "Write boarding, sailing and landing on separate lines.");
}

/* Names alone might be a title or a state, so they need a direction or a list's number. */
static bool check_bare_load(const Parser *parser, bool has_direction) {
    if (!parser->sentence->names_figures)
        return fail_saying(parser, "That is not a move. Say who goes, and where to.");
    bool is_listed = parser->is_numbered && (parser->has_known_role || parser->has_count);
    return (!parser->to_was_bare && (has_direction || is_listed)) ||
           fail_saying(parser, "That has no verb or direction. Begin with \"send\", or end with "
                               "\"to\" and a place.");
}

static bool check_trip(const Parser *parser, bool has_direction) {
    const Sentence *sentence = parser->sentence;
    MoveVerb verb = sentence->verb;
    if (!verb) return check_bare_load(parser, has_direction);
    if (verb == VERB_PUT) return fail_saying(parser, "Say \"in the boat\" or \"ashore\".");
    /* Nothing but its verb makes "the plan takes seven rides" look like a move. */
    if (parser->has_subject && sentence->unknown_role[0] && !parser->has_known_role &&
        !has_direction && verb != VERB_CROSS)
        return fail_saying(parser, "That names no role and no direction, so it is not a move.");
    return sentence->names_figures || has_direction || sentence->says_alone || verb == VERB_SAIL ||
           verb == VERB_GO || verb == VERB_ROW || fail_saying(parser, "Say who goes.");
}

static bool choose_type(Parser *parser) {
    Sentence *sentence = parser->sentence;
    MoveVerb verb = sentence->verb;
    bool has_direction = sentence->says_across || sentence->to != NO_LANDING;
    bool may_hop =
        verb == VERB_PUT || (verb == VERB_TAKE && !has_direction && !sentence->says_back);
    if (verb == VERB_BOARD || (may_hop && parser->says_aboard)) sentence->type = STEP_BOARD;
    if (verb == VERB_LAND || (may_hop && parser->says_ashore)) sentence->type = STEP_LAND;
    if (sentence->type != STEP_CROSS) return check_hop(parser, has_direction);
    if (parser->says_ashore)
        return fail_saying(parser, "To put someone ashore, begin a line with \"land\".");
    sentence->has_no_verb = !verb;
    sentence->says_back |= verb == VERB_RETURN;
    sentence->implies_rower |=
        verb != VERB_NONE && verb != VERB_CROSS && verb != VERB_SEND && !parser->has_subject;
    return check_trip(parser, has_direction || sentence->says_back || sentence->arrow);
}

/* In "take the goat (wolf, cabbage)", the bracket may well list those who stay. */
static bool opens_remark(const char *gap, const Token *token) {
    TokenType type = token->type;
    return gap + strcspn(gap, "([") < token->start &&
           (type == TOKEN_ROLE || type == TOKEN_UNKNOWN_WORD || type == TOKEN_NUMBER ||
            type == TOKEN_ARTICLE);
}

static bool parse(Parser *parser, const char *line) {
    const char *text = skip_list_marker(parser->vocabulary, line);
    parser->is_numbered = line + strcspn(line, "0123456789") < text;
    do {
        parser->token = next_token(parser, text);
        parser->is_after_load |= parser->has_load && opens_remark(text, &parser->token);
        if (!add_token(parser)) return false;
        TokenType type = parser->token.type;
        if (type != TOKEN_FILLER && type != TOKEN_THEN && type != TOKEN_COLON)
            parser->previous = parser->token;
        text = parser->token.end;
    } while (parser->token.type != TOKEN_END);
    return choose_type(parser);
}

bool sentence_read(const Vocabulary *vocabulary, Bytes line, Sentence *sentence, Error *err) {
    *sentence = sentence_of_type(STEP_CROSS, VERB_NONE);
    if (line.size > MAX_SENTENCE_BYTES)
        return error_set(err, REASON_BAD_COMMAND, "A move has at most %d bytes.",
                         MAX_SENTENCE_BYTES);
    Buffer folded = {0};
    fold_sentence(&folded, line);
    Parser parser = {.vocabulary = vocabulary, .sentence = sentence, .err = err};
    bool is_read = folded.failed ? error_out_of_memory(err) : parse(&parser, buffer_text(&folded));
    buffer_free(&folded);
    return is_read;
}
