// The spaces are as Visual Studio leaves them.
__global__ void apply(int *x);
// clang-format off
inline void launch(int *x) { apply << <1, 32 >> > (x); }
// clang-format on
