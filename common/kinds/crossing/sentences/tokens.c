#include "common/kinds/crossing/sentences/tokens.h"

#include "common/text/unicode.h"

#include <string.h>

/* ---- The words. Each list has its phrases between bars. ---- */

static const char RIGHT_ARROWS[] = "->|-->|--->|=>|==>|→|⟶|⇒";

static const struct {
    TokenType type;
    uint32_t value;
    const char *phrases;
} keywords[] = {
    {TOKEN_VERB, VERB_CROSS, "cross|crosses|crossed"},
    {TOKEN_VERB, VERB_SEND, "send|sends|sent"},
    {TOKEN_VERB, VERB_TAKE,
     "take|takes|took|bring|brings|brought|carry|carries|carried|ferry|ferries|ferried|move|moves|"
     "moved|transport|transports|transported|escort|escorts|escorted"},
    {TOKEN_VERB, VERB_SAIL, "sail|sails|sailed"},
    {TOKEN_VERB, VERB_GO, "go|goes|went"},
    {TOKEN_VERB, VERB_ROW,
     "row|rows|rowed|paddle|paddles|walk|walks|walked|travel|travels|come|comes|came|head|heads"},
    {TOKEN_VERB, VERB_RETURN, "return|returns|returned"},
    {TOKEN_VERB, VERB_BOARD, "board|boards|load|loads|embark|embarks|get in|gets in"},
    {TOKEN_VERB, VERB_LAND, "land|lands|unload|unloads|disembark|disembarks|get out|gets out"},
    {TOKEN_VERB, VERB_PUT, "put|puts"},
    {TOKEN_PREPOSITION, PREPOSITION_TO, "to|toward|towards"},
    {TOKEN_PREPOSITION, PREPOSITION_FROM, "from"},
    {TOKEN_PREPOSITION, PREPOSITION_AT, "at|on|onto"},
    {TOKEN_ARROW, ARROW_RIGHT, RIGHT_ARROWS},
    {TOKEN_ARROW, ARROW_LEFT, "<-|<--|<---|<=|<==|←|⟵|⇐"},
    {TOKEN_ACROSS, 0, "across|over"},
    {TOKEN_BACK, 0, "back"},
    {TOKEN_ABOARD, 0,
     "aboard|on board|in the boat|into the boat|to the boat|on the boat|onto the boat|"
     "on the bridge|onto the bridge"},
    {TOKEN_ASHORE, 0, "ashore|out of the boat|off the boat|from the boat|off the bridge"},
    {TOKEN_ARTICLE, 0, "a|an|the|another|his|her|their"},
    {TOKEN_ALL, 0, "all|remaining"},
    {TOKEN_BOTH, 0, "both"},
    {TOKEN_EVERYONE, 0, "everyone|everybody"},
    {TOKEN_ALONE, 0,
     "alone|empty handed|nobody|no one|nothing|by himself|by herself|by itself|by yourself|"
     "by myself|on his own|on her own|on your own"},
    {TOKEN_HE_OR_SHE, 0, "he|she"},
    {TOKEN_CARRIER, 0, "boat|raft|torch|flashlight|lantern"},
    {TOKEN_AND, 0, "and|&|+|plus|和"},
    {TOKEN_WITH, 0, "with|taking|bringing|carrying|accompanied by"},
    {TOKEN_OF, 0, "of"},
    {TOKEN_COMMA, 0, ",|、|;"},
    {TOKEN_COLON, 0, ":"},
    {TOKEN_FULL_STOP, 0, ".|。|!"},
    {TOKEN_THEN, 0, "then|next|first|finally|lastly"},
    {TOKEN_FILLER, 0,
     "now|last|again|please|together|along|only|just|also|other|"
     "more|safely|directly|straight|i|we|you|will|let's|let’s|river|bridge|water|bank|by boat|"
     "with him|with her|with them|with you|with me|total|elapsed"},
    {TOKEN_UNREADABLE, 0,
     "it|him|them|they|this|that|these|those|others|rest|some|any|someone|something|either|each|or|"
     "not|never|but|except|without|if|is|are|leave|leaves|leaving|stay|stays|here|there|up|down|"
     "in|off|out|away|home|forward|done|step|steps|crossing|crossings|trip|trips|turn|turns|"
     "solution|answer|puzzle|care|note"},
};

