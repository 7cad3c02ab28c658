/* The facts behind the tags. docs/devices.md credits their sources. */
#include "tags.h"

/* clang-format off */

/* Name; then, in units of 1024, registers in a block, and bytes of shared memory in a block (with
 * the opt-in) and in a multiprocessor; then blocks in a cluster. */
#define NVIDIA_ARCHITECTURES(X) \
  X(sm_20,  32,  48,  48,  1) \
  X(sm_21,  32,  48,  48,  1) \
  X(sm_30,  64,  48,  48,  1) \
  X(sm_32,  32,  48,  48,  1) \
  X(sm_35,  64,  48,  48,  1) \
  X(sm_37,  64,  48, 112,  1) \
  X(sm_50,  64,  48,  64,  1) \
  X(sm_52,  64,  48,  96,  1) \
  X(sm_53,  32,  48,  64,  1) \
  X(sm_60,  64,  48,  64,  1) \
  X(sm_61,  64,  48,  96,  1) \
  X(sm_62,  32,  48,  64,  1) \
  X(sm_70,  64,  96,  96,  1) \
  X(sm_72,  64,  96,  96,  1) \
  X(sm_75,  64,  64,  64,  1) \
  X(sm_80,  64, 163, 164,  1) \
  X(sm_86,  64,  99, 100,  1) \
  X(sm_87,  64, 163, 164,  1) \
  X(sm_88,  64,  99, 100,  1) \
  X(sm_89,  64,  99, 100,  1) \
  X(sm_90,  64, 227, 228, 16) \
  X(sm_100, 64, 227, 228, 16) \
  X(sm_101, 64, 227, 228,  8) \
  X(sm_103, 64, 227, 228, 16) \
  X(sm_107, 64, 227, 228,  8) \
  X(sm_110, 64, 227, 228,  8) \
  X(sm_120, 64,  99, 100,  8) \
  X(sm_121, 64,  99, 100,  8)

/* Name and lanes; then the same three sizes. On RDNA a multiprocessor is a pair of compute units. */
#define AMD_ARCHITECTURES(X) \
  X(gfx906,  64,  64,  64,  64) \
  X(gfx908,  64,  64,  64,  64) \
  X(gfx90a,  64, 128,  64,  64) \
  X(gfx942,  64, 128,  64,  64) \
  X(gfx950,  64, 128, 160, 160) \
  X(gfx1010, 32, 128,  64, 128) \
  X(gfx1011, 32, 128,  64, 128) \
  X(gfx1012, 32, 128,  64, 128) \
  X(gfx1030, 32, 128,  64, 128) \
  X(gfx1031, 32, 128,  64, 128) \
  X(gfx1032, 32, 128,  64, 128) \
  X(gfx1033, 32, 128,  64, 128) \
  X(gfx1034, 32, 128,  64, 128) \
  X(gfx1035, 32, 128,  64, 128) \
  X(gfx1036, 32, 128,  64, 128) \
  X(gfx1100, 32, 192,  64, 128) \
  X(gfx1101, 32, 192,  64, 128) \
  X(gfx1102, 32, 128,  64, 128) \
  X(gfx1103, 32, 128,  64, 128) \
  X(gfx1150, 32, 128,  64, 128) \
  X(gfx1151, 32, 192,  64, 128) \
  X(gfx1152, 32, 128,  64, 128) \
  X(gfx1153, 32, 128,  64, 128) \
  X(gfx1200, 32, 192,  64, 128) \
  X(gfx1201, 32, 192,  64, 128) \
  X(gfx1250, 32, 128, 320, 320)

#define INDEX(name, ...) name,
enum { NVIDIA_ARCHITECTURES(INDEX) AMD_ARCHITECTURES(INDEX) ARCH_COUNT };

