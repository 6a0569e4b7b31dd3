#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "sim/util/text_file.h"
#include "tests/support/harness.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void check_decodes(const char *bytes, size_t byte_count, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    Error error = {""};
    text_decode("in", bytes, byte_count, &text, &length, &error);
    CHECK_TEXT(error.text, "");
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
    check_decodes(BYTES("caf\xe9"), "café");
    check_decodes(BYTES("abc"), "abc");
    const char *prose = "# This is the scenario that the team is using in the café for the testing";
    check_decodes(prose, strlen(prose), prose);
}

static void damage_is_replaced(void)
{
    check_decodes(BYTES("\xef\xbb\xbf\xc3\xa9\xc3"), "é\ufffd");
    check_decodes(BYTES("\xc3\xa9\xf4\x90\x80\x80"), "é\ufffd\ufffd\ufffd\ufffd");
    check_decodes(BYTES("\xff\xfe\x3d\xd8x\0y"), "\ufffdx\ufffd");
}

static void line_ends_become_lf(void)
{
    check_decodes(BYTES("a\r\nb\rc\n\r\nd\r"), "a\nb\nc\n\nd\n");
    check_decodes(BYTES("a\r\n\x1a"), "a\n");
}

/* The first character beyond ASCII, and a CR LF, fall on each side of the end of a piece. */
static void check_after_padding(const char *padding, size_t unit_bytes, const char *tail,
                                size_t tail_bytes, const char *expected_tail)
{
    char *bytes = malloc(256 * KIB);
    char *expected = malloc(256 * KIB);
    REQUIRE(bytes && expected);
    for (size_t count = 128 * KIB / unit_bytes - 12; count < 128 * KIB / unit_bytes + 6; count++) {
        for (size_t i = 0; i < count; i++) {
            memcpy(bytes + i * unit_bytes, padding, unit_bytes);
        }
        memcpy(bytes + count * unit_bytes, tail, tail_bytes);
        memset(expected, 'x', count);
        memcpy(expected + count, expected_tail, strlen(expected_tail) + 1);
        check_decodes(bytes, count * unit_bytes + tail_bytes, expected);
    }
    free(bytes);
    free(expected);
}

static void characters_may_straddle_pieces(void)
{
    check_after_padding(BYTES("x"), BYTES("😀\r\nend\x1a"), "😀\nend");
    check_after_padding(BYTES("x"), BYTES("\xe9\r\nend"), "é\nend");
    check_after_padding(BYTES("x\0"), BYTES("\x3d\xd8\x00\xde\r\0\n\0z\0"), "😀\nz");
    check_after_padding(BYTES("\0x"), BYTES("\xd8\x3d\xde\x00\0\r\0\n\0z"), "😀\nz");
}

static void gzip_is_unpacked_whole_or_refused(void)
{
    const Path path = scratch_path("packed");
    gzFile file = gzopen(path.text, "wb");
    for (int i = 0; i < 100; i++) {
        REQUIRE(gzputs(file, "caf\xe9\r\n") == 6);
    }
    REQUIRE(gzclose(file) == Z_OK);
    char *text = NULL;
    size_t length = 0;
    Error error;
    REQUIRE(text_file_read(path.text, 600, &text, &length, &error));
    CHECK_EQUAL(length, 100 * strlen("café\n"));
    CHECK_CONTAINS(text, "café\ncafé\n");
    free(text);
    check_unreadable(path.text, 599, "limit of 599 bytes once unpacked");
    REQUIRE(truncate(path.text, 20) == 0);
    check_unreadable(path.text, MIB, "cut short");
}

static void a_dash_is_stdin(void)
{
    REQUIRE(freopen(scratch_text("in", "a\r\n").text, "r", stdin));
    char *text = NULL;
    size_t length = 0;
    Error error;
    REQUIRE(text_file_read("-", MIB, &text, &length, &error));
    CHECK_TEXT(text, "a\n");
    free(text);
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
        TEST(characters_may_straddle_pieces),
        TEST(gzip_is_unpacked_whole_or_refused),
        TEST(a_dash_is_stdin),
        TEST(pipes_are_read_up_to_the_limit),
        TEST(what_is_not_text_is_refused),
    };
    return RUN_TESTS(cases);
}