enum { START_BANK = NO_LANDING + 1 };

static const struct {
    uint32_t place;
    bool needs_noun;
    const char *phrases;
} places[] = {
    {LANDING_NEAR, false, "near|nearer"},
    {LANDING_ISLAND, false, "island|isle"},
    {LANDING_FAR, false, "far|farther|further"},
    {OTHER_BANK, true, "other"},
    {OTHER_BANK, false, "opposite"},
    {START_BANK, false, "start"},
    {START_BANK, true, "starting|original|initial|first"},
    {UNKNOWN_BANK, false, "left|right"},
    {UNKNOWN_BANK, true, "east|west|north|south"},
};

static const char PLACE_NOUNS[] = "bank|side|shore|end|riverbank|river bank|landing";
static const char COST_WORDS[] = "costing|cost|costs|at a cost of|total|total cost|time|total time";
static const char TIME_WORDS[] = "in|for|takes|taking";
static const char TIME_UNITS[] = "minute|minutes|min|mins";
/* No sentence can do without these, so a role that has such a name must be put in quotes. */
static const char GRAMMAR_WORDS[] = "to|the|and|,|.";
static const char STEP_WORDS[] = "step|move|trip|crossing|turn|第";

/* Emphasis, quotes, brackets and dashes, which change nothing. */
static const char MARKS[] = " |*|_|`|\"|'|(|)|[|]|=|“|”|‘|’|「|」|『|』|【|】|《|》|–|—";
static const char BULLETS[] = "-|+|>|•|·|●|▪|◦|x]";
static const char NUMBER_ENDINGS[] = ".|)|]|】|:|、|。|步|- |–|—";

static const char *const number_words[] = {
    "zero|no",  "one|single", "two|pair of", "three",     "four",     "five",     "six",
    "seven",    "eight",      "nine",        "ten",       "eleven",   "twelve",   "thirteen",
    "fourteen", "fifteen",    "sixteen",     "seventeen", "eighteen", "nineteen", "twenty"};

/* Any larger number is read as this, which is more figures than any puzzle has. */
enum { MAX_NUMBER = 1000000 };

/* ---- Folding ---- */

enum { CIRCLED_ONE = 0x2460, LAST_LIST_NUMBER = 0x249B };

void fold_sentence(Buffer *out, Bytes text) {
    Buffer clean = {0};
    text_clean_line(&clean, text);
    Bytes rest = buffer_bytes(&clean), after_first = rest;
    /* Folding would turn a list's circled number into plain digits, and so into a count. Which
     * number it is does not matter. */
    int32_t first = rest.size > 0 ? utf8_next(&after_first) : 0;
    if (first >= CIRCLED_ONE && first <= LAST_LIST_NUMBER) {
        buffer_append_text(out, "1) ");
        rest = after_first;
    }
    /* text_fold leaves long text as it is, so it is given a word at a time. */
    while (rest.size > 0) {
        size_t size = strcspn((const char *)rest.data, " ");
        text_fold(out, (Bytes){rest.data, size});
        if (size < rest.size) buffer_append_byte(out, rest.data[size++]);
        rest = bytes_after(rest, size);
    }
    out->failed |= clean.failed;
    buffer_free(&clean);
}

bool vocabulary_init(Vocabulary *vocabulary, const CrossingSpec *puzzle) {
    *vocabulary = (Vocabulary){.puzzle = puzzle};
    for (uint32_t i = 0; i < puzzle->role_count; i++) {
        const Role *role = &puzzle->roles[i];
        const char *forms[FORM_COUNT] = {role->name, role->looks.label, role->looks.plural};
        for (size_t form = 0; form < FORM_COUNT; form++) {
            text_fold(&vocabulary->forms[i][form], bytes_of_text(forms[form]));
            if (vocabulary->forms[i][form].failed) return false;
        }
    }
    return true;
}

void vocabulary_free(Vocabulary *vocabulary) {
    for (size_t role = 0; role < MAX_ROLES; role++)
        for (size_t form = 0; form < FORM_COUNT; form++)
            buffer_free(&vocabulary->forms[role][form]);
}

