/* How a line is cut into words. */
#include <string.h>

#include "tests/support/harness.h"
#include "traces/language/words.h"
#include "traces/language/writing.h"

/* Each word in brackets, with a colon after its name. */
static void check_split(const char *line, const char *expected)
{
    Words words;
    Diagnostic diagnostic;
    char seen[256] = "";
    CHECK(words_split(&words, line, &diagnostic));
    for (const Word *word = words.items; word < words.items + words.count; word++) {
        text_append(seen, sizeof seen, "[%s%s%s]", word->name ? word->name : "",
                    word->name ? ":" : "", word->value);
    }
    CHECK_TEXT(seen, expected);
    words_free(&words);
}

static void check_refused(const char *line, size_t offset_bytes, const char *part)
{
    Words words;
    Diagnostic diagnostic = {0};
    CHECK(!words_split(&words, line, &diagnostic));
    CHECK_EQUAL(diagnostic.offset_bytes, offset_bytes);
    CHECK_CONTAINS(diagnostic.error.text, part);
    words_free(&words);
}

static void blanks_end_a_word_except_in_a_formula(void)
{
    check_split(" \t", "");
    check_split("\tfill\xc2\xa0red  to = a\r", "[fill][red][to:a]");
    check_split("let x = a + b y=(1 2)", "[let][x:a + b][y:(1 2)]");
    check_split("move 1, -2", "[move][1, -2]");
    check_split("v a - b c -d e-f", "[v][a - b][c][-d][e-f]");
    check_split("if a == b", "[if][a == b]");
    check_split("if !a", "[if][!a]");
    check_split("surface s{i + 1} 4x4", "[surface][s{i + 1}][4x4]");
}

static void a_hash_begins_a_comment_unless_it_is_a_colour(void)
{
    check_split("#102030", "");
    check_split("fill #102030 # dark", "[fill][#102030]");
    check_split("fill #80102030 #1020304", "[fill][#80102030]");
    check_split("text \"# 1\" color=#fff", "[text][# 1][color:#fff]");
}

static void quotes_take_escapes_and_windows_paths(void)
{
    check_split("v \"a \\\"b\\\" \\\\ \\x41\" \"\"", "[v][a \"b\" \\ A][]");
    check_split("v png=\"C:\\new\\a.png\"", "[v][png:C:\\new\\a.png]");
}

static void a_refusal_says_where(void)
{
    char crowded[2 * MAX_WORDS + 2] = "v";
    for (int i = 0; i < MAX_WORDS; i++) {
        text_append(crowded, sizeof crowded, " w");
    }
    check_refused("text  \"open", 6, "quote is not closed");
    check_refused("text \"a\\\"", 5, "quote is not closed");
    check_refused("let x=(1 + (2)", 6, "bracket is not closed");
    check_refused("text \"a\\x00\"", 7, "01 to 7f");
    check_refused(crowded, (size_t)2 * MAX_WORDS, "at most 48 words");
}

static void any_text_that_is_written_reads_back(void)
{
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        char text[700] = "";
        for (uint32_t i = random_below(&random, sizeof text); i-- > 0;) {
            text[i] = (char)(random_below(&random, 2) ? "\\\"{}x41 #"[random_below(&random, 9)]
                                                      : 1 + (int)random_below(&random, 255));
        }
        TextBuffer line = {0};
        Words words;
        Diagnostic diagnostic;
        Scope scope = {0};
        const char *read = NULL;
        text_buffer_print(&line, "v ");
        write_text(&line, &type_text, text);
        REQUIRE(words_split(&words, line.text, &diagnostic) && words.count == 2);
        REQUIRE(type_text.parse(NULL, words.items[1].value, &scope, &read, &diagnostic.error));
        CHECK_TEXT(read, text);
        words_free(&words);
        scope_free(&scope);
        text_buffer_free(&line);
    }
}

static void spelling_ignores_case_and_the_kind_of_dash(void)
{
    CHECK(spells("Begin_FRAME x", 11, "begin-frame"));
    CHECK(!spells("begin", 5, "begin-frame"));
    CHECK(!spells("ends", 4, "end"));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(blanks_end_a_word_except_in_a_formula),
        TEST(a_hash_begins_a_comment_unless_it_is_a_colour),
        TEST(quotes_take_escapes_and_windows_paths),
        TEST(a_refusal_says_where),
        TEST(any_text_that_is_written_reads_back),
        TEST(spelling_ignores_case_and_the_kind_of_dash),
    };
    return RUN_TESTS(cases);
}
