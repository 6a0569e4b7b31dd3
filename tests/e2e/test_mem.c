/* flipsim mem, as a user runs it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define DDR4 "--set dram.preset=ddr4"
#define PLAIN "0x1000 READ 0\n0x1040 WRITE 10\n0xABC0 READ 500\n"

static json_t *run_text(const char *text, const char *options)
{
    scratch_text("t.trace", text);
    return FLIPSIM_JSON("mem %%t.trace %s", options);
}

/* DRAMsim3 gives this copy 10.98 GB/s, 96.5% of row hits and 137.6 pJ a byte. */
static void a_copy_is_near_dramsim3(void)
{
    FILE *file = fopen(scratch_path("copy.trace").text, "w");
    REQUIRE(file);
    for (unsigned offset = 0; offset < MIB; offset += 64) {
        fprintf(file, "0x%X READ 0\n0x%X WRITE 0\n", offset, 0x10000000 + offset);
    }
    fclose(file);
    json_t *result = FLIPSIM_JSON("mem %%copy.trace %s", DDR4);
    CHECK_EQUAL(number_at(result, "requests"), 2 * MIB / 64);
    CHECK_NEAR(number_at(result, "total_gb_s"), 10.98, 1.1);
    CHECK_NEAR(number_at(result, "row_hit_pct"), 96.5, 1);
    CHECK_NEAR(number_at(result, "energy_pj_per_byte"), 137.6, 14);
    CHECK_NEAR(number_at(result, "energy_pj.activate") + number_at(result, "energy_pj.burst") +
                   number_at(result, "energy_pj.refresh") +
                   number_at(result, "energy_pj.background"),
               number_at(result, "energy_pj_per_byte") * 2 * MIB, 1);
    json_decref(result);

    result = FLIPSIM_JSON("mem %%copy.trace %s", "--machine discrete");
    CHECK_EQUAL(json_array_size(member_at(result, "channels")), 4);
    CHECK_EQUAL(number_at(result, "channels.3.writes"), MIB / 64 / 4);
    json_decref(result);
}

static void time_runs_to_the_last_completion(void)
{
    json_t *result = run_text("0x0 READ 100\n", DDR4 " --set dram.cl=30");
    CHECK_NEAR(number_at(result, "read_latency_ns.max"), (1 + 22 + 30 + 4) * 0.63, 1e-6);
    CHECK_NEAR(number_at(result, "total_gb_s"), 64 / ((100 + 57) * 0.63), 1e-6);
    json_decref(result);

    result = run_text("0x0 WRITE 100\n", DDR4);
    CHECK_NEAR(number_at(result, "simulated_s") * 1e9, (100 + 2 + 22 + 16 + 4) * 0.63, 1e-6);
    CHECK(json_is_null(member_at(result, "read_latency_ns.mean")));
    json_decref(result);
}

static void late_requests_keep_their_order_and_addresses_wrap(void)
{
    json_t *result = run_text("0x0 READ 1000\n0x400000040 READ 5\n", DDR4);
    CHECK_NEAR(number_at(result, "row_hit_pct"), 50, 0);
    CHECK_NEAR(number_at(result, "simulated_s") * 1e9, (1000 + 49 + 8) * 0.63, 1e-6);
    json_decref(result);
}

static void check_same(json_t *result, const json_t *expected)
{
    json_object_del(result, "host_s");
    CHECK(json_equal(result, expected));
    json_decref(result);
}