#define K(count) ((count) * 1024)
#define NVIDIA_ARCH(name, registers, block, multiprocessor, cluster) \
  {#name, CUDACOMPAT_NVIDIA, 32, 1024, K(registers), K(48), K(block), K(multiprocessor), cluster},
#define AMD_ARCH(name, lanes, registers, block, multiprocessor) \
  {#name, CUDACOMPAT_AMD, lanes, 1024, K(registers), K(block), K(block), K(multiprocessor), 1},

static const cudacompat_arch architectures[ARCH_COUNT] = {
  NVIDIA_ARCHITECTURES(NVIDIA_ARCH)
  AMD_ARCHITECTURES(AMD_ARCH)
};

#define NVIDIA(name, arch) {"nvidia/" name, &architectures[arch]}
#define AMD(name, arch) {"amd/" name, &architectures[arch]}

/* Memory sizes, boards and laptop editions that keep the architecture need no line: the lookup
 * passes over them. A name that was sold with two architectures has a line for each. */
const cc_product cc_products[] = {
  NVIDIA("gb10", sm_121),
  NVIDIA("dgx-spark", sm_121),

  NVIDIA("geforce-rtx-5090", sm_120),
  NVIDIA("geforce-rtx-5090-d", sm_120),
  NVIDIA("geforce-rtx-5090-d-v2", sm_120),
  NVIDIA("geforce-rtx-5080", sm_120),
  NVIDIA("geforce-rtx-5070-ti", sm_120),
  NVIDIA("geforce-rtx-5070", sm_120),
  NVIDIA("geforce-rtx-5060-ti", sm_120),
  NVIDIA("geforce-rtx-5060", sm_120),
  NVIDIA("geforce-rtx-5050", sm_120),
  NVIDIA("rtx-pro-6000-blackwell", sm_120),
  NVIDIA("rtx-pro-5000-blackwell", sm_120),
  NVIDIA("rtx-pro-4500-blackwell", sm_120),
  NVIDIA("rtx-pro-4000-blackwell", sm_120),
  NVIDIA("rtx-pro-3000-blackwell", sm_120),
  NVIDIA("rtx-pro-2000-blackwell", sm_120),
  NVIDIA("rtx-pro-1000-blackwell", sm_120),
  NVIDIA("rtx-pro-500-blackwell", sm_120),
  NVIDIA("rtx-6000d", sm_120),
  NVIDIA("rtx-pro-6000d-blackwell", sm_120),

  NVIDIA("jetson-agx-thor", sm_110),
  NVIDIA("jetson-t5000", sm_110),
  NVIDIA("jetson-t4000", sm_110),

  NVIDIA("b300", sm_103),
  NVIDIA("gb300", sm_103),

  NVIDIA("b200", sm_100),
  NVIDIA("gb200", sm_100),
  NVIDIA("b100", sm_100),

  NVIDIA("h100", sm_90),
  NVIDIA("h100l", sm_90),
  NVIDIA("h200", sm_90),
  NVIDIA("gh200", sm_90),
  NVIDIA("h800", sm_90),
  NVIDIA("h800l", sm_90),
  NVIDIA("h20", sm_90),
  NVIDIA("h20-3e", sm_90),

  NVIDIA("l4", sm_89),
  NVIDIA("l40", sm_89),
  NVIDIA("l40s", sm_89),
  NVIDIA("l40g", sm_89),
  NVIDIA("l20", sm_89),
  NVIDIA("l2", sm_89),
  NVIDIA("geforce-rtx-4090", sm_89),
  NVIDIA("geforce-rtx-4090-d", sm_89),
  NVIDIA("geforce-rtx-4080-super", sm_89),
  NVIDIA("geforce-rtx-4080", sm_89),
  NVIDIA("geforce-rtx-4070-ti-super", sm_89),
  NVIDIA("geforce-rtx-4070-ti", sm_89),
  NVIDIA("geforce-rtx-4070-super", sm_89),
  NVIDIA("geforce-rtx-4070", sm_89),
  NVIDIA("geforce-rtx-4060-ti", sm_89),
  NVIDIA("geforce-rtx-4060", sm_89),
  NVIDIA("geforce-rtx-4050", sm_89),
  NVIDIA("geforce-rtx-3050-a", sm_89),
  NVIDIA("rtx-6000-ada", sm_89),
  NVIDIA("rtx-5880-ada", sm_89),
  NVIDIA("rtx-5000-ada", sm_89),
  NVIDIA("rtx-4500-ada", sm_89),
  NVIDIA("rtx-4000-ada", sm_89),
  NVIDIA("rtx-3500-ada", sm_89),
  NVIDIA("rtx-3000-ada", sm_89),
  NVIDIA("rtx-2000-ada", sm_89),
  NVIDIA("rtx-2000e-ada", sm_89),
  NVIDIA("rtx-1000-ada", sm_89),
  NVIDIA("rtx-500-ada", sm_89),

  NVIDIA("jetson-agx-orin", sm_87),
  NVIDIA("jetson-orin-nx", sm_87),
  NVIDIA("jetson-orin-nano", sm_87),
  NVIDIA("jetson-orin-nano-super", sm_87),

  NVIDIA("a40", sm_86),
  NVIDIA("a16", sm_86),
  NVIDIA("a10", sm_86),
  NVIDIA("a10g", sm_86),
  NVIDIA("a10m", sm_86),
  NVIDIA("a2", sm_86),
  NVIDIA("rtx-a6000", sm_86),
  NVIDIA("rtx-a5500", sm_86),
  NVIDIA("rtx-a5000", sm_86),
  NVIDIA("rtx-a4500", sm_86),
  NVIDIA("rtx-a4000", sm_86),
  NVIDIA("rtx-a4000h", sm_86),
  NVIDIA("rtx-a3000", sm_86),
  NVIDIA("rtx-a2000", sm_86),
  NVIDIA("rtx-a1000", sm_86),
  NVIDIA("rtx-a500", sm_86),
  NVIDIA("rtx-a400", sm_86),
  NVIDIA("geforce-rtx-3090-ti", sm_86),
  NVIDIA("geforce-rtx-3090", sm_86),
  NVIDIA("geforce-rtx-3080-ti", sm_86),
  NVIDIA("geforce-rtx-3080", sm_86),
  NVIDIA("geforce-rtx-3070-ti", sm_86),
  NVIDIA("geforce-rtx-3070", sm_86),
  NVIDIA("geforce-rtx-3060-ti", sm_86),
  NVIDIA("geforce-rtx-3060", sm_86),
  NVIDIA("geforce-rtx-3050-ti", sm_86),
  NVIDIA("geforce-rtx-3050", sm_86),
  NVIDIA("geforce-rtx-2050", sm_86),
  NVIDIA("geforce-mx570", sm_86),
  NVIDIA("geforce-mx570-a", sm_86),
  NVIDIA("cmp-90hx", sm_86),
  NVIDIA("cmp-70hx", sm_86),

  NVIDIA("a100", sm_80),
  NVIDIA("a100x", sm_80),
  NVIDIA("a100-pg509-200", sm_80),
  NVIDIA("a800", sm_80),
  NVIDIA("a30", sm_80),
  NVIDIA("a30x", sm_80),
  NVIDIA("ax800", sm_80),
  NVIDIA("cmp-170hx", sm_80),

  NVIDIA("t4", sm_75),
  NVIDIA("t4g", sm_75),
  NVIDIA("tesla-t10", sm_75),
  NVIDIA("titan-rtx", sm_75),
  NVIDIA("quadro-rtx-8000", sm_75),
  NVIDIA("quadro-rtx-6000", sm_75),
  NVIDIA("quadro-rtx-5000", sm_75),
  NVIDIA("quadro-rtx-4000", sm_75),
  NVIDIA("quadro-rtx-3000", sm_75),
  NVIDIA("rtx-5000", sm_75),
  NVIDIA("rtx-4000", sm_75),
  NVIDIA("rtx-3000", sm_75),
  NVIDIA("t2000", sm_75),
  NVIDIA("t1200", sm_75),
  NVIDIA("t1000", sm_75),
  NVIDIA("t600", sm_75),
  NVIDIA("t550", sm_75),
  NVIDIA("t500", sm_75),
  NVIDIA("t400", sm_75),
  NVIDIA("t400e", sm_75),
  NVIDIA("geforce-rtx-2080-ti", sm_75),
  NVIDIA("geforce-rtx-2080-super", sm_75),
  NVIDIA("geforce-rtx-2080", sm_75),
  NVIDIA("geforce-rtx-2070-super", sm_75),
  NVIDIA("geforce-rtx-2070", sm_75),
  NVIDIA("geforce-rtx-2060-super", sm_75),
  NVIDIA("geforce-rtx-2060", sm_75),
  NVIDIA("geforce-gtx-1660-ti", sm_75),
  NVIDIA("geforce-gtx-1660-super", sm_75),
  NVIDIA("geforce-gtx-1660", sm_75),
  NVIDIA("geforce-gtx-1650-ti", sm_75),
  NVIDIA("geforce-gtx-1650-super", sm_75),
  NVIDIA("geforce-gtx-1650", sm_75),
  NVIDIA("geforce-gtx-1630", sm_75),
  NVIDIA("geforce-mx550", sm_75),
  NVIDIA("geforce-mx450", sm_75),
  NVIDIA("cmp-50hx", sm_75),
  NVIDIA("cmp-40hx", sm_75),
  NVIDIA("cmp-30hx", sm_75),

  NVIDIA("jetson-agx-xavier", sm_72),
  NVIDIA("jetson-xavier-nx", sm_72),

  NVIDIA("v100", sm_70),
  NVIDIA("v100s", sm_70),
  NVIDIA("titan-v", sm_70),
  NVIDIA("quadro-gv100", sm_70),

  NVIDIA("jetson-tx2", sm_62),
  NVIDIA("tegra-x2", sm_62),

  NVIDIA("tesla-p40", sm_61),
  NVIDIA("tesla-p6", sm_61),
  NVIDIA("tesla-p4", sm_61),
  NVIDIA("quadro-p6000", sm_61),
  NVIDIA("quadro-p5200", sm_61),
  NVIDIA("quadro-p5000", sm_61),
  NVIDIA("quadro-p4200", sm_61),
  NVIDIA("quadro-p4000", sm_61),
  NVIDIA("quadro-p3200", sm_61),
  NVIDIA("quadro-p3000", sm_61),
  NVIDIA("quadro-p2200", sm_61),
  NVIDIA("quadro-p2000", sm_61),
  NVIDIA("quadro-p1000", sm_61),
  NVIDIA("quadro-p620", sm_61),
  NVIDIA("quadro-p600", sm_61),
  NVIDIA("quadro-p520", sm_61),
  NVIDIA("quadro-p500", sm_61),
  NVIDIA("quadro-p400", sm_61),
  NVIDIA("p620", sm_61),
  NVIDIA("p520", sm_61),
  NVIDIA("titan-xp", sm_61),
  NVIDIA("titan-x", sm_61),
  NVIDIA("titan-x-pascal", sm_61),
  NVIDIA("geforce-gtx-1080-ti", sm_61),
  NVIDIA("geforce-gtx-1080", sm_61),
  NVIDIA("geforce-gtx-1070-ti", sm_61),
  NVIDIA("geforce-gtx-1070", sm_61),
  NVIDIA("geforce-gtx-1060", sm_61),
  NVIDIA("geforce-gtx-1050-ti", sm_61),
  NVIDIA("geforce-gtx-1050", sm_61),
  NVIDIA("geforce-gt-1030", sm_61),
  NVIDIA("geforce-gt-1010", sm_61),
  NVIDIA("geforce-mx350", sm_61),
  NVIDIA("geforce-mx330", sm_61),
  NVIDIA("geforce-mx250", sm_61),
  NVIDIA("geforce-mx230", sm_61),
  NVIDIA("geforce-mx150", sm_61),

  NVIDIA("tesla-p100", sm_60),
  NVIDIA("quadro-gp100", sm_60),

  NVIDIA("jetson-nano", sm_53),
  NVIDIA("jetson-tx1", sm_53),
  NVIDIA("tegra-x1", sm_53),

  NVIDIA("tesla-m60", sm_52),
  NVIDIA("tesla-m40", sm_52),
  NVIDIA("tesla-m6", sm_52),
  NVIDIA("tesla-m4", sm_52),
  NVIDIA("quadro-m6000", sm_52),
  NVIDIA("quadro-m5500m", sm_52),
  NVIDIA("quadro-m5000", sm_52),
  NVIDIA("quadro-m5000m", sm_52),
  NVIDIA("quadro-m4000", sm_52),
  NVIDIA("quadro-m4000m", sm_52),
  NVIDIA("quadro-m3000m", sm_52),
  NVIDIA("quadro-m2200", sm_52),
  NVIDIA("quadro-m2000", sm_52),
  NVIDIA("geforce-gtx-titan-x", sm_52),
  NVIDIA("geforce-gtx-980-ti", sm_52),
  NVIDIA("geforce-gtx-980", sm_52),
  NVIDIA("geforce-gtx-980m", sm_52),
  NVIDIA("geforce-gtx-970", sm_52),
  NVIDIA("geforce-gtx-970m", sm_52),
  NVIDIA("geforce-gtx-965m", sm_52),
  NVIDIA("geforce-gtx-960", sm_52),
  NVIDIA("geforce-gtx-950", sm_52),

  NVIDIA("tesla-m10", sm_50),
  NVIDIA("quadro-m2000m", sm_50),
  NVIDIA("quadro-m1200", sm_50),
  NVIDIA("quadro-m1000m", sm_50),
  NVIDIA("quadro-m620", sm_50),
  NVIDIA("quadro-m600m", sm_50),
  NVIDIA("quadro-m520", sm_50),
  NVIDIA("quadro-m500m", sm_50),
  NVIDIA("quadro-k2200", sm_50),
  NVIDIA("quadro-k2200m", sm_50),
  NVIDIA("quadro-k1200", sm_50),
  NVIDIA("quadro-k620", sm_50),
  NVIDIA("quadro-k620m", sm_50),
  NVIDIA("nvs-810", sm_50),
  NVIDIA("geforce-gtx-960m", sm_50),
  NVIDIA("geforce-gtx-950m", sm_50),
  NVIDIA("geforce-gtx-860m-sm-50", sm_50),
  NVIDIA("geforce-gtx-850m", sm_50),
  NVIDIA("geforce-gtx-750-ti", sm_50),
  NVIDIA("geforce-gtx-750", sm_50),
  NVIDIA("geforce-mx130", sm_50),
  NVIDIA("geforce-mx110", sm_50),
  NVIDIA("geforce-940mx", sm_50),
  NVIDIA("geforce-940m", sm_50),
  NVIDIA("geforce-930mx", sm_50),
  NVIDIA("geforce-930m", sm_50),
  NVIDIA("geforce-920mx", sm_50),
  NVIDIA("geforce-840m", sm_50),
  NVIDIA("geforce-830m", sm_50),

  NVIDIA("tesla-k80", sm_37),

  NVIDIA("tesla-k40", sm_35),
  NVIDIA("tesla-k40c", sm_35),
  NVIDIA("tesla-k40m", sm_35),
  NVIDIA("tesla-k20", sm_35),
  NVIDIA("tesla-k20c", sm_35),
  NVIDIA("tesla-k20m", sm_35),
  NVIDIA("tesla-k20x", sm_35),
  NVIDIA("tesla-k20xm", sm_35),
  NVIDIA("quadro-k6000", sm_35),
  NVIDIA("quadro-k5200", sm_35),
  NVIDIA("quadro-k610m", sm_35),
  NVIDIA("quadro-k510m", sm_35),
  NVIDIA("geforce-gtx-titan-z", sm_35),
  NVIDIA("geforce-gtx-titan-black", sm_35),
  NVIDIA("geforce-gtx-titan", sm_35),
  NVIDIA("geforce-gtx-780-ti", sm_35),
  NVIDIA("geforce-gtx-780", sm_35),
  NVIDIA("geforce-gt-730", sm_35),
  NVIDIA("geforce-gt-730-ddr3-64bit", sm_35),
  NVIDIA("geforce-gt-720", sm_35),
  NVIDIA("geforce-gt-710", sm_35),
  NVIDIA("geforce-gt-705", sm_35),
  NVIDIA("geforce-gt-640-gddr5", sm_35),
  NVIDIA("geforce-gt-630-sm-35", sm_35),
  NVIDIA("geforce-gt-740m-sm-35", sm_35),
  NVIDIA("geforce-gt-735m", sm_35),
  NVIDIA("geforce-gt-730m-sm-35", sm_35),
  NVIDIA("geforce-gt-720m-sm-35", sm_35),
  NVIDIA("geforce-920m", sm_35),
  NVIDIA("geforce-910m", sm_35),
  NVIDIA("geforce-710m-sm-35", sm_35),

  NVIDIA("jetson-tk1", sm_32),
  NVIDIA("tegra-k1", sm_32),

  NVIDIA("tesla-k10", sm_30),
  NVIDIA("grid-k520", sm_30),
  NVIDIA("quadro-k5000", sm_30),
  NVIDIA("quadro-k4200", sm_30),
  NVIDIA("quadro-k4000", sm_30),
  NVIDIA("quadro-k2000", sm_30),
  NVIDIA("quadro-k2000d", sm_30),
  NVIDIA("quadro-k600", sm_30),
  NVIDIA("quadro-k420", sm_30),
  NVIDIA("quadro-410", sm_30),
  NVIDIA("quadro-k6000m", sm_30),
  NVIDIA("quadro-k5200m", sm_30),
  NVIDIA("quadro-k5100m", sm_30),
  NVIDIA("quadro-k4200m", sm_30),
  NVIDIA("quadro-k4100m", sm_30),
  NVIDIA("quadro-k3100m", sm_30),
  NVIDIA("quadro-k2100m", sm_30),
  NVIDIA("quadro-k1100m", sm_30),
  NVIDIA("quadro-k500m", sm_30),
  NVIDIA("nvs-510", sm_30),
  NVIDIA("geforce-gtx-770", sm_30),
  NVIDIA("geforce-gtx-760", sm_30),
  NVIDIA("geforce-gtx-690", sm_30),
  NVIDIA("geforce-gtx-680", sm_30),
  NVIDIA("geforce-gtx-670", sm_30),
  NVIDIA("geforce-gtx-660-ti", sm_30),
  NVIDIA("geforce-gtx-660", sm_30),
  NVIDIA("geforce-gtx-650-ti-boost", sm_30),
  NVIDIA("geforce-gtx-650-ti", sm_30),
  NVIDIA("geforce-gtx-650", sm_30),
  NVIDIA("geforce-gtx-880m", sm_30),
  NVIDIA("geforce-gtx-870m", sm_30),
  NVIDIA("geforce-gtx-860m-sm-30", sm_30),
  NVIDIA("geforce-gtx-780m", sm_30),
  NVIDIA("geforce-gtx-770m", sm_30),
  NVIDIA("geforce-gtx-765m", sm_30),
  NVIDIA("geforce-gtx-760m", sm_30),
  NVIDIA("geforce-gtx-680mx", sm_30),
  NVIDIA("geforce-gtx-680m", sm_30),
  NVIDIA("geforce-gtx-675mx", sm_30),
  NVIDIA("geforce-gtx-670mx", sm_30),
  NVIDIA("geforce-gtx-660m", sm_30),
  NVIDIA("geforce-gt-740", sm_30),
  NVIDIA("geforce-gt-640-sm-30", sm_30),
  NVIDIA("geforce-gt-755m", sm_30),
  NVIDIA("geforce-gt-750m", sm_30),
  NVIDIA("geforce-gt-745m", sm_30),
  NVIDIA("geforce-gt-740m", sm_30),
  NVIDIA("geforce-gt-730m", sm_30),
  NVIDIA("geforce-gt-650m", sm_30),
  NVIDIA("geforce-gt-645m", sm_30),
  NVIDIA("geforce-gt-640m", sm_30),
  NVIDIA("geforce-gt-640m-le", sm_30),

  NVIDIA("quadro-2000", sm_21),
  NVIDIA("quadro-600", sm_21),
  NVIDIA("nvs-315", sm_21),
  NVIDIA("nvs-310", sm_21),
  NVIDIA("nvs-5400m", sm_21),
  NVIDIA("nvs-5200m", sm_21),
  NVIDIA("nvs-4200m", sm_21),
  NVIDIA("geforce-gtx-560-ti", sm_21),
  NVIDIA("geforce-gtx-550-ti", sm_21),
  NVIDIA("geforce-gtx-460", sm_21),
  NVIDIA("geforce-gtx-675m", sm_21),
  NVIDIA("geforce-gtx-670m", sm_21),
  NVIDIA("geforce-gtx-580m", sm_21),
  NVIDIA("geforce-gtx-570m", sm_21),
  NVIDIA("geforce-gtx-560m", sm_21),
  NVIDIA("geforce-gtx-485m", sm_21),
  NVIDIA("geforce-gtx-470m", sm_21),
  NVIDIA("geforce-gtx-460m", sm_21),
  NVIDIA("geforce-gts-450", sm_21),
  NVIDIA("geforce-gt-730-ddr3-128bit", sm_21),
  NVIDIA("geforce-gt-710-sm-21", sm_21),
  NVIDIA("geforce-gt-705-sm-21", sm_21),
  NVIDIA("geforce-gt-640-gddr3", sm_21),
  NVIDIA("geforce-gt-630", sm_21),
  NVIDIA("geforce-gt-620", sm_21),
  NVIDIA("geforce-gt-610", sm_21),
  NVIDIA("geforce-gt-520", sm_21),
  NVIDIA("geforce-gt-440", sm_21),
  NVIDIA("geforce-gt-430", sm_21),
  NVIDIA("geforce-gt-720m", sm_21),
  NVIDIA("geforce-gt-640m-le-sm-21", sm_21),
  NVIDIA("geforce-gt-635m", sm_21),
  NVIDIA("geforce-gt-630m", sm_21),
  NVIDIA("geforce-gt-625m", sm_21),
  NVIDIA("geforce-gt-620m", sm_21),
  NVIDIA("geforce-gt-555m", sm_21),
  NVIDIA("geforce-gt-550m", sm_21),
  NVIDIA("geforce-gt-540m", sm_21),
  NVIDIA("geforce-gt-525m", sm_21),
  NVIDIA("geforce-gt-520mx", sm_21),
  NVIDIA("geforce-gt-520m", sm_21),
  NVIDIA("geforce-gt-445m", sm_21),
  NVIDIA("geforce-gt-435m", sm_21),
  NVIDIA("geforce-gt-420m", sm_21),
  NVIDIA("geforce-gt-415m", sm_21),
  NVIDIA("geforce-820m", sm_21),
  NVIDIA("geforce-800m", sm_21),
  NVIDIA("geforce-710m", sm_21),
  NVIDIA("geforce-705m", sm_21),
  NVIDIA("geforce-610m", sm_21),
  NVIDIA("geforce-410m", sm_21),

  NVIDIA("tesla-c2075", sm_20),
  NVIDIA("tesla-c2070", sm_20),
  NVIDIA("tesla-c2050", sm_20),
  NVIDIA("quadro-plex-7000", sm_20),
  NVIDIA("quadro-6000", sm_20),
  NVIDIA("quadro-5000", sm_20),
  NVIDIA("quadro-4000", sm_20),
  NVIDIA("geforce-gtx-590", sm_20),
  NVIDIA("geforce-gtx-580", sm_20),
  NVIDIA("geforce-gtx-570", sm_20),
  NVIDIA("geforce-gtx-560-ti-448", sm_20),
  NVIDIA("geforce-gtx-480", sm_20),
  NVIDIA("geforce-gtx-470", sm_20),
  NVIDIA("geforce-gtx-465", sm_20),
  NVIDIA("geforce-gtx-480m", sm_20),

  AMD("mi455x", gfx1250),

  AMD("mi355x", gfx950),
  AMD("mi350x", gfx950),
  AMD("mi350p", gfx950),

  AMD("mi325x", gfx942),
  AMD("mi308x", gfx942),
  AMD("mi300x", gfx942),
  AMD("mi300a", gfx942),

  AMD("mi250x", gfx90a),
  AMD("mi250", gfx90a),
  AMD("mi210", gfx90a),

  AMD("mi100", gfx908),

  AMD("mi60", gfx906),
  AMD("mi50", gfx906),
  AMD("radeon-vii", gfx906),
  AMD("radeon-pro-vii", gfx906),

  AMD("radeon-rx-9070-xt", gfx1201),
  AMD("radeon-rx-9070-gre", gfx1201),
  AMD("radeon-rx-9070", gfx1201),
  AMD("radeon-ai-pro-r9700", gfx1201),

  AMD("radeon-rx-9060-xt", gfx1200),
  AMD("radeon-rx-9060", gfx1200),
  AMD("radeon-rx-9050", gfx1200),

  AMD("radeon-860m", gfx1152),
  AMD("radeon-840m", gfx1152),

  AMD("radeon-8060s", gfx1151),
  AMD("radeon-8050s", gfx1151),
  AMD("radeon-8040s", gfx1151),

  AMD("radeon-890m", gfx1150),
  AMD("radeon-880m", gfx1150),

  AMD("radeon-780m", gfx1103),
  AMD("radeon-760m", gfx1103),
  AMD("radeon-740m", gfx1103),

  AMD("radeon-rx-7700s", gfx1102),
  AMD("radeon-rx-7650-gre", gfx1102),
  AMD("radeon-rx-7600-xt", gfx1102),
  AMD("radeon-rx-7600", gfx1102),
  AMD("radeon-rx-7600m-xt", gfx1102),
  AMD("radeon-rx-7600m", gfx1102),
  AMD("radeon-rx-7600s", gfx1102),
  AMD("radeon-rx-7400", gfx1102),
  AMD("radeon-pro-w7600", gfx1102),
  AMD("radeon-pro-w7500", gfx1102),
  AMD("radeon-pro-w7400", gfx1102),

  AMD("radeon-rx-7800-xt", gfx1101),
  AMD("radeon-rx-7800m", gfx1101),
  AMD("radeon-rx-7700-xt", gfx1101),
  AMD("radeon-rx-7700", gfx1101),
  AMD("radeon-pro-w7700", gfx1101),
  AMD("radeon-pro-v710", gfx1101),

  AMD("radeon-rx-7900-xtx", gfx1100),
  AMD("radeon-rx-7900-xt", gfx1100),
  AMD("radeon-rx-7900-gre", gfx1100),
  AMD("radeon-rx-7900m", gfx1100),
  AMD("radeon-pro-w7900", gfx1100),
  AMD("radeon-pro-w7900d", gfx1100),
  AMD("radeon-pro-w7800", gfx1100),

  AMD("radeon-680m", gfx1035),
  AMD("radeon-660m", gfx1035),

  AMD("radeon-rx-6550m", gfx1034),
  AMD("radeon-rx-6500-xt", gfx1034),
  AMD("radeon-rx-6500", gfx1034),
  AMD("radeon-rx-6500m", gfx1034),
  AMD("radeon-rx-6450m", gfx1034),
  AMD("radeon-rx-6400", gfx1034),
  AMD("radeon-rx-6300", gfx1034),
  AMD("radeon-rx-6300m", gfx1034),
  AMD("radeon-pro-w6500m", gfx1034),
  AMD("radeon-pro-w6400", gfx1034),
  AMD("radeon-pro-w6300", gfx1034),
  AMD("radeon-pro-w6300m", gfx1034),

  AMD("radeon-rx-6800s", gfx1032),
  AMD("radeon-rx-6750-gre-10gb", gfx1032),
  AMD("radeon-rx-6700s", gfx1032),
  AMD("radeon-rx-6650-xt", gfx1032),
  AMD("radeon-rx-6650m-xt", gfx1032),
  AMD("radeon-rx-6650m", gfx1032),
  AMD("radeon-rx-6600-xt", gfx1032),
  AMD("radeon-rx-6600", gfx1032),
  AMD("radeon-rx-6600-le", gfx1032),
  AMD("radeon-rx-6600m", gfx1032),
  AMD("radeon-rx-6600s", gfx1032),
  AMD("radeon-pro-w6600", gfx1032),
  AMD("radeon-pro-w6600m", gfx1032),

  AMD("radeon-rx-6800m", gfx1031),
  AMD("radeon-rx-6850m-xt", gfx1031),
  AMD("radeon-rx-6750-xt", gfx1031),
  AMD("radeon-rx-6750-gre-12gb", gfx1031),
  AMD("radeon-rx-6700-xt", gfx1031),
  AMD("radeon-rx-6700", gfx1031),
  AMD("radeon-rx-6700m", gfx1031),

  AMD("radeon-rx-6950-xt", gfx1030),
  AMD("radeon-rx-6900-xt", gfx1030),
  AMD("radeon-rx-6800-xt", gfx1030),
  AMD("radeon-rx-6800", gfx1030),
  AMD("radeon-pro-w6800", gfx1030),
  AMD("radeon-pro-v620", gfx1030),

  AMD("radeon-rx-5500-xt", gfx1012),
  AMD("radeon-rx-5500", gfx1012),
  AMD("radeon-rx-5500m", gfx1012),
  AMD("radeon-rx-5300", gfx1012),
  AMD("radeon-rx-5300m", gfx1012),
  AMD("radeon-pro-w5500", gfx1012),
  AMD("radeon-pro-w5500m", gfx1012),
  AMD("radeon-pro-5500m", gfx1012),
  AMD("radeon-pro-5300", gfx1012),
  AMD("radeon-pro-5300m", gfx1012),

  AMD("radeon-pro-v540", gfx1011),
  AMD("radeon-pro-v520", gfx1011),
  AMD("radeon-pro-5600m", gfx1011),

  AMD("radeon-rx-5700-xt", gfx1010),
  AMD("radeon-rx-5700-xt-50th-anniversary", gfx1010),
  AMD("radeon-rx-5700", gfx1010),
  AMD("radeon-rx-5700m", gfx1010),
  AMD("radeon-rx-5600-xt", gfx1010),
  AMD("radeon-rx-5600", gfx1010),
  AMD("radeon-rx-5600m", gfx1010),
  AMD("radeon-pro-w5700", gfx1010),
};

/* clang-format on */

size_t cudacompat_tag_count(void) { return sizeof cc_products / sizeof *cc_products; }

size_t cc_arch_count(void) { return ARCH_COUNT; }

const cudacompat_arch *cudacompat_arch_at(size_t index) {
  return index < ARCH_COUNT ? &architectures[index] : NULL;
}

const char *cc_arch_limits(size_t index, int multiprocessors, cc_limits *limits) {
  const cudacompat_arch *arch = &architectures[index];
  *limits = (cc_limits){.multiprocessors = multiprocessors,
                        .warp_size = arch->warp_size,
                        .max_threads = arch->max_threads_per_block,
                        .shared_per_block = arch->shared_per_block_optin,
                        .shared_per_multiprocessor = arch->shared_per_multiprocessor,
                        .max_cluster = arch->max_cluster,
                        .dependent_launch = arch->vendor == CUDACOMPAT_NVIDIA && index >= sm_90,
                        .cooperative_launch = true};
  return arch->name;
}
