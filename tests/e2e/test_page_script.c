/* The charts of --html, as headless Chromium draws them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

/* Points at the highest simulated frame of the first chart, as a user would. */
static const char pointer_script[] =
    "<script>addEventListener('load', () => {"
    "const dots = [...document.querySelector('.plot svg').querySelectorAll('.simulated circle')];"
    "const [dot] = dots.sort((a, b) => a.cy.baseVal.value - b.cy.baseVal.value);"
    "const {x, y} = dot.getBoundingClientRect();"
    "dot.dispatchEvent(new PointerEvent('pointermove', {clientX: x, clientY: y, bubbles: true}));"
    "})</script>";

/* The document once its scripts have run. The first script is skipped, lest its own words match. */
static const char *load(Result *browser, const char *fragment)
{
    *browser = process_wait(process_start(
        "chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
        "--disable-background-networking --disable-component-update --enable-logging=stderr "
        "--user-data-dir=%s --dump-dom file://%s%s",
        scratch_path("profile").text, scratch_path("page.html").text, fragment));
    const char *body = strstr(browser->out, "</script>");
    REQUIRE(browser->status == 0 && body);
    const char *complaint = strstr(browser->err, ":CONSOLE");
    CHECK_TEXT(complaint ? complaint : "", "");
    return body;
}

static size_t count_in_first_chart(const char *body, const char *part)
{
    size_t count = 0;
    const char *end = strstr(body, "</svg>");
    for (const char *at = body; end && (at = strstr(at + 1, part)) && at < end;) {
        count++;
    }
    return count;
}

/* Returns the address of the worst hitch's link. */
static Path add_pointer_and_find_link(void)
{
    Path link = {""};
    char *page = read_whole_file(scratch_path("page.html").text, NULL);
    const char *start = page ? strstr(page, "<a href=\"") : NULL;
    REQUIRE(start && sscanf(start, "<a href=\"%100[^\"]", link.text) == 1);
    free(page);
    FILE *file = fopen(scratch_path("page.html").text, "a");
    REQUIRE(file);
    fputs(pointer_script, file);
    fclose(file);
    return link;
}

static void check_hitch_is_shown(json_t *run)
{
    Result browser;
    char text[128];
    const double frame = number_at(run, "streams.0.hitches.0.frame");
    const char *body = load(&browser, add_pointer_and_find_link().text);
    CHECK_NEAR(count_in_first_chart(body, "<circle"), 2 * 26, 12);
    snprintf(text, sizeof text, ">%.0f: CPU time</text>", frame);
    CHECK_EQUAL(count_in_first_chart(body, text), 1);
    snprintf(text, sizeof text, "Frame %.0f, predicted: displayed at ", frame);
    const char *tip = strstr(body, text);
    REQUIRE(tip);
    CHECK_NEAR(strtod(tip + strlen(text), NULL), number_at(run, "streams.0.hitches.0.time_s"),
               1e-4);
    CHECK_CONTAINS(tip, "Late: CPU time");
    CHECK_CONTAINS(tip, "Parts: CPU ");
    snprintf(text, sizeof text, "Frame %.0f, recorded: displayed at ", frame);
    CHECK_CONTAINS(tip, text);
    result_free(&browser);
}

/* At 77 fps on 120 Hz, frames stay for one refresh or for two. */
static void it_shows_the_spread_and_zooms_to_a_hitch(void)
{
    Result browser;
    make_capture("game.csv",
                 (MadeGame){120, .composed = true, .cpu_ms = 13, .gpu_ms = 4, .stall_every = 200});
    json_t *run =
        FLIPSIM_JSON("replay %%%s --timing-only --mode 64x64 --html %%page.html", "game.csv");
    const char *body = load(&browser, "");
    CHECK_EQUAL(count_in_first_chart(body, "<circle"), 0);
    const char *bars = strstr(body, "class=\"spread\" d=\"");
    REQUIRE(bars);
    size_t tall_bars = 0;
    for (const char *at = strchr(bars, 'M'); *at == 'M';) {
        char *end = NULL;
        const double top = strtod(strchr(at, ' '), &end);
        tall_bars += strtod(end + 1, &end) - top > 10;
        at = end;
    }
    CHECK(tall_bars > 200);
    result_free(&browser);
    check_hitch_is_shown(run);
    json_decref(run);
}

/* A 10 ms stall comes 10,000 frames after the last one that the charts always have. */
static void a_long_run_keeps_its_hitches_and_a_name_stays_text(void)
{
    Result browser;
    size_t page_bytes = 0;
    scratch_text("long.scenario",
                 "application \"</script><script>throw 1</script>\" sync=0 tearing\n"
                 "window\nrepeat 260000\ncpu 1ms\npresent\nend\nbegin-frame\ncpu 10ms\npresent\n"
                 "repeat 20\ncpu 1ms\npresent\nend\nend\n");
    json_decref(FLIPSIM_JSON("run %%%s --timing-only --mode 64x64 --seconds 261 --html %%page.html",
                             "long.scenario"));
    free(read_whole_file(scratch_path("page.html").text, &page_bytes));
    CHECK(page_bytes < 6 * MIB);
    const char *body = load(&browser, add_pointer_and_find_link().text);
    CHECK_CONTAINS(body, "&lt;/script&gt;&lt;script&gt;throw 1");
    CHECK(strstr(body, "the first 250000 of these 260021 frames"));
    CHECK(strstr(body, "Frame 260000, simulated"));
    result_free(&browser);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(it_shows_the_spread_and_zooms_to_a_hitch),
        TEST(a_long_run_keeps_its_hitches_and_a_name_stays_text),
    };
    return RUN_TESTS(cases);
}