/* ---- Matching. Each function returns the end of its match, or NULL. ---- */

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The lead bytes are those of the alphabets that put spaces between words, from Latin to Arabic. */
static bool begins_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || is_digit(byte) ||
           ((uint8_t)byte >= 0xC4 && (uint8_t)byte <= 0xDF) || (uint8_t)byte == 0xC3;
}

static bool is_times_sign(const char *text) {
    return strncmp(text, "×", strlen("×")) == 0;
}

static bool continues_word(const char *text) {
    if (*text && strchr("-_'", *text)) text++;
    return begins_letter(*text) && !is_times_sign(text);
}

static bool ends_in_letter(const char *start, const char *end) {
    do end--;
    while (end > start && ((uint8_t)*end & 0xC0) == 0x80);
    return begins_letter(*end) && !is_times_sign(end);
}

static bool is_gap(char byte) {
    return byte == ' ' || byte == '-' || byte == '_';
}

/* Matches whole words. Between them, a space, a hyphen and an underscore are all the same. */
static const char *match_phrase(const char *text, const char *phrase, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bool is_inside = i > 0 && i + 1 < size;
        if (text[i] != phrase[i] && !(is_inside && is_gap(text[i]) && is_gap(phrase[i])))
            return NULL;
    }
    const char *end = text + size;
    return size == 0 || (ends_in_letter(text, end) && continues_word(end)) ? NULL : end;
}

static const char *match_longest(const char *text, const char *phrases) {
    const char *longest = NULL;
    for (size_t size; *phrases; phrases += size + (phrases[size] != 0)) {
        size = strcspn(phrases, "|");
        const char *end = match_phrase(text, phrases, size);
        if (end && (!longest || end > longest)) longest = end;
    }
    return longest;
}

/* These two return the text itself if there is nothing to skip. */
static const char *skip_one(const char *text, const char *phrases) {
    const char *end = match_longest(text + strspn(text, " "), phrases);
    return end ? end : text;
}

static const char *skip_marks(const char *text) {
    for (const char *end; (end = match_longest(text, MARKS));) text = end;
    return text;
}

static const char *match_number(const char *text, uint32_t *number) {
    const char *end = text;
    for (*number = 0; is_digit(*end); end++)
        *number = *number < MAX_NUMBER / 10 ? *number * 10 + (uint32_t)(*end - '0') : MAX_NUMBER;
    if (end > text) return end;
    for (; *number < COUNT_OF(number_words); ++*number)
        if ((end = match_longest(text, number_words[*number]))) return end;
    return NULL;
}

/* Matches "costing 2", "in 2 minutes" or "2 min". */
static const char *match_cost(const char *text) {
    const char *named = match_longest(text, COST_WORDS);
    uint32_t number;
    const char *digits = named ? skip_one(named, ":") : skip_one(text, TIME_WORDS);
    const char *end = match_number(digits == text ? text : skip_marks(digits), &number);
    if (!end) return NULL;
    const char *unit_end = skip_one(end, TIME_UNITS);
    return named || unit_end > end ? unit_end : NULL;
}

static Token token_of(TokenType type, uint32_t value, const char *start, const char *end) {
    return (Token){.type = type, .value = value, .start = start, .end = end};
}

static Token read_place(const CrossingSpec *puzzle, const char *text) {
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        for (const char *phrase = places[i].phrases; *phrase; phrase += *phrase == '|') {
            size_t size = strcspn(phrase, "|");
            const char *end = strncmp(text, phrase, size) == 0 ? text + size : NULL;
            phrase += size;
            if (!end) continue;
            const char *noun_end = match_longest(end + is_gap(*end), PLACE_NOUNS);
            if (!noun_end && (places[i].needs_noun || continues_word(end))) continue;
            uint32_t place = places[i].place == START_BANK ? puzzle->boat_start : places[i].place;
            return token_of(TOKEN_PLACE, place, text, noun_end ? noun_end : end);
        }
    }
    return (Token){0};
}

/* Matches a remark that ends the line: a comment, or "(near bank: the wolf)". */
static const char *match_remark(const CrossingSpec *puzzle, const char *text) {
    const char *end = text + strlen(text);
    if (*text == '#' || strncmp(text, "//", 2) == 0) return end;
    const char *place_end = *text == '(' ? read_place(puzzle, text + 1).end : NULL;
    return place_end && *place_end == ':' ? strchr(text, ')') : NULL;
}

