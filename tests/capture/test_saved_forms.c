/* A file that has been through a spreadsheet, an editor or a shell reads like the original. */
#include <string.h>

#include "tests/capture/checks.h"

#define HEADER                                                                           \
    "Application,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,TimeInSeconds," \
    "MsUntilRenderComplete,QPCTime\n"
#define FIRST "a.exe,0x1F0,-1,1,Composed: Flip,1.250,16.667,100\n"
#define SECOND "a.exe,0x1F0,0,0,Composed: Flip,1.2625,4.125,200\n"
#define CLEAN HEADER FIRST SECOND
#define BOM "\xef\xbb\xbf"

static void any_delimiter_and_decimal_mark(void)
{
    for (const char *delimiter = ";\t|"; *delimiter; delimiter++) {
        char text[] = CLEAN;
        for (char *comma = text; (comma = strchr(comma, ','));) {
            *comma = *delimiter;
        }
        check_reads_like(text, CLEAN, NULL);
        for (char *point = text; (point = strchr(point, '.')); point++) {
            *point = point[1] == 'e' ? '.' : ',';
        }
        check_reads_like(text, CLEAN, NULL);
    }
}

static void an_empty_cell_between_tabs_keeps_its_place(void)
{
    check_reads_like("Note\tMore\tTimeInSeconds\n\t\t1\n", "TimeInSeconds\n1\n", "there is no");
}

static void spelling_quotes_and_padding(void)
{
    check_reads_like(BOM "APPLICATION, swap_chain_address ,Sync Interval,allowstearing,"
                         "\"Present Mode\",time_in_seconds,msUntilRenderComplete,,\r\n"
                         "\" a.exe \", 0X00001f0 ,\u22121,TRUE,composed: flip,\"1.25\","
                         "\u00a016.667\u00a0,,,\r\n"
                         "a.exe,496,0.0,false,COMPOSED FLIP,+1.2625,4125E-3,\"two\r\nlines\"\r\n",
                     CLEAN, NULL);
    check_reads_like(HEADER "a.exe,00001F0,-1,1,Composed: Flip,\"1,25\",\"16,667\",100\n",
                     HEADER FIRST, NULL);
}

static void lines_that_are_not_frames(void)
{
    check_reads_like("sep=,\n\"Run 3\nApplication,a.exe\n//Comment=\"odd\n,,,\n\n" HEADER "\n" FIRST
                     "# TimeInSeconds, \"again\n,,,,,,\n" SECOND "  \n",
                     CLEAN, NULL);
    check_reads_like(HEADER FIRST "#" FIRST SECOND, CLEAN, "in.csv:3: a row begins like a comment");
}

static void joined_files(void)
{
    const char *warning = "the header is repeated";
    check_reads_like(HEADER FIRST BOM "//Part=2\n" HEADER SECOND, CLEAN, warning);
    check_reads_like(HEADER SECOND HEADER FIRST HEADER, CLEAN, warning);
    check_reads_like(HEADER FIRST "TimeInSeconds,MsUntilRenderComplete,PresentMode,SyncInterval,"
                                  "Application,SwapChainAddress\n"
                                  "1.2625,4.125,Composed: Flip,0,a.exe,0x1F0\n",
                     CLEAN, warning);
    check_refused(CLEAN CLEAN, 5, "two recordings");
    check_refused(HEADER "a.exe,0x1F0,-1,1,Composed: Flip,1.250,16.667,100" CLEAN, 2,
                  "a line of its own");
}

static void a_last_row_cut_anywhere_is_left_out(void)
{
    const size_t row_start = strlen(HEADER FIRST);
    const size_t last_cell = strlen(CLEAN) - strlen("200\n");
    for (size_t length = row_start + 1; length < strlen(CLEAN); length++) {
        char text[] = CLEAN;
        text[length] = '\0';
        if (length < last_cell) {
            check_reads_like(text, HEADER FIRST, "in.csv:3: the last row is cut short");
        } else {
            check_reads_like(text, CLEAN, NULL);
        }
    }
    check_reads_like(CLEAN "a.exe,0x1F0,0,0,Other,2,3,\"3", CLEAN, "cut short");
    check_reads_like(CLEAN "a.exe,0x1F0\n\n", CLEAN, "cut short");
}

int main(void)
{
    const TestCase cases[] = {
        TEST(any_delimiter_and_decimal_mark),
        TEST(an_empty_cell_between_tabs_keeps_its_place),
        TEST(spelling_quotes_and_padding),
        TEST(lines_that_are_not_frames),
        TEST(joined_files),
        TEST(a_last_row_cut_anywhere_is_left_out),
    };
    return RUN_TESTS(cases);
}
