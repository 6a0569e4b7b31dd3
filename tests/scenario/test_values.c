/* Times, colours, geometry, flags and base64. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/harness.h"
#include "traces/language/blob.h"
#include "traces/language/writing.h"

#define REFUSED (-1)

static const Choice letters[] = {{"a", 1}, {"b", 2}, {"both", 3}, {"c", 8}, {0}};

static bool parse(const ValueType *type, const char *text, void *value)
{
    Scope scope = {0};
    Error error;
    const bool valid = type->parse(&(Parameter){.choices = letters}, text, &scope, value, &error);
    scope_free(&scope);
    return valid;
}

static int64_t dword_of(const ValueType *type, const char *text)
{
    uint32_t value = 0;
    return parse(type, text, &value) ? (int64_t)value : REFUSED;
}

static int64_t time_ps_of(const char *text)
{
    uint64_t time_ps = 0;
    return parse(&type_time, text, &time_ps) ? (int64_t)time_ps : REFUSED;
}

static void a_time_is_exact_in_any_unit(void)
{
    CHECK_EQUAL(time_ps_of("0"), 0);
    CHECK_EQUAL(time_ps_of("7ps"), 7);
    CHECK_EQUAL(time_ps_of(".5ns"), 500);
    CHECK_EQUAL(time_ps_of("1,5 US"), 1500000);
    CHECK_EQUAL(time_ps_of("2\xc2\xb5s"), 2000000);
    CHECK_EQUAL(time_ps_of("(1 + 1/2)ms"), 1500000000);
    CHECK_EQUAL(time_ps_of("1e-3s"), 1000000000);
    CHECK_EQUAL(time_ps_of("999999.000000000001 s"), 999999000000000001);
}

static void a_doubtful_time_is_refused(void)
{
    static const char *const texts[] = {"",
                                        "5",
                                        "ms",
                                        " ms",
                                        "-1s",
                                        "1,000ms",
                                        "1.2.3s",
                                        "1 2s",
                                        "2min",
                                        "1000001s",
                                        "99999999999999999999999ps"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        CHECK_EQUAL(time_ps_of(texts[i]), REFUSED);
    }
}

static void any_time_that_is_written_reads_back(void)
{
    Random random = {1};
    CHECK_TEXT(text_from_time(0).text, "0ms");
    CHECK_TEXT(text_from_time(10500000000).text, "10.5ms");
    for (int round = 0; round < 5000; round++) {
        const uint64_t time_ps = random_next(&random) % LATEST_PS >> random_below(&random, 60);
        CHECK_EQUAL(time_ps_of(text_from_time(time_ps).text), time_ps);
    }
}

static void only_a_formula_is_rounded_down(void)
{
    uint64_t wide = 0;
    CHECK_EQUAL(dword_of(&type_count, "7/2"), 3);
    CHECK_EQUAL(dword_of(&type_count, "3.5"), REFUSED);
    CHECK_EQUAL(dword_of(&type_count, "1,024"), REFUSED);
    CHECK_EQUAL(dword_of(&type_count, "4294967296"), REFUSED);
    CHECK_EQUAL(dword_of(&type_integer, "-7/2"), (uint32_t)-4);
    CHECK(parse(&type_wide, "0xfedcba9876543211", &wide) && wide == 0xfedcba9876543211);
    CHECK(!parse(&type_wide, "18446744073709551616", &wide));
}

static void colours_have_four_forms(void)
{
    CHECK_EQUAL(dword_of(&type_color, "Yellow"), 0xffffff00);
    CHECK_EQUAL(dword_of(&type_color, "#10a0Bf"), 0xff10a0bf);
    CHECK_EQUAL(dword_of(&type_color, "#80102030"), 0x80102030);
    CHECK_EQUAL(dword_of(&type_color, "0x102030"), 0x00102030);
    CHECK_EQUAL(dword_of(&type_color, "rgb(1,2,3)"), 0xff010203);
    CHECK_EQUAL(dword_of(&type_color, "#fff"), REFUSED);
}

static void geometry_is_checked(void)
{
    Size size = {0};
    MaybeRect maybe = {0};
    CHECK(parse(&type_size, "640X360", &size) && size.width == 640 && size.height == 360);
    CHECK(parse(&type_size, "9/2, 3", &size) && size.width == 4 && size.height == 3);
    CHECK(!parse(&type_size, "0x5", &size));
    CHECK(!parse(&type_size, "16385x1", &size));
    CHECK(parse(&type_rect, "-1,2,min(3,9),4", &maybe));
    CHECK(memcmp(&maybe.rect, &(Rect){-1, 2, 2, 6}, sizeof(Rect)) == 0);
    CHECK(!parse(&type_rect, "1,2,3", &maybe));
    CHECK(!parse(&type_rect, "1,2,3,4,5", &maybe));
    CHECK(!parse(&type_rect, "1,0,2147483647,1", &maybe));
}

static void flags_join_and_read_back(void)
{
    CHECK_EQUAL(dword_of(&type_code, "A | c|0x10"), 25);
    CHECK_EQUAL(dword_of(&type_code, "a c"), REFUSED);
    CHECK_EQUAL(dword_of(&type_code, "a|"), REFUSED);
    for (uint32_t value = 0; value < 64; value++) {
        TextBuffer text = {0};
        write_code(&text, letters, value);
        CHECK_EQUAL(dword_of(&type_code, text_of(&text)), value);
        text_buffer_free(&text);
    }
}

static void a_name_does_not_spoil_the_text_before_it(void)
{
    Scope scope = {0};
    const char *text = NULL;
    Name name;
    Error error;
    REQUIRE(type_text.parse(NULL, "frame {1}", &scope, &text, &error));
    REQUIRE(type_new_surface.parse(NULL, "Panel{2}", &scope, &name, &error));
    CHECK_TEXT(text, "frame 1");
    CHECK_TEXT(name.text, "panel2");
    scope_free(&scope);
}

/* Section 10 of RFC 4648, and the last two letters of its alphabet. */
static void base64_follows_the_standard(void)
{
    static const char *const pairs[][2] = {{"", ""},
                                           {"f", "Zg=="},
                                           {"fo", "Zm8="},
                                           {"foo", "Zm9v"},
                                           {"foob", "Zm9vYg=="},
                                           {"fooba", "Zm9vYmE="},
                                           {"foobar", "Zm9vYmFy"},
                                           {"\xfb\xff\xbf", "+/+/"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t byte_count = strlen(pairs[i][0]);
        char quoted[32] = "";
        TextBuffer written = {0};
        Blob blob;
        Error error;
        text_append(quoted, sizeof quoted, "\"base64:%s\"", pairs[i][1]);
        blob_write(&written, pairs[i][0], byte_count);
        CHECK_TEXT(text_of(&written), quoted);
        quoted[strlen(quoted) - 1] = '\0';
        REQUIRE(blob_load(quoted + 1, NULL, &blob, &error));
        CHECK(blob.byte_count == byte_count && memcmp(blob.bytes, pairs[i][0], byte_count) == 0);
        free(blob.bytes);
        text_buffer_free(&written);
    }
}

static void other_data_is_refused(void)
{
    static const char *const texts[] = {"base64:Zg=x", "base64:Z g", "file.png"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Blob blob;
        Error error;
        CHECK(!blob_load(texts[i], NULL, &blob, &error));
        free(blob.bytes);
    }
}

static void deflated_bytes_read_back_only_into_enough_room(void)
{
    Random random = {2};
    for (size_t byte_count = 1; byte_count < 300; byte_count += 13) {
        uint8_t bytes[300];
        uint8_t read[300];
        size_t read_bytes = 0;
        TextBuffer text = {0};
        Error error;
        random_fill(&random, bytes, byte_count);
        blob_write_deflated(&text, bytes, byte_count);
        text.text[text.length_bytes - 1] = '\0';
        CHECK(!blob_inflate(text.text + 1, read, byte_count - 1, &read_bytes, &error));
        CHECK(blob_inflate(text.text + 1, read, byte_count, &read_bytes, &error));
        CHECK(read_bytes == byte_count && memcmp(read, bytes, byte_count) == 0);
        text_buffer_free(&text);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_time_is_exact_in_any_unit),
        TEST(a_doubtful_time_is_refused),
        TEST(any_time_that_is_written_reads_back),
        TEST(only_a_formula_is_rounded_down),
        TEST(colours_have_four_forms),
        TEST(geometry_is_checked),
        TEST(flags_join_and_read_back),
        TEST(a_name_does_not_spoil_the_text_before_it),
        TEST(base64_follows_the_standard),
        TEST(other_data_is_refused),
        TEST(deflated_bytes_read_back_only_into_enough_room),
    };
    return RUN_TESTS(cases);
}
