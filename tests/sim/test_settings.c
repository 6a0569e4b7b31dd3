#include <stdlib.h>
#include <string.h>

#include "sim/settings/machine_file.h"
#include "sim/util/text_file.h"
#include "tests/support/harness.h"
#include "tests/support/settings.h"

static void check_unchanged(const Settings *settings)
{
    const Settings defaults = settings_default();
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (size_t i = 0; i < count; i++) {
        CHECK_TEXT(setting_value_text(settings, &table[i]).text,
                   setting_value_text(&defaults, &table[i]).text);
    }
}

static void defaults_are_in_range_and_round_trip(void)
{
    const Settings defaults = settings_default();
    Settings rebuilt = {0};
    Error error;
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (size_t i = 0; i < count; i++) {
        const SettingText value = setting_value_text(&defaults, &table[i]);
        CHECK(settings_set(&rebuilt, table[i].name, value.text, &error));
        if (table[i].initial) {
            CHECK_TEXT(value.text, table[i].initial);
        }
    }
    check_unchanged(&rebuilt);
    CHECK(settings_check(&defaults, &error));
}

static void refusals_say_what_to_give(void)
{
    static const char *const rows[][2] = {
        {"dram.banks_per_group=3", "a power of two from 1 to 16"},
        {"dram.banks_per_group=32", "a power of two from 1 to 16"},
        {"dram.cl=1.5", "a whole number"},
        {"dram.cl=", "a whole number"},
        {"link.gb_s=nan", "a number from 0.01 to 1000"},
        {"memory.video_mib=1,024", "without thousands separators"},
        {"arbiter.policy=fifo", "round-robin or priority"},
        {"host.simd=maybe", "on or off"},
        {"dram.preset=hbm", "ddr4, ddr4-bgi, lpddr4, gddr5"},
        {"dram.chanels=2", "did you mean dram.channels?"},
        {"dram.presett=ddr4", "did you mean dram.preset?"},
        {"zzz=1", "lists them"},
        {"dram.cl", "SECTION.KEY=VALUE"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Settings settings = settings_default();
        Error error = {""};
        CHECK(!try_setting(&settings, rows[i][0], &error));
        CHECK_CONTAINS(error.text, rows[i][1]);
        check_unchanged(&settings);
    }
}

static void a_preset_replaces_every_dram_setting(void)
{
    Settings settings = settings_default();
    Error error;
    CHECK(try_setting(&settings, "dram.trfc=9000", &error));
    CHECK(!settings_check(&settings, &error));
    CHECK_CONTAINS(error.text, "dram.trefi");
    CHECK(try_setting(&settings, "DRAM.Preset = LPDDR4", &error));
    CHECK_EQUAL(settings.dram_channels, 1);
    CHECK_EQUAL(settings.dram_trfc, 392);
    CHECK_NEAR(settings.dram_tck_ns, 0.83, 0);
}

static bool parse(Settings *settings, const char *bytes, Error *error)
{
    char *text = NULL;
    size_t length = 0;
    REQUIRE(text_decode("m.ini", bytes, strlen(bytes), &text, &length, error));
    const bool parsed = machine_file_parse(settings, "m.ini", text, error);
    free(text);
    return parsed;
}

static void a_file_is_read_as_editors_save_it(void)
{
    Settings settings = settings_default();
    Error error = {""};
    CHECK(parse(&settings,
                "\xef\xbb\xbf[Machine]\r\nversion = 1\r\n[ DRAM ]\r\n  Channels = 2 ; two\r\n"
                "\tpreset = \"ddr4\"\r\n# note\r\n[link]\r\n  gb_s = 7,5\r\n[host]\r\nsimd=No",
                &error));
    CHECK_TEXT(error.text, "");
    CHECK_EQUAL(settings.dram_channels, 2);
    CHECK_EQUAL(settings.dram_trefi, 12480);
    CHECK_NEAR(settings.link_gb_s, 7.5, 0);
    CHECK(!settings.host_simd);
}

static void a_refused_file_names_its_line_and_applies_nothing(void)
{
    static const char *const rows[][2] = {
        {"[dram]\npreset=ddr4\n\n; note\ncl=0\n", "m.ini:5: dram.cl cannot be"},
        {"[dram]\r\ncl=9\r\nchanels=2\r\n", "m.ini:3: unknown setting"},
        {"[dram]\ncl=9\nwords\n", "m.ini:3: this is neither"},
        {"[dram\ncl=9\n", "m.ini:1: this is neither"},
        {"[new]\nkey=1\n[machine]\nversion=2\n", "m.ini:4: this flipsim reads"},
        {"; nothing\n", "no settings"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Settings settings = settings_default();
        Error error = {""};
        CHECK(!parse(&settings, rows[i][0], &error));
        CHECK_CONTAINS(error.text, rows[i][1]);
        check_unchanged(&settings);
    }
}

static void only_comments_may_be_very_long(void)
{
    char text[2000] = "[dram]\ncl=9 ;";
    const size_t used = strlen(text);
    memset(text + used, 'x', sizeof text - used - 1);
    Settings settings = settings_default();
    Error error = {""};
    CHECK(parse(&settings, text, &error));
    CHECK_EQUAL(settings.dram_cl, 9);
    text[used - 1] = '\n';
    CHECK(!parse(&settings, text, &error));
    CHECK_CONTAINS(error.text, "m.ini:3: the line is too long");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(defaults_are_in_range_and_round_trip),
        TEST(refusals_say_what_to_give),
        TEST(a_preset_replaces_every_dram_setting),
        TEST(a_file_is_read_as_editors_save_it),
        TEST(a_refused_file_names_its_line_and_applies_nothing),
        TEST(only_comments_may_be_very_long),
    };
    return RUN_TESTS(cases);
}
