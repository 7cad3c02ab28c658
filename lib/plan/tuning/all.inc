#include "sm_90.inc"