static const char *match_times(const char *text, uint32_t *number) {
    size_t size = *text == 'x' ? 1 : is_times_sign(text) ? strlen("×") : 0;
    const char *digits = text + size + (text[size] == ' ');
    return size > 0 && is_digit(*digits) ? match_number(digits, number) : NULL;
}

static void add_form(Token *token, uint32_t role, size_t form) {
    token->roles |= role_bit(role);
    *(form == FORM_PLURAL ? &token->is_plural : &token->is_singular) = true;
}

/* Where several roles fit as many words, one that has exactly that name wins, so that every role
 * can be named. Failing that, an exact spelling beats one that differs in its hyphens. */
static Token read_role(const Vocabulary *vocabulary, const char *text) {
    Token best = {0};
    size_t best_rank = 0;
    for (uint32_t role = 0; role < vocabulary->puzzle->role_count; role++) {
        Bytes name = buffer_bytes(&vocabulary->forms[role][FORM_NAME]);
        for (size_t form = 0; form < FORM_COUNT; form++) {
            const Buffer *phrase = &vocabulary->forms[role][form];
            const char *end = match_phrase(text, buffer_text(phrase), phrase->size);
            if (!end) continue;
            Bytes words = {(const uint8_t *)text, phrase->size};
            size_t rank = 3 * phrase->size + bytes_equal(words, buffer_bytes(phrase)) +
                          bytes_equal(words, name);
            if (rank < best_rank) continue;
            if (rank > best_rank) best = (Token){TOKEN_ROLE, .start = text, .end = end};
            best_rank = rank;
            add_form(&best, role, form);
        }
    }
    return best;
}

static bool has_words(const char *phrase, const char *words, size_t size) {
    for (const char *at = phrase; *at; at++)
        if ((at == phrase || is_gap(at[-1])) && strncmp(at, words, size) == 0 &&
            (!at[size] || is_gap(at[size])))
            return true;
    return false;
}

Token token_for_part(const Vocabulary *vocabulary, const char *start, const char *end) {
    Token token = token_of(TOKEN_ROLE, 0, start, end);
    for (uint32_t role = 0; role < vocabulary->puzzle->role_count; role++)
        for (size_t form = 0; form < FORM_COUNT; form++)
            if (has_words(buffer_text(&vocabulary->forms[role][form]), start,
                          (size_t)(end - start)))
                add_form(&token, role, form);
    return token;
}

/* ---- Choosing a token ---- */

static void keep_better(Token *best, Token token, TokenType preferred) {
    if (token.end && (!best->end || token.end > best->end ||
                      (token.end == best->end && token.type == preferred)))
        *best = token;
}

/* In a script without spaces, each character is a word. Any symbol is unreadable. */
static Token read_unknown(const char *text) {
    enum { FIRST_INDIC = 0x900, FIRST_SYMBOL = 0x2000, FIRST_KANA = 0x3040, FIRST_EMOJI = 0x1F000 };
    Bytes rest = bytes_of_text(text);
    const char *end_of_text = text + rest.size;
    int32_t first = utf8_next(&rest);
    bool is_spaced = continues_word(text) && begins_letter(*text);
    bool is_word = is_spaced || (first >= FIRST_KANA && first < FIRST_EMOJI) ||
                   (first >= FIRST_INDIC && first < FIRST_SYMBOL);
    while (is_spaced && continues_word(end_of_text - rest.size)) utf8_next(&rest);
    return token_of(is_word ? TOKEN_UNKNOWN_WORD : TOKEN_UNREADABLE, 0, text,
                    end_of_text - rest.size);
}

/* In quotes, a role's name is never any other word. A backslash escapes the byte after it. */
static Token read_quoted_role(const Vocabulary *vocabulary, const char *text) {
    if (*text != '"') return (Token){0};
    char name[4 * MAX_LABEL] = "";
    const char *at = text + 1;
    for (size_t size = 0; *at && *at != '"' && size + 1 < sizeof name; size++) {
        at += *at == '\\' && at[1];
        name[size] = *at++;
    }
    Token role = read_role(vocabulary, name);
    if (*at != '"' || !role.end || *role.end) return (Token){0};
    role.start = text;
    role.end = at + 1;
    return role;
}

