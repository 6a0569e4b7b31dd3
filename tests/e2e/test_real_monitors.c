/* The EDIDs of twenty real displays, against what edid-decode finds in them. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/e2e/results.h"

typedef struct Display {
    const char *file;
    double width, height, refresh_hz; /* preferred */
} Display;

static const Display displays[] = {
    {"crt_1024x768_85.bin", 1024, 768, 84.996690},
    {"crt_1600x1200.bin", 1600, 1200, 85.000000},
    {"crt_edid11.bin", 640, 480, 85.008312},
    {"vga_lcd_1280x1024.bin", 1280, 1024, 60.019740},
    {"laptop_1366x768.bin", 1366, 768, 60.003141},
    {"laptop_1080p_two_rates.bin", 1920, 1080, 60.020425},
    {"laptop_1600p_165.bin", 2560, 1600, 60.000000},
    {"laptop_4k.bin", 3840, 2160, 60.000000},
    {"tv_1080p.bin", 1920, 1080, 60.000000},
    {"tv_1080i_preferred.bin", 1920, 1080, 50.000000},
    {"tv_720p_50.bin", 1280, 720, 50.000000},
    {"tv_4k_120_vrr.bin", 3840, 2160, 60.000000},
    {"monitor_1200p_dvi.bin", 1920, 1200, 59.950171},
    {"monitor_1080p_144.bin", 1920, 1080, 143.999864},
    {"monitor_1080p_240.bin", 1920, 1080, 60.000000},
    {"monitor_360_range_offset.bin", 1920, 1080, 60.000000},
    {"ultrawide_1440p.bin", 3440, 1440, 59.998875},
    {"monitor_4k_60.bin", 3840, 2160, 59.996625},
    {"monitor_4k_144_displayid.bin", 3840, 2160, 59.996625},
    {"monitor_5k_tiled.bin", 3840, 2160, 59.999495},
};

static Path path_of(const Display *display)
{
    char name[64];
    snprintf(name, sizeof name, "edid/%s", display->file);
    return shared_data_path(name);
}

static bool is_mode(json_t *mode, double width, double height, double refresh_hz)
{
    return number_at(mode, "width") == width && number_at(mode, "height") == height &&
           fabs(number_at(mode, "refresh_hz") - refresh_hz) <= 0.01;
}

static bool is_row(json_t *mode, const Table *table, size_t row)
{
    return is_mode(mode, table_number(table, row, "width"), table_number(table, row, "height"),
                   table_number(table, row, "refresh_hz")) &&
           json_is_true(member_at(mode, "interlaced")) ==
               (table_number(table, row, "interlaced") != 0);
}

/* Returns how many rows of the table are listed. */
static size_t check_listing(const Display *display, json_t *modes, const Table *table)
{
    size_t preferred = 0;
    for (size_t i = 0; i < json_array_size(modes); i++) {
        json_t *mode = json_array_get(modes, i);
        if (json_is_true(member_at(mode, "preferred"))) {
            preferred++;
            CHECK(is_mode(mode, display->width, display->height, display->refresh_hz));
        }
    }
    CHECK_EQUAL(preferred, 1);
    size_t listed = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const bool is_own = strcmp(table_text(table, row, "file"), display->file) == 0;
        bool found = false;
        for (size_t i = 0; is_own && !found && i < json_array_size(modes); i++) {
            found = is_row(json_array_get(modes, i), table, row);
        }
        listed += found;
    }
    CHECK_EQUAL(json_array_size(modes), listed);
    return listed;
}

static void every_mode_is_listed_and_no_other(void)
{
    Table table = table_read(shared_data_path("edid/modes.csv"));
    size_t listed = 0;
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        const Path path = path_of(&displays[i]);
        json_t *document = FLIPSIM_JSON("adapters --edid %s", path.text);
        listed += check_listing(&displays[i], member_at(document, "adapters.0.modes"), &table);
        json_decref(document);
    }
    CHECK_EQUAL(listed, table.rows);
    table_free(&table);
}

static void check_period(const Display *display, const char *options, double refresh_hz)
{
    const Path path = path_of(display);
    json_t *document =
        FLIPSIM_JSON("run --timing-only --seconds 0.07 --edid %s %s", path.text, options);
    CHECK_NEAR(number_at(document, "heads.0.refresh_interval_ms.least"), 1000 / refresh_hz, 1e-6);
    CHECK_NEAR(number_at(document, "heads.0.refresh_interval_ms.most"), 1000 / refresh_hz, 1e-6);
    json_decref(document);
}

static void a_mode_runs_at_its_own_period(void)
{
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        check_period(&displays[i], "", displays[i].refresh_hz);
    }
    check_period(&(Display){.file = "laptop_1600p_165.bin"}, "--mode 2560x1600@165", 165.002101);
    check_period(&(Display){.file = "crt_1600x1200.bin"}, "--mode 720x400@70", 70.081663);
}

static void check_range(const char *name, double least_hz, double most_hz)
{
    json_t *document = FLIPSIM_JSON("adapters --edid %s", shared_data_path(name).text);
    CHECK_EQUAL(number_at(document, "adapters.0.monitor.variable_refresh.least_hz"), least_hz);
    CHECK_EQUAL(number_at(document, "adapters.0.monitor.variable_refresh.most_hz"), most_hz);
    json_decref(document);
}

static void variable_refresh_is_what_the_vendor_s_block_says(void)
{
    check_range("faults/two_ranges.bin", 48, 144);
    check_range("edid/monitor_360_range_offset.bin", 48, 360);
    check_range("edid/tv_4k_120_vrr.bin", 40, 120);
    check_range("edid/laptop_1600p_165.bin", 60, 165);
}

static void a_g_sync_module_runs_with_a_warning(void)
{
    const Path path = shared_data_path("faults/gsync_module.bin");
    Result result =
        FLIPSIM("run app --timing-only --seconds 0.1 --edid %s --vrr 48-144", path.text);
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.err, "48-144 Hz is assumed");
    result_free(&result);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_mode_is_listed_and_no_other),
        TEST(a_mode_runs_at_its_own_period),
        TEST(variable_refresh_is_what_the_vendor_s_block_says),
        TEST(a_g_sync_module_runs_with_a_warning),
    };
    return RUN_TESTS(cases);
}
