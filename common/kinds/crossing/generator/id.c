#include "common/kinds/crossing/generator/id.h"

#include <string.h>

enum { BASE = 32, MOST_DIGITS = 44, GROUP = 5, LEAST_DIGITS = 4 };

static const char PREFIX[] = "x1-";
static const char ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* The least significant digit comes first. */
typedef struct {
    uint32_t digits[MOST_DIGITS];
} Number;

/* One description of the fields serves both ways. A field with n values is a digit of base n. */
typedef struct {
    bool is_reading;
    Number number;
    Number scale; /* in writing: what the next field's 1 is worth */
} Coder;

static void add_multiple(Number *sum, const Number *number, uint32_t factor) {
    for (uint32_t i = 0, carry = 0; i < MOST_DIGITS; i++, carry /= BASE) {
        carry += sum->digits[i] + number->digits[i] * factor;
        sum->digits[i] = carry % BASE;
    }
}

static uint32_t divide(Number *number, uint32_t divisor) {
    uint32_t rest = 0;
    for (size_t i = MOST_DIGITS; i-- > 0; rest %= divisor) {
        rest = rest * BASE + number->digits[i];
        number->digits[i] = rest / divisor;
    }
    return rest;
}

static size_t length_of(const Number *number) {
    size_t length = MOST_DIGITS;
    while (length > 0 && number->digits[length - 1] == 0) length--;
    return length;
}

static void field(Coder *coder, uint32_t *value, uint32_t least, uint32_t most) {
    if (coder->is_reading) {
        *value = least + divide(&coder->number, most - least + 1);
    } else {
        add_multiple(&coder->number, &coder->scale, *value - least);
        add_multiple(&coder->scale, &coder->scale, most - least);
    }
}

static void code_troupe(Coder *coder, Blueprint *blueprint, TroupeKind kind) {
    Troupe *troupe = &blueprint->troupes[kind];
    uint32_t is_present = troupe->layout > 0;
    field(coder, &is_present, 0, 1);
    if (!is_present) return;
    field(coder, &troupe->theme, 0, THEMES - 1);
    field(coder, &troupe->layout, 1, troupe_layouts(kind));
    RoleSet characters = troupe_characters(kind, troupe);
    for (uint32_t i = 0; i < TROUPE_SIZE; i++) {
        if (!role_in(characters, i)) continue;
        Casting *casting = &troupe->cast[i];
        field(coder, &casting->count, 1, troupe_most_of(kind, i));
        field(coder, &casting->rows, 0, 1);
        if (blueprint->has_weights) field(coder, &casting->weight, 1, WEIGHT_STEPS);
        if (blueprint->has_paces) field(coder, &casting->pace, 1, PACE_STEPS);
    }
}

static void code_blueprint(Coder *coder, Blueprint *blueprint) {
    field(coder, &blueprint->seats, 2, MOST_BUILT_SEATS);
    field(coder, &blueprint->min_crew, 1, 2);
    field(coder, &blueprint->river, 0, RIVER_KINDS - 1);
    field(coder, &blueprint->has_weights, 0, 1);
    field(coder, &blueprint->has_paces, 0, 1);
    if (blueprint->has_weights) field(coder, &blueprint->burden, 1, MOST_BURDEN);
    for (TroupeKind kind = 0; kind < TROUPE_KINDS; kind++) code_troupe(coder, blueprint, kind);
}

/* A remainder modulo x^5 + x^2 + 1, which shows any one wrong character and any two neighbours
 * that have changed places. */
static uint32_t check_of(const uint32_t *digits, size_t count) {
    uint32_t check = 1;
    for (size_t i = 0; i < count; i++) {
        check = (check ^ digits[i]) << 1;
        if (check >= BASE) check ^= 0x25;
    }
    return check;
}

PuzzleId puzzle_id_of(const Blueprint *blueprint) {
    Coder coder = {.scale = {{1}}};
    Blueprint copy = *blueprint;
    code_blueprint(&coder, &copy);
    /* A leading 1 marks the end, so an id that is cut short or runs on does not add up. */
    add_multiple(&coder.number, &coder.scale, 1);
    uint32_t *digits = coder.number.digits;
    size_t length = length_of(&coder.number), used = strlen(PREFIX);
    digits[length] = check_of(digits, length);

    PuzzleId id = {{0}};
    memcpy(id.text, PREFIX, used);
    for (size_t i = 0; i <= length; i++) {
        if (i > 0 && i % GROUP == 0 && i < length) id.text[used++] = '-';
        id.text[used++] = ALPHABET[digits[i]];
    }
    return id;
}

bool is_like_puzzle_id(const char *text) {
    return text[0] == 'x' && text[1] >= '1' && text[1] <= '9' && text[2] == '-';
}

/* Letters that are left out for looking like digits are taken as those digits. */
static const char *find_digit(char typed) {
    return strchr(ALPHABET, typed == 'o' ? '0' : typed == 'i' || typed == 'l' ? '1' : typed);
}

static const char *read_blueprint(const char *text, Blueprint *blueprint) {
    if (strncmp(text, PREFIX, strlen(PREFIX)) != 0) return "needs a newer Ferry, or is mistyped";
    Coder coder = {.is_reading = true};
    uint32_t *digits = coder.number.digits;
    size_t length = 0;
    for (const char *at = text + strlen(PREFIX); *at; at++) {
        if (*at == '-' || *at == ' ') continue;
        if (!find_digit(*at)) return "has a character other than 0 to 9 and a to z, or a u";
        if (length == MOST_DIGITS) return "is too long";
        digits[length++] = (uint32_t)(find_digit(*at) - ALPHABET);
    }
    if (length < LEAST_DIGITS) return "is too short";
    if (digits[length - 1] != check_of(digits, length - 1))
        return "has a character that is wrong, missing or out of place";
    digits[--length] = 0;
    bool is_padded = length_of(&coder.number) < length;
    *blueprint = (Blueprint){0};
    code_blueprint(&coder, blueprint);
    if (is_padded || length_of(&coder.number) != 1 || digits[0] != 1)
        return "has too many characters, or too few";
    return blueprint_flaw(blueprint);
}

bool puzzle_id_read(const char *text, Blueprint *blueprint, Refusal *why) {
    const char *flaw = read_blueprint(text, blueprint);
    return !flaw || refuse(why, REASON_UNKNOWN_SCENE, "The puzzle id \"%s\" %s.", text, flaw);
}

Scene *scene_of_blueprint(const Blueprint *blueprint, Refusal *why) {
    Buffer file = {0};
    Faults faults = {0};
    blueprint_write(blueprint, puzzle_id_of(blueprint).text, &file);
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &faults);
    if (!scene) refuse_for_memory(why);
    buffer_free(&faults.lines);
    buffer_free(&file);
    return scene;
}