static Token read_any(const Vocabulary *vocabulary, const char *text, TokenType preferred) {
    const CrossingSpec *puzzle = vocabulary->puzzle;
    Token best = read_quoted_role(vocabulary, text);
    if (best.end) return best;
    best = read_role(vocabulary, text);
    if (best.end == match_longest(text, GRAMMAR_WORDS)) best = (Token){0};
    bool is_role = best.end != NULL;
    keep_better(&best, read_place(puzzle, text), preferred);
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        const char *end = match_longest(text, keywords[i].phrases);
        keep_better(&best, token_of(keywords[i].type, keywords[i].value, text, end), preferred);
    }
    uint32_t number = 0;
    const char *end = match_number(text, &number);
    keep_better(&best, token_of(TOKEN_NUMBER, number, text, end), preferred);
    end = match_times(text, &number);
    keep_better(&best, token_of(TOKEN_TIMES, number, text, end), preferred);
    /* A role may be called "#1" or "min", and is then no part of a remark. */
    if (is_role) return best;
    const char *count_end = match_number(text, &number);
    if (!count_end || !read_role(vocabulary, count_end + (*count_end == ' ')).end)
        keep_better(&best, token_of(TOKEN_FILLER, 0, text, match_cost(text)), preferred);
    keep_better(&best, token_of(TOKEN_FILLER, 0, text, match_remark(puzzle, text)), preferred);
    return best;
}

Token token_read(const Vocabulary *vocabulary, const char *text, TokenType preferred) {
    while (*(text += strspn(text, " "))) {
        Token token = read_any(vocabulary, text, preferred);
        if (token.end) return token;
        const char *end = match_longest(text, MARKS);
        if (*text == '-' && !is_digit(text[1])) end = text + 1;
        if (!end) return read_unknown(text);
        text = end;
    }
    return token_of(TOKEN_END, 0, text, text);
}

/* ---- Lists ---- */

static const char *skip_bullets(const Vocabulary *vocabulary, const char *text) {
    /* A role's name or an arrow may begin with the same sign as a bullet. */
    while (!read_role(vocabulary, text).end && !read_quoted_role(vocabulary, text).end &&
           !match_longest(text, RIGHT_ARROWS)) {
        const char *end = match_longest(text, MARKS);
        if (!end) end = match_longest(text, BULLETS);
        if (!end) break;
        text = end;
    }
    return text;
}

/* Whether a number that begins a line, with no mark after it, may count the words that follow. It
 * does in "2 devils cross", but not in "2 take the goat" or "2 the farmer returns". */
static bool is_count(const Vocabulary *vocabulary, uint32_t number, const char *words) {
    Token next = token_read(vocabulary, words, TOKEN_ROLE);
    if (next.type == TOKEN_FILLER || next.type == TOKEN_THEN)
        next = token_read(vocabulary, next.end, TOKEN_ROLE);
    if (next.type == TOKEN_VERB || next.type == TOKEN_ARTICLE) return false;
    if (next.type != TOKEN_ROLE || next.is_plural || number < 2) return true;
    Token verb = token_read(vocabulary, next.end, TOKEN_VERB);
    bool is_singular_verb = verb.type == TOKEN_VERB && verb.end[-1] == 's' && verb.end[-2] != 's';
    return vocabulary->puzzle->roles[__builtin_ctzll(next.roles)].count > 1 && !is_singular_verb;
}

const char *skip_list_marker(const Vocabulary *vocabulary, const char *text) {
    text = skip_bullets(vocabulary, text);
    const char *digits = skip_one(skip_one(text, STEP_WORDS), "#");
    digits += strspn(digits, " ");
    uint32_t number;
    const char *end = match_number(digits, &number);
    if (!end) return text;
    end += strspn(end, "*_");
    /* "1.5" is not the first step. */
    if (*end == '.' && is_digit(end[1])) return text;
    const char *after = skip_one(end, NUMBER_ENDINGS);
    if (after > end) return skip_one(after, NUMBER_ENDINGS);
    after = skip_one(end, ",");
    if (digits > text && token_read(vocabulary, after, TOKEN_ROLE).type == TOKEN_END) return after;
    bool is_marker = (is_digit(*digits) || digits > text) && !read_role(vocabulary, digits).end &&
                     !read_role(vocabulary, text).end && !is_count(vocabulary, number, after);
    return is_marker ? after : text;
}
