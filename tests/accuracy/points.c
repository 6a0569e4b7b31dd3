#include "tests/accuracy/points.h"

#include <stdio.h>

/*
 * Measured with DRAMsim3 (University of Maryland, umd-memsys/DRAMsim3 at commit 2981759), over
 * 1,000,000 cycles after 100,000 of warm-up. They are a simulator's figures, not silicon's.
 */
static const ReferencePoint points[] = {
    {"ddr4", "seq_read", {16.867, 99.2, 109.1, 179.5, 0}},
    {"ddr4", "seq_write", {16.932, 99.1, 102.0, 0, 0}},
    {"ddr4", "copy_64", {10.983, 96.5, 137.6, 446.9, 0}},
    {"ddr4", "copy_256", {10.976, 96.5, 137.6, 447.0, 0}},
    {"ddr4", "copy_2048", {10.862, 96.4, 139.0, 452.1, 0}},
    {"ddr4", "blend_64", {10.001, 94.2, 149.4, 388.0, 0}},
    {"ddr4", "blend_256", {9.629, 93.2, 153.5, 405.2, 0}},
    {"ddr4", "blend_2048", {11.689, 97.8, 132.1, 333.2, 0}},
    {"ddr4", "blend_256_serial", {6.914, 89.9, 196.3, 95.1, 0}},
    {"ddr4", "column_read", {19.01, 6.3, 166.7, 279.5, 0}},
    {"ddr4", "column_write", {18.309, 6.2, 162.3, 0, 0}},
    {"ddr4", "random_read", {20.628, 0.2, 166.1, 334.8, 0}},
    {"ddr4", "seq_read_qd1", {3.436, 99.0, 344.8, 18.0, 0}},
    {"ddr4", "random_read_qd1", {1.365, 0.1, 956.5, 46.3, 0}},
    {"ddr4", "seq_read_qd8", {12.201, 99.2, 132.1, 41.3, 0}},
    {"ddr4", "scan1080_alone", {0.498, 97.6, 2091.2, 0, 397.5}},
    {"ddr4", "scan4k_alone", {1.991, 98.8, 559.6, 0, 398.8}},
    {"ddr4", "scan1080_copy_256", {11.263, 96.4, 140.5, 455.3, 1295.9}},
    {"ddr4", "scan4k_copy_256", {12.15, 96.9, 133.6, 463.8, 1159.8}},
    {"ddr4", "scan1080_copy_2048", {11.175, 96.4, 141.5, 455.3, 1093.7}},
    {"ddr4", "scan4k_copy_2048", {12.112, 96.9, 133.9, 464.8, 1106.9}},
    {"lpddr4", "seq_read", {9.12, 98.4, 79.7, 363.2, 0}},
    {"lpddr4", "seq_write", {9.119, 98.2, 76.0, 0, 0}},
    {"lpddr4", "copy_64", {8.381, 96.1, 80.1, 616.4, 0}},
    {"lpddr4", "copy_256", {8.381, 96.1, 80.1, 616.8, 0}},
    {"lpddr4", "copy_2048", {8.399, 96.1, 80.1, 614.2, 0}},
    {"lpddr4", "blend_64", {8.208, 90.0, 84.2, 495.7, 0}},
    {"lpddr4", "blend_256", {8.05, 90.2, 84.7, 507.4, 0}},
    {"lpddr4", "blend_2048", {8.734, 97.8, 78.2, 466.8, 0}},
    {"lpddr4", "blend_256_serial", {5.655, 89.3, 97.7, 114.6, 0}},
    {"lpddr4", "column_read", {9.575, 0.0, 132.5, 940.8, 0}},
    {"lpddr4", "column_write", {9.404, 0.0, 128.8, 0, 0}},
    {"lpddr4", "random_read", {9.511, 0.1, 132.4, 817.8, 0}},
    {"lpddr4", "seq_read_qd1", {2.697, 98.1, 143.4, 22.9, 0}},
    {"lpddr4", "random_read_qd1", {1.281, 0.0, 316.5, 49.1, 0}},
    {"lpddr4", "seq_read_qd8", {9.12, 98.4, 79.6, 55.3, 0}},
    {"lpddr4", "scan1080_alone", {0.498, 96.7, 542.6, 0, 371.8}},
    {"lpddr4", "scan4k_alone", {1.99, 98.0, 175.7, 0, 398.4}},
    {"lpddr4", "scan1080_copy_256", {8.317, 95.8, 81.3, 645.1, 1752.1}},
    {"lpddr4", "scan4k_copy_256", {8.629, 96.0, 80.4, 697.5, 1558.7}},
    {"lpddr4", "scan1080_copy_2048", {8.345, 95.8, 81.2, 645.0, 1440.0}},
    {"lpddr4", "scan4k_copy_2048", {8.627, 95.9, 80.4, 695.7, 1958.8}},
    {"gddr5", "seq_read", {45.338, 99.1, 16.2, 78.1, 0}},
    {"gddr5", "seq_write", {45.385, 99.1, 15.2, 0, 0}},
    {"gddr5", "copy_64", {25.855, 96.4, 19.7, 201.9, 0}},
    {"gddr5", "copy_256", {25.857, 96.4, 19.7, 199.5, 0}},
    {"gddr5", "copy_2048", {25.138, 96.4, 19.9, 200.0, 0}},
    {"gddr5", "blend_64", {18.097, 93.2, 23.9, 220.6, 0}},
    {"gddr5", "blend_256", {19.743, 94.2, 22.8, 211.1, 0}},
    {"gddr5", "blend_2048", {30.474, 97.8, 18.3, 139.0, 0}},
    {"gddr5", "blend_256_serial", {9.933, 90.1, 33.6, 65.9, 0}},
    {"gddr5", "column_read", {8.683, 6.3, 58.6, 633.5, 0}},
    {"gddr5", "column_write", {8.671, 6.3, 57.5, 0, 0}},
    {"gddr5", "random_read", {8.18, 0.2, 61.6, 876.5, 0}},
    {"gddr5", "seq_read_qd1", {3.306, 98.5, 71.4, 18.7, 0}},
    {"gddr5", "random_read_qd1", {1.321, 0.0, 186.1, 47.8, 0}},
    {"gddr5", "seq_read_qd8", {25.007, 99.1, 19.8, 19.8, 0}},
    {"gddr5", "scan1080_alone", {0.498, 94.2, 407.1, 0, 99.4}},
    {"gddr5", "scan4k_alone", {1.991, 98.0, 110.7, 0, 136.7}},
    {"gddr5", "scan1080_copy_256", {25.783, 96.2, 19.8, 202.8, 586.3}},
    {"gddr5", "scan4k_copy_256", {26.925, 96.4, 19.4, 203.4, 625.6}},
    {"gddr5", "scan1080_copy_2048", {25.074, 96.3, 20.0, 203.0, 522.9}},
    {"gddr5", "scan4k_copy_2048", {26.195, 96.4, 19.6, 203.2, 544.9}},
    {"ddr4-bgi", "seq_read", {24.249, 99.1, 90.5, 195.1, 0}},
    {"ddr4-bgi", "seq_write", {24.141, 99.1, 83.8, 0, 0}},
    {"ddr4-bgi", "copy_256", {18.194, 87.9, 106.4, 362.9, 0}},
    {"ddr4-bgi", "copy_2048", {18.379, 87.8, 106.0, 364.0, 0}},
    {"ddr4-bgi", "column_read", {18.082, 76.4, 123.4, 259.6, 0}},
    {"ddr4-bgi", "scan4k_copy_256", {19.372, 89.4, 105.0, 363.0, 1257.5}},
    {"ddr4", "copy_256_skew", {13.307, 99.1, 123.8, 371.8, 0}},
    {"lpddr4", "copy_256_skew", {8.826, 98.2, 78.9, 577.1, 0}},
    {"gddr5", "copy_256_skew", {35.913, 99.1, 16.9, 148.7, 0}},
    {"ddr4", "column_read_p8192", {16.941, 0.0, 178.0, 271.9, 0}},
    {"lpddr4", "column_read_p8192", {9.036, 0.0, 133.5, 576.8, 0}},
    {"gddr5", "column_read_p8192", {8.158, 0.0, 61.7, 733.9, 0}},
};

