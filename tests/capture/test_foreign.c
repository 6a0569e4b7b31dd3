/* Telling captures from other files, and naming those that people take for captures. */
#include <string.h>

#include "tests/capture/checks.h"

static void other_logs_are_named(void)
{
    static const char *const logs[][3] = {
        {"00, 01-02-2024 10:00:00, Hardware monitoring log v1.6 \n01, 01-02-2024 10:00:00, A GPU\n"
         "02, 01-02-2024 10:00:00, GPU usage ,Framerate ,Frametime ,FPS\n"
         "80, 01-02-2024 10:00:01, 97.000 ,60.000 ,16.700 ,60\n",
         "MSI Afterburner", "PresentMon --process_name"},
        {"01-02-2024, 10:00:00 a.exe benchmark completed, 600 frames rendered in 10.000 s\n"
         "    Average framerate  :   60.0 FPS\n",
         "RTSS", "PresentMon --process_name"},
        {"0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS,GPU Load\n40,50,70,60,90\n",
         "MangoHud summary", "log_interval=0"},
        {"TimeStamp;Application;Log Name;Resolution;Runtime;Avg FPS;Time (ms)\n"
         "2024-02-01T100000;a.exe;a_Log.csv;1920x1080;D3D12;60;10000\n",
         "FrameView summary", "_Log.csv"},
        {"File,Application Name,Compositor,Date and Time,Average FPS (Application)\na,b,c,d,60\n",
         "OCAT summary", "OCAT-"},
        {"Duration,Total Frames,Average FPS,Minimum FPS\n10,600,60,50\n", "PresentMon summary",
         "-stats"},
        {"Frames, Time (ms), Min, Max, Avg\n600, 10000, 50, 70, 60.000\n", "FRAPS summary",
         "Frametimes"},
        {"FPS\n60\n59\n", "FRAPS log", "Frametimes"},
        {"Application,ProcessID,TimeInSeconds2,MsBetweenAppPresents,MsBetweenLsrs\na,1,1,11,11\n",
         "headset", "_WMR"},
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        CHECK(capture_is_recognised(logs[i][0]));
        check_refused(logs[i][0], 1, logs[i][1]);
        check_refused(logs[i][0], 1, logs[i][2]);
    }
}

static void binary_files_are_named(void)
{
    static const struct {
        size_t offset;
        char bytes[20];
        const char *words;
    } files[] = {
        {72, "\x02\x00\x02\xc0", "--etl_file"},
        {72, "\x02\x00\x01\xc0", "event trace"},
        {30, "[Content_Types].xml", "Excel"},
        {0, "PK\x03\x04", "zip"},
        {0, "BZh91AY&SY", "bzip2"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char bytes[256] = {0, 0, 1, 0};
        memcpy(bytes + files[i].offset, files[i].bytes, sizeof files[i].bytes);
        Capture capture;
        Error error = {""};
        CHECK(!capture_read_bytes(&capture, "in", bytes, sizeof bytes, &error));
        CHECK_CONTAINS(error.text, files[i].words);
        CHECK(!capture_read_file(&capture, scratch_file("in", bytes, sizeof bytes).text, &error));
        CHECK_CONTAINS(error.text, files[i].words);
    }
}

static void captures_are_recognised_and_read(void)
{
    static const char *const texts[] = {
        "Recorded 2024-03-09\nApplication,TimeInSeconds\na,1\na,2\n",
        "Avg FPS 60, resolution 1080p\n\nApplication,TimeInSeconds\na,1\na,2\n",
        "Application ,TimeInSeconds \na,1\na,2\n",
        "Application\tTimeInSeconds\na\t1\na\t2\n",
        "Application | TimeInSeconds\na | 1\na | 2\n",
        "| Application | TimeInSeconds |\n|---|---|\n| a | 1 |\n| a | 2 |\n",
        "{\"Info\":{\"ProcessName\":\"a\"},\"runs\":[{\"CaptureData\":{\"TimeInSeconds\":[1,2]}}]}",
    };
    Capture expected = read_capture("Application,TimeInSeconds\na,1\na,2\n");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        CHECK(capture_is_recognised(texts[i]));
        Capture actual = read_capture(texts[i]);
        check_same_frames(&actual, &expected);
        capture_free(&actual);
    }
    capture_free(&expected);
}

static void scenarios_and_vectors_are_not(void)
{
    static const char *const texts[] = {
        "",
        "# Avg FPS at this resolution, as TimeInSeconds,MsBetweenPresents\napplication game\nend\n",
        "application\tgame\tfps=60\n",
        "{\"name\":\"fill\",\"width\":4}\n{\"name\":\"copy\"}\n",
        "name,age\nAda,36\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        CHECK(!capture_is_recognised(texts[i]));
    }
}

int main(void)
{
    const TestCase cases[] = {TEST(other_logs_are_named), TEST(binary_files_are_named),
                              TEST(captures_are_recognised_and_read),
                              TEST(scenarios_and_vectors_are_not)};
    return RUN_TESTS(cases);
}
