#include "common/text/confusables.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

typedef struct {
    uint16_t letter, prototype;
} Confusable;

/* The letters below U+0530 that Unicode 15's confusables data (UTS #39) makes equal to an ASCII
 * letter, or to a letter of another of the three scripts. They are sorted by `letter`. */
static const Confusable confusables[] = {
    {0x0131, 'i'},    {0x0184, 'b'},    {0x018D, 'g'},    {0x0196, 'I'},    {0x01A6, 'R'},
    {0x01BD, 's'},    {0x01C0, 'I'},    {0x0251, 'a'},    {0x0261, 'g'},    {0x0263, 'y'},
    {0x0269, 'i'},    {0x026A, 'i'},    {0x026F, 'w'},    {0x028B, 'u'},    {0x028F, 'y'},
    {0x037B, 0x0254}, {0x037F, 'J'},    {0x0391, 'A'},    {0x0392, 'B'},    {0x0395, 'E'},
    {0x0396, 'Z'},    {0x0397, 'H'},    {0x0398, 0x019F}, {0x0399, 'I'},    {0x039A, 'K'},
    {0x039B, 0x0245}, {0x039C, 'M'},    {0x039D, 'N'},    {0x039F, 'O'},    {0x03A1, 'P'},
    {0x03A3, 0x01A9}, {0x03A4, 'T'},    {0x03A5, 'Y'},    {0x03A7, 'X'},    {0x03B1, 'a'},
    {0x03B2, 0x00DF}, {0x03B3, 'y'},    {0x03B5, 0x025B}, {0x03B7, 0x019E}, {0x03B8, 0x019F},
    {0x03B9, 'i'},    {0x03BA, 0x0138}, {0x03BD, 'v'},    {0x03BF, 'o'},    {0x03C1, 'p'},
    {0x03C3, 'o'},    {0x03C5, 'u'},    {0x03C6, 0x0278}, {0x03D2, 'Y'},    {0x03DC, 'F'},
    {0x03F1, 'p'},    {0x03F2, 'c'},    {0x03F3, 'j'},    {0x03F7, 0x00DE}, {0x03F8, 0x00FE},
    {0x03F9, 'C'},    {0x03FA, 'M'},    {0x03FD, 0x0186}, {0x0405, 'S'},    {0x0406, 'I'},
    {0x0408, 'J'},    {0x0410, 'A'},    {0x0411, 0x0182}, {0x0412, 'B'},    {0x0413, 0x0393},
    {0x0415, 'E'},    {0x0418, 0x0376}, {0x041A, 'K'},    {0x041B, 0x0245}, {0x041C, 'M'},
    {0x041D, 'H'},    {0x041E, 'O'},    {0x041F, 0x03A0}, {0x0420, 'P'},    {0x0421, 'C'},
    {0x0422, 'T'},    {0x0423, 'Y'},    {0x0424, 0x03A6}, {0x0425, 'X'},    {0x042C, 'b'},
    {0x0430, 'a'},    {0x0432, 0x0299}, {0x0433, 'r'},    {0x0435, 'e'},    {0x0437, 0x025C},
    {0x0438, 0x0377}, {0x043A, 0x0138}, {0x043C, 0x028D}, {0x043D, 0x029C}, {0x043E, 'o'},
    {0x043F, 0x03C0}, {0x0440, 'p'},    {0x0441, 'c'},    {0x0442, 0x03C4}, {0x0443, 'y'},
    {0x0444, 0x0278}, {0x0445, 'x'},    {0x044C, 0x0185}, {0x0454, 0x025B}, {0x0455, 's'},
    {0x0456, 'i'},    {0x0458, 'j'},    {0x045B, 0x0127}, {0x0461, 'w'},    {0x0462, 0x0180},
    {0x0463, 0x0180}, {0x0470, 0x03A8}, {0x0471, 0x03C8}, {0x0472, 0x019F}, {0x0473, 0x0275},
    {0x0474, 'V'},    {0x0475, 'v'},    {0x048C, 0x0180}, {0x048D, 0x0180}, {0x0493, 0x024D},
    {0x04AE, 'Y'},    {0x04AF, 'y'},    {0x04B0, 0x024E}, {0x04B1, 0x024F}, {0x04BB, 'h'},
    {0x04BD, 'e'},    {0x04C0, 'I'},    {0x04CF, 'i'},    {0x04D4, 0x00C6}, {0x04D5, 0x00E6},
    {0x04D8, 0x018F}, {0x04D9, 0x01DD}, {0x04E1, 0x021D}, {0x04E8, 0x019F}, {0x04E9, 0x0275},
    {0x0501, 'd'},    {0x050A, 0x01F6}, {0x050C, 'G'},    {0x050D, 0x0262}, {0x0510, 0x0190},
    {0x0511, 0x025B}, {0x051B, 'q'},    {0x051C, 'W'},    {0x051D, 'w'},
};

static int compare_letters(const void *character, const void *entry) {
    return *(const int32_t *)character - ((const Confusable *)entry)->letter;
}

static void append_prototypes(Buffer *out, Bytes text) {
    while (text.size > 0) {
        int32_t character = character_printable(utf8_next(&text));
        const Confusable *found = bsearch(&character, confusables, COUNT_OF(confusables),
                                          sizeof *confusables, compare_letters);
        utf8_append(out, found ? found->prototype : character);
    }
}

/* Decomposing separates letters from their accents, but it also turns some look-alikes into letters
 * that look different. So letters are replaced both before it and after it. */
void confusables_skeleton(Buffer *out, Bytes text) {
    Buffer replaced = {0};
    append_prototypes(&replaced, text);
    utf8proc_uint8_t *decomposed = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)buffer_text(&replaced), (utf8proc_ssize_t)replaced.size,
                     &decomposed, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
    if (size > 0) append_prototypes(out, (Bytes){decomposed, (size_t)size});
    out->failed |= replaced.failed || size < 0;
    free(decomposed);
    buffer_free(&replaced);
}
