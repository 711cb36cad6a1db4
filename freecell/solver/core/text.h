// Text. A reader steps over what it reads; a writer returns its end.
#pragma once

#include "cards.h"

// Step over a word if the text starts with it.
COLD bool read_word(const char **text, const char *word) {
    const char *at = *text;
    for (; *word; word++)
        if (*at++ != *word) return false;
    *text = at;
    return true;
}

// A semicolon parts the fields of a request.
INLINE bool field_ends(const char *text) { return !*text || *text == ';'; }

// Step over a whole number within the bounds, and the space after it.
COLD bool read_number(const char **text, int32_t least, int32_t most, int32_t *number) {
    int sign = read_word(text, "-") ? -1 : 1;
    const char *start = *text;
    int64_t value = 0;
    for (; '0' <= **text && **text <= '9' && value <= INT32_MAX; ++*text)
        value = 10 * value + (**text - '0');
    if (*text == start || sign * value < least || sign * value > most) return false;
    *number = sign * value;
    return field_ends(*text) || read_word(text, " ");
}

// A count of cards, as one hex digit; or -1.
COLD int read_count(char digit) {
    if ('0' <= digit && digit <= '9') return digit - '0';
    return 'a' <= digit && digit <= 'd' ? digit - 'a' + 10 : -1;
}

INLINE char count_digit(int count) { return "0123456789abcd"[count]; }

COLD char *write_text(char *end, const char *text) {
    while (*text) *end++ = *text++;
    return end;
}

// Write some text, and a number after it.
COLD char *write_number(char *end, const char *text, int32_t number) {
    end = write_text(end, text);
    if (number < 0) return write_number(end, "-", -number);
    if (number >= 10) end = write_number(end, "", number / 10);
    *end = '0' + number % 10;
    return end + 1;
}
