#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/util/text_file.h"
#include "tests/support/harness.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void check_decodes(const char *bytes, size_t byte_count, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    Error error;
    REQUIRE(text_decode("in", bytes, byte_count, &text, &length, &error));
    CHECK_TEXT(text, expected);
    CHECK_EQUAL(length, strlen(expected));
    free(text);
    REQUIRE(text_file_read(scratch_file("in", bytes, byte_count).text, byte_count, &text, &length,
                           &error));
    CHECK_TEXT(text, expected);
    free(text);
}

static void check_unreadable(const char *path, size_t limit_bytes, const char *cause)
{
    char *text = NULL;
    size_t length = 0;
    Error error = {""};
    CHECK(!text_file_read(path, limit_bytes, &text, &length, &error));
    CHECK(text == NULL);
    CHECK_CONTAINS(error.text, path);
    CHECK_CONTAINS(error.text, cause);
}

static void encodings_become_utf8(void)
{
    check_decodes(BYTES(""), "");
    check_decodes(BYTES("\xef\xbb\xbf"), "");
    check_decodes(BYTES("\xef\xbb\xbfx\xc3\xa9"), "xé");
    check_decodes(BYTES("\xff\xfex\0\xe9\0\x3d\xd8\x00\xde"), "xé😀");
    check_decodes(BYTES("\xfe\xff\0x\0\xe9"), "xé");
    check_decodes(BYTES("x\0\xe9\0"), "xé");
    check_decodes(BYTES("\0x\0\xe9"), "xé");
    check_decodes(BYTES("\x80 caf\xe9"), "€ café");
}

static void damage_is_replaced(void)
{
    check_decodes(BYTES("x\x81"), "x\ufffd");
    check_decodes(BYTES("\xc3\xa9\xc3"), "é\ufffd");
    check_decodes(BYTES("\xc3\xa9\xf4\x90\x80\x80"), "é\ufffd\ufffd\ufffd\ufffd");
    check_decodes(BYTES("\xff\xfe\x3d\xd8x\0y"), "\ufffdx\ufffd");
}

static void line_ends_become_lf(void)
{
    check_decodes(BYTES("a\r\nb\rc\n\r\nd\r"), "a\nb\nc\n\nd\n");
    check_decodes(BYTES("a\r\n\x1a"), "a\n");
}

static void characters_may_straddle_blocks(void)
{
    char text[3 * 5000 + 1];
    for (char *end = text; end < text + sizeof text - 1;) {
        end = stpcpy(end, "€");
    }
    check_decodes(text, strlen(text), text);
}

static Path filled_pipe(int ends[2], const char *text)
{
    REQUIRE(pipe(ends) == 0);
    REQUIRE(write(ends[1], text, strlen(text)) == (ssize_t)strlen(text));
    close(ends[1]);
    Path path;
    snprintf(path.text, sizeof path.text, "/dev/fd/%d", ends[0]);
    return path;
}

static void pipes_are_read_up_to_the_limit(void)
{
    int ends[2];
    char *text = NULL;
    size_t length = 0;
    Error error;
    REQUIRE(text_file_read(filled_pipe(ends, "a\r\nb").text, 4, &text, &length, &error));
    CHECK_TEXT(text, "a\nb");
    free(text);
    close(ends[0]);
    check_unreadable(filled_pipe(ends, "abcde").text, 4, "limit of 4 bytes");
    close(ends[0]);
}

static void what_is_not_text_is_refused(void)
{
    check_unreadable(scratch_path("absent").text, MIB, "No such file");
    check_unreadable(scratch_path("").text, MIB, "directory");
    check_unreadable("/dev/zero", SIZE_MAX, "binary data at byte 0");
    check_unreadable(scratch_file("nul", BYTES("text\0")).text, MIB, "binary data at byte 4");
    check_unreadable(scratch_file("gz", BYTES("\x1f\x8b\x08\0")).text, MIB, "gunzip");
    check_unreadable(scratch_file("xlsx", BYTES("PK\x03\x04")).text, MIB, "workbook");
    const Path large = scratch_text("large", "");
    REQUIRE(truncate(large.text, MIB + 1) == 0);
    check_unreadable(large.text, MIB, "limit of 1 MiB");
}

int main(void)
{
    const TestCase cases[] = {
        TEST(encodings_become_utf8),
        TEST(damage_is_replaced),
        TEST(line_ends_become_lf),
        TEST(characters_may_straddle_blocks),
        TEST(pipes_are_read_up_to_the_limit),
        TEST(what_is_not_text_is_refused),
    };
    return RUN_TESTS(cases);
}
