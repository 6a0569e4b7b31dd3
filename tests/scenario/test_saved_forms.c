/* A scenario and its machine file mean the same however an editor saved them. */
#include <ctype.h>

#include "sim/util/text_buffer.h"
#include "tests/scenario/runs.h"

/* Each decimal point is written as ~, to tell it from the other full stops. */
static const char scenario[] = "# A comment\n"
                               "monitor 64x64@59~94\n"
                               "duration 0~1 s\n"
                               "application a cpu-ms=1~5 path=direct\n"
                               "  let x = 2~5\n"
                               "  window 64x64\n"
                               "  begin-frame\n"
                               "  expect time == 3 / 2000\n"
                               "  fill #20a0c0 rect=x*4,0,1,1  # another\n"
                               "  present\n"
                               "end\n"
                               "at 90~5ms expect pixel=10,0 color=rgb(32, 160, 192) path=direct";
static const char machine[] = "; A comment\n[display]\nfifo_bytes = 1024\n[background]\ngb_s = 0~5";

typedef struct Form {
    const char *mark, *line_end, *blank;
    bool has_commas, is_upper_case, is_utf16;
} Form;

static void add(TextBuffer *out, const Form *form, const char *text)
{
    for (; *text; text++) {
        text_buffer_add(out, (char[]){*text, '\0'}, form->is_utf16 ? 2 : 1);
    }
}

static void save(const char *name, const char *text, const Form *form)
{
    TextBuffer out = {0};
    text_buffer_print(&out, "%s", form->mark);
    for (; *text; text++) {
        const char letter[] = {(char)(form->is_upper_case ? toupper((unsigned char)*text) : *text),
                               '\0'};
        const char *point = form->has_commas ? "," : ".";
        const char *visible = *text == '~' ? point : letter;
        add(&out, form, *text == '\n' ? form->line_end : *text == ' ' ? form->blank : visible);
    }
    scratch_file(name, out.text, out.length_bytes);
    text_buffer_free(&out);
}

static void every_form_gives_the_same_run(void)
{
    static const Form forms[] = {
        {"", "\n", .blank = " "},
        {"\xef\xbb\xbf", "\r\n", .blank = " "},
        {"", "\r", .blank = " "},
        {"\xff\xfe", "\r\n", " ", .is_utf16 = true},
        {"", "\r\n", " ", .is_utf16 = true},
        {"", "\n", " ", .is_upper_case = true},
        {"", "\n", " ", .has_commas = true},
        {"", " \t\n\n", .blank = "\t"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        save("a.txt", scenario, &forms[i]);
        save("m.ini", machine, &forms[i]);
        json_t *report = FLIPSIM_JSON("run %%a.txt --machine %%m.ini %s", "--headless");
        CHECK_EQUAL(number_at(report, "checks.held"), 3);
        CHECK_NEAR(number_at(report, "simulated_s"), 0.1, 1e-9);
        CHECK_NEAR(number_at(report, "heads.0.mode.refresh_hz"), 59.94, 0.001);
        CHECK_EQUAL(number_at(report, "heads.0.fifo.bytes"), 1024);
        CHECK_NEAR(number_at(report, "memory.total_bytes"), 0.5e9 * 0.1, 1e6);
        json_decref(report);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(every_form_gives_the_same_run)};
    return RUN_TESTS(cases);
}
