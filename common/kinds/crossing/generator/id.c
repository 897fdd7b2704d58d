#include "common/kinds/crossing/generator/id.h"

#include <string.h>

enum { BASE = 32, MAX_DIGITS = 44, GROUP = 5, MIN_DIGITS = 4 };

static const char PREFIX[] = "x1-";
static const char ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* The least significant digit comes first. */
typedef struct {
    uint32_t digits[MAX_DIGITS];
} BigNumber;

/* The same code reads and writes the fields. A field with n values is a digit in base n. */
typedef struct {
    bool is_reading;
    BigNumber number;
    BigNumber scale; /* when writing, the place value of the next field */
} IdCodec;

static void add_multiple(BigNumber *sum, const BigNumber *number, uint32_t factor) {
    for (uint32_t i = 0, carry = 0; i < MAX_DIGITS; i++, carry /= BASE) {
        carry += sum->digits[i] + number->digits[i] * factor;
        sum->digits[i] = carry % BASE;
    }
}

static uint32_t divide(BigNumber *number, uint32_t divisor) {
    uint32_t rest = 0;
    for (size_t i = MAX_DIGITS; i-- > 0; rest %= divisor) {
        rest = rest * BASE + number->digits[i];
        number->digits[i] = rest / divisor;
    }
    return rest;
}

static size_t length_of(const BigNumber *number) {
    size_t length = MAX_DIGITS;
    while (length > 0 && number->digits[length - 1] == 0) length--;
    return length;
}

static void code_field(IdCodec *codec, uint32_t *value, uint32_t min, uint32_t max) {
    if (codec->is_reading) {
        *value = min + divide(&codec->number, max - min + 1);
    } else {
        add_multiple(&codec->number, &codec->scale, *value - min);
        add_multiple(&codec->scale, &codec->scale, max - min);
    }
}

static void code_group(IdCodec *codec, Blueprint *blueprint, CastGroupKind kind) {
    CastGroup *group = &blueprint->groups[kind];
    uint32_t is_present = group->layout > 0;
    code_field(codec, &is_present, 0, 1);
    if (!is_present) return;
    code_field(codec, &group->theme, 0, THEMES - 1);
    code_field(codec, &group->layout, 1, cast_group_layouts(kind));
    RoleSet characters = cast_group_characters(kind, group);
    for (uint32_t i = 0; i < MAX_CHARACTERS; i++) {
        if (!role_in(characters, i)) continue;
        RoleDef *def = &group->cast[i];
        code_field(codec, &def->count, 1, cast_group_max_count(kind, i));
        code_field(codec, &def->rows, 0, 1);
        if (blueprint->has_weights) code_field(codec, &def->weight, 1, WEIGHT_STEPS);
        if (blueprint->has_paces) code_field(codec, &def->pace, 1, PACE_STEPS);
    }
}

static void code_blueprint(IdCodec *codec, Blueprint *blueprint) {
    code_field(codec, &blueprint->seats, 2, MAX_BUILT_SEATS);
    code_field(codec, &blueprint->min_crew, 1, 2);
    code_field(codec, &blueprint->river, 0, RIVER_KINDS - 1);
    code_field(codec, &blueprint->has_weights, 0, 1);
    code_field(codec, &blueprint->has_paces, 0, 1);
    if (blueprint->has_weights) code_field(codec, &blueprint->capacity, 1, MAX_CAPACITY_STEPS);
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++)
        code_group(codec, blueprint, kind);
}

/* A CRC with the polynomial x^5 + x^2 + 1. It detects any one wrong character, and any swap of two
 * adjacent characters. */
static uint32_t checksum(const uint32_t *digits, size_t count) {
    uint32_t check = 1;
    for (size_t i = 0; i < count; i++) {
        check = (check ^ digits[i]) << 1;
        if (check >= BASE) check ^= 0x25;
    }
    return check;
}

PuzzleId puzzle_id_of(const Blueprint *blueprint) {
    IdCodec codec = {.scale = {{1}}};
    Blueprint copy = *blueprint;
    code_blueprint(&codec, &copy);
    /* A leading 1 marks the end, so an id that is too short or too long is detected. */
    add_multiple(&codec.number, &codec.scale, 1);
    uint32_t *digits = codec.number.digits;
    size_t length = length_of(&codec.number), used = strlen(PREFIX);
    digits[length] = checksum(digits, length);

    PuzzleId id = {{0}};
    memcpy(id.text, PREFIX, used);
    for (size_t i = 0; i <= length; i++) {
        if (i > 0 && i % GROUP == 0 && i < length) id.text[used++] = '-';
        id.text[used++] = ALPHABET[digits[i]];
    }
    return id;
}

bool looks_like_puzzle_id(const char *text) {
    return text[0] == 'x' && text[1] >= '1' && text[1] <= '9' && text[2] == '-';
}

/* The alphabet omits letters that look like digits. They are read as those digits. */
static const char *find_digit(char typed) {
    return strchr(ALPHABET, typed == 'o' ? '0' : typed == 'i' || typed == 'l' ? '1' : typed);
}

static const char *read_blueprint(const char *text, Blueprint *blueprint) {
    if (strncmp(text, PREFIX, strlen(PREFIX)) != 0) return "needs a newer Ferry, or is mistyped";
    IdCodec codec = {.is_reading = true};
    uint32_t *digits = codec.number.digits;
    size_t length = 0;
    for (const char *at = text + strlen(PREFIX); *at; at++) {
        if (*at == '-' || *at == ' ') continue;
        if (!find_digit(*at)) return "has a character other than 0 to 9 and a to z, or a u";
        if (length == MAX_DIGITS) return "is too long";
        digits[length++] = (uint32_t)(find_digit(*at) - ALPHABET);
    }
    if (length < MIN_DIGITS) return "is too short";
    if (digits[length - 1] != checksum(digits, length - 1))
        return "has a character that is wrong, missing or out of place";
    digits[--length] = 0;
    bool is_padded = length_of(&codec.number) < length;
    *blueprint = (Blueprint){0};
    code_blueprint(&codec, blueprint);
    if (is_padded || length_of(&codec.number) != 1 || digits[0] != 1)
        return "has too many characters, or too few";
    return blueprint_error(blueprint);
}

bool puzzle_id_read(const char *text, Blueprint *blueprint, Error *err) {
    const char *error = read_blueprint(text, blueprint);
    return !error || error_set(err, REASON_UNKNOWN_SCENE, "The puzzle id \"%s\" %s.", text, error);
}

Scene *scene_of_blueprint(const Blueprint *blueprint, Error *err) {
    Buffer file = {0};
    ErrorList errors = {0};
    blueprint_write(blueprint, puzzle_id_of(blueprint).text, &file);
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors);
    if (!scene) error_out_of_memory(err);
    buffer_free(&errors.lines);
    buffer_free(&file);
    return scene;
}