static void saved_forms_give_the_same_result(void)
{
    static const char *const forms[] = {
        "\xef\xbb\xbf"
        "0x1000 READ 0\r\n0x1040 WRITE 10\r\n0xABC0 READ 500",
        "0x1000 READ 0\r0x1040 WRITE 10\r0xABC0 READ 500\r\x1a",
        "# a note, with \xc3\xa9\n\n  0X1000\tread\t0 # first\n1040 Write 10\n\n00abc0 read "
        "500\n\n",
        "Address,Op,Cycle\n\"0x1000\",\"R\",0\n0x1040;W;10;\n,,\n0xABFF, RD, 500\n",
        "0x1000 P_MEM_RD 0\n0x1040 P_MEM_WR 10\n0xABC0 P_FETCH 500\n",
        "sep=,\nMy "
        "trace\n\ncycle,id,address,type\n0.0,7,0x1000,R\n1E+01,8,0x1040,W\n500,9,0xABC0,R\n",
        "Address (hex),Op,Cycle\n" PLAIN,
    };
    json_t *expected = run_text(PLAIN, DDR4);
    json_object_del(expected, "host_s");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        check_same(run_text(forms[i], DDR4), expected);
    }
    char utf16[2 * sizeof PLAIN] = "\xff\xfe";
    for (size_t i = 0; i < strlen(PLAIN); i++) {
        utf16[2 * i + 2] = PLAIN[i];
    }
    scratch_file("wide.trace", utf16, sizeof utf16);
    check_same(FLIPSIM_JSON("mem %%wide.trace %s", DDR4), expected);

    const Path script = scratch_text("pipe.sh", "gzip < \"$2\" | \"$1\" mem - " DDR4 " --json -\n");
    scratch_text("t.trace", PLAIN);
    check_same(result_json(
                   process_wait(process_start("sh %s %s %%t.trace", script.text, FLIPSIM_COMMAND))),
               expected);
    json_decref(expected);
}

static void the_summary_is_readable(void)
{
    scratch_text("t.trace", PLAIN);
    Result result = FLIPSIM("mem %%t.trace " DDR4);
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "3 (2 reads, 1 writes)");
    CHECK_CONTAINS(result.out, "of the peak of 25.40");
    result_free(&result);
}

static void bad_input_names_the_line_and_the_cause(void)
{
    static const struct {
        const char *text, *options, *message;
    } cases[] = {
        {"# nothing\n", "", "t.trace: there are no requests"},
        {"0x0 READ 0\r\n\r\n0xG READ 1\r\n", "", "t.trace:3: \"0xG\" is not a hexadecimal address"},
        {"0x10000000000000000 READ 1\n", "", "at most 64 bits"},
        {"0x0 FLUSH 1\n", "", "t.trace:1: unknown operation \"FLUSH\""},
        {"0x0 READ 0\n0x40 READ", "", "t.trace:2: the line ends before the cycle"},
        {"0xG READ 0\n0x0 READ 1\n", "", "t.trace:1: \"0xG\" is not"},
        {"cycle,addr,op\n1,000,0x0,R\n", "",
         "t.trace:2: the line has 4 fields and the header has 3"},
        {"addr,op,size,cycle\n0,R,64,1\n0,R,64", "", "t.trace:3: the line has 3 fields"},
        {"0x0 READ 1.000\n", "", "\"1.000\" is not a cycle"},
        {"0x0 READ 1.23457E+11\n", "", "is not a cycle"},
        {"0x0 READ -1\n", "", "\"-1\" is not a cycle"},
        {"0x0 READ 1,000\n", "", "without thousands separators"},
        {"0x0 READ 18446744073709551615\n", "", "beyond the last that can be simulated"},
        {"0x0 READ 18446744073709551616\n", "", "beyond the last that can be simulated"},
        {"\x1f\x8b\x08", "", "t.trace: the gzip data is cut short"},
        {"0x0 READ 0\n\x01", "", "t.trace: binary data at byte 11"},
        {"0x0 READ 1\xbf"
         "0\n",
         "", "\"1\u00bf0\" is not a cycle"},
        {PLAIN, "--set dram.trp=1000 --set dram.trefi=1100", "dram.trefi (1100) leaves no time"},
        {PLAIN, "--set dram.idd3n_ma=500", "at or above dram.idd3n_ma"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_text("t.trace", cases[i].text);
        Result result = FLIPSIM("mem %%t.trace --json %%out.json %s", cases[i].options);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i].message);
        char *left = read_whole_file(scratch_path("out.json").text, &(size_t){0});
        CHECK(!left);
        free(left);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_copy_is_near_dramsim3),
        TEST(time_runs_to_the_last_completion),
        TEST(late_requests_keep_their_order_and_addresses_wrap),
        TEST(saved_forms_give_the_same_result),
        TEST(the_summary_is_readable),
        TEST(bad_input_names_the_line_and_the_cause),
    };
    return RUN_TESTS(cases);
}
