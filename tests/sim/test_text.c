/* What of users' text may reach a terminal. */
#include <stdlib.h>
#include <string.h>

#include "sim/util/error.h"
#include "sim/util/text.h"
#include "tests/support/harness.h"

static void check_replaced(const char *given, const char *expected)
{
    Error error;
    error_set(&error, "%s", given);
    CHECK_TEXT(error.text, expected);
    char *printed = NULL;
    size_t byte_count = 0;
    FILE *out = open_memstream(&printed, &byte_count);
    REQUIRE(out);
    text_print(out, given);
    fclose(out);
    CHECK_TEXT(printed, expected);
    free(printed);
}

static void controls_are_replaced(void)
{
    static const uint32_t ranges[][2] = {{0x1, 0x1f},      {0x7f, 0x9f},     {0x61c, 0x61c},
                                         {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (uint32_t code = ranges[i][0]; code <= ranges[i][1]; code++) {
            char text[8];
            if (code < 0x80) {
                snprintf(text, sizeof text, "a%cz", code);
            } else if (code < 0x800) {
                snprintf(text, sizeof text, "a%c%cz", 0xc0 | code >> 6, 0x80 | (code & 63));
            } else {
                snprintf(text, sizeof text, "a\xe2%c%cz", 0x80 | (code >> 6 & 63),
                         0x80 | (code & 63));
            }
            check_replaced(text, "a?z");
        }
    }
}

static void bytes_that_are_not_utf8_are_replaced(void)
{
    check_replaced("x\x9bz", "x?z");
    check_replaced("x\xc0\x9bz", "x??z");      /* an overlong escape */
    check_replaced("x\xed\xa0\x80z", "x???z"); /* a surrogate */
    check_replaced("x\xf4\x90\x80\x80", "x????");
    check_replaced("x\xe3\x82", "x?"); /* cut short */
}

static void every_script_is_kept(void)
{
    const char *text =
        "Pok\u00e9mon \u00a0 \u30b2\u30fc\u30e0 \u05e9\u05dc\u05d5\u05dd \u041b \U0001f3ae";
    check_replaced(text, text);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(controls_are_replaced),
        TEST(bytes_that_are_not_utf8_are_replaced),
        TEST(every_script_is_kept),
    };
    return RUN_TESTS(cases);
}
