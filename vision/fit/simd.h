#pragma once

// Include this before Highway. It leaves the x86 builds that matter (AVX2, SSE4 and a portable one); the
// rows here are too short to gain from AVX-512.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
