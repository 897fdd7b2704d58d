#include "client/window/input/bindings.h"

#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <utf8proc.h>

enum {
    IN_MENU = 1 << 0,
    IN_RIVER = 1 << 1,
    IN_ISLAND = 1 << 2,
    IN_WON_CROSSING = 1 << 3,
    IN_ARENA = 1 << 4,
    IN_WALK = 1 << 5,
    IN_RANGE = 1 << 6,
    IN_ORRERY = 1 << 7,
    IN_WORKSHOP = 1 << 8,
    IN_CROSSING = IN_RIVER | IN_ISLAND | IN_WON_CROSSING,
    IN_MOTION = IN_ARENA | IN_WALK | IN_RANGE | IN_ORRERY | IN_WORKSHOP,
    IN_GAME = IN_CROSSING | IN_MOTION,
};

static const struct {
    const char *name, *label;
    Place usual[DEVICE_COUNT];
    int used_in;
} binds[BIND_COUNT] = {
#define BIND(constant, name, key, button, places, label)                                           \
    [BIND_##constant] = {#name, label, {SDL_SCANCODE_##key, PAD_##button}, places},
#include "client/window/input/binds.def"
#undef BIND
};

static const char *const button_names[] = {"A", "X", "Y", "Back", "L3", "R3", "LT", "RT", "Start"};

Bindings bindings_usual(void) {
    Bindings bindings;
    for (Device device = 0; device < DEVICE_COUNT; device++)
        for (Bind bind = 0; bind < BIND_COUNT; bind++)
            bindings.places[device][bind] = binds[bind].usual[device];
    return bindings;
}

const char *bind_label(Bind bind) {
    return _(binds[bind].label);
}

const char *bind_name(Bind bind) {
    return binds[bind].name;
}

static bool can_be_bound(Bind bind, Place place) {
    /* There the digits choose a figure, or a planet. */
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0 &&
        binds[bind].used_in & (IN_CROSSING | IN_ORRERY))
        return false;
    static const Place reserved[] = {
        SDL_SCANCODE_ESCAPE, SDL_SCANCODE_RETURN,   SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_TAB,
        SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN,     SDL_SCANCODE_LEFT,     SDL_SCANCODE_RIGHT,
        SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_LCTRL,    SDL_SCANCODE_RCTRL,
        SDL_SCANCODE_LALT,   SDL_SCANCODE_RALT,     SDL_SCANCODE_LGUI,     SDL_SCANCODE_RGUI};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (place == reserved[i]) return false;
    return place > 0 && place < PAD_START;
}

/* Another bind that has the place, and is used where this one is; or BIND_NONE. */
static Bind rival_of(const Place *places, Bind bind, Place place) {
    for (Bind other = BIND_NONE + 1; other < BIND_COUNT; other++)
        if (other != bind && places[other] == place && binds[other].used_in & binds[bind].used_in)
            return other;
    return BIND_NONE;
}

bool bindings_set(Bindings *bindings, Bind bind, Place place) {
    if (!can_be_bound(bind, place)) return false;
    Place *places = bindings->places[place >= PAD_A], old = places[bind];
    places[bind] = place;
    for (Bind rival; (rival = rival_of(places, bind, place));)
        places[rival] =
            old == place || !can_be_bound(rival, old) || rival_of(places, rival, old) ? 0 : old;
    return true;
}

/* As a US keyboard has it. */
static const char *fixed_name(Place place) {
    return place >= PAD_A ? button_names[place - PAD_A] : SDL_GetScancodeName((SDL_Scancode)place);
}

PlaceName place_name(Place place) {
    PlaceName name;
    text_copy(name.text, sizeof name.text, fixed_name(place));
    if (place == SDL_SCANCODE_SPACE) text_copy(name.text, sizeof name.text, _("Space"));
    if (place == SDL_SCANCODE_LSHIFT) text_copy(name.text, sizeof name.text, _("Left Shift"));
    /* Some layouts have their digits behind Shift, but those keys still show them. */
    if (place >= PAD_A || (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0)) return name;
    SDL_Keycode character = SDL_GetKeyFromScancode((SDL_Scancode)place);
    if (character > ' ' && character != SDLK_DELETE && !(character & SDLK_SCANCODE_MASK))
        name.text[utf8proc_encode_char(utf8proc_toupper(character), (uint8_t *)name.text)] = 0;
    return name;
}

static Place place_named(const char *name, Device device) {
    for (Place place = device == DEVICE_GAMEPAD ? PAD_A : 1;
         place < (device == DEVICE_GAMEPAD ? PAD_START : PAD_A); place++)
        if (SDL_strcasecmp(name, fixed_name(place)) == 0) return place;
    return 0;
}

static Place read_place(const JsonValue *value, Device device, Bind bind) {
    char name[sizeof(PlaceName)];
    Place usual = binds[bind].usual[device], place;
    if (cJSON_IsNumber(value->node) && device == DEVICE_KEYBOARD)
        place = (Place)json_uint(value, 1, PAD_A - 1, (uint32_t)usual);
    else if (!json_text(value, name, sizeof name))
        return usual;
    else if (!name[0])
        return 0;
    else
        place = place_named(name, device);
    if (can_be_bound(bind, place)) return place;
    json_unexpected(value, device == DEVICE_GAMEPAD ? "A, X, Y, Back, L3, R3, LT or RT"
                                                    : "a key that can be bound, such as \"W\"");
    return usual;
}

void bindings_read(Bindings *bindings, Device device, const JsonValue *object) {
    const char *names[BIND_COUNT] = {0};
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) names[bind - 1] = binds[bind].name;
    if (!json_present(object) || !json_object(object, names)) return;
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        JsonValue value = json_field(object, binds[bind].name);
        bindings->places[device][bind] = read_place(&value, device, bind);
    }
    /* What the file does not name gives way to what it does. */
    Place *places = bindings->places[device];
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        JsonValue value = json_field(object, binds[bind].name);
        if (!json_present(&value) && rival_of(places, bind, places[bind])) places[bind] = 0;
    }
}

void bindings_write(const Bindings *bindings, Device device, cJSON *object) {
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        Place place = bindings->places[device][bind];
        if (place == binds[bind].usual[device]) continue;
        /* A few keys have no name, or share one. */
        if (place && place_named(fixed_name(place), device) != place)
            cJSON_AddNumberToObject(object, binds[bind].name, place);
        else
            cJSON_AddStringToObject(object, binds[bind].name, fixed_name(place));
    }
}