/* Those called "like" have plausible timings for their kind, and are no particular part. */
static const Device devices[] = {
    {"ddr4", "preset=ddr4"},
    {"ddr4-bgi", "preset=ddr4-bgi"},
    {"lpddr4", "preset=lpddr4"},
    {"gddr5", "preset=gddr5"},
    {"ddr4-1-rank",
     "preset=ddr4 ranks=1 tck_ns=0.83 cl=17 cwl=12 trcd_read=17 trcd_write=17 trp=17 "
     "tras=39 tccd_l=6 trrd_l=6 tfaw=26 twtr_s=3 twtr_l=9 twr=18 trtp=9 trfc=420 "
     "trefi=9360"},
    {"ddr4-x16", "preset=ddr4 bank_groups=2 chips=4 trrd_s=9 trrd_l=11 tfaw=48"},
    {"ddr4-slow", "preset=ddr4-bgi ranks=4 cl=30 trcd_read=32 trcd_write=32 trp=32 tras=70 twr=40 "
                  "trtrs=2 trfc=880 trefi=6240"},
    {"ddr3-like",
     "preset=ddr4 bank_groups=1 banks_per_group=8 row_bytes=16384 tck_ns=1.25 cl=11 "
     "cwl=8 trcd_read=11 trcd_write=11 trp=11 tras=28 trrd_s=5 tfaw=24 twtr_s=6 twr=12 "
     "trtp=6 trfc=208 trefi=6240"},
    {"lpddr4-1-rank", "preset=lpddr4 ranks=1 bank_groups=1 banks_per_group=8 row_bytes=2048"},
    {"hbm-like", "preset=ddr4 ranks=1 row_bytes=2048 tck_ns=1 burst_cycles=2 cl=14 cwl=4 "
                 "trcd_read=14 trcd_write=14 trp=14 tras=34 tccd_s=1 tccd_l=2 trrd_l=6 tfaw=30 "
                 "twtr_s=6 twtr_l=8 twr=16 trtp=5 trfc=260 trefi=3900"},
    {"gddr6-like", "preset=gddr5 bank_groups=4 banks_per_group=4 row_bytes=4096 tccd_l=4 cwl=16 "
                   "tras=54 trrd_s=9 trrd_l=9 tfaw=32 t32aw=420 twtr_s=7 twr=16 trtp=3 trfc=126 "
                   "trefi=11862"},
    {"short-queues", "preset=ddr4 read_queue=16 write_buffer=16 idle_writes=4 bank_queue=4"},
};

const ReferencePoint *reference_points(size_t *count)
{
    *count = COUNT_OF(points);
    return points;
}

const Device *other_devices(size_t *count)
{
    *count = COUNT_OF(devices);
    return devices;
}

Settings reference_settings(const ReferencePoint *point)
{
    char assignment[32];
    snprintf(assignment, sizeof assignment, "preset=%s", point->preset);
    return device_settings(assignment);
}
