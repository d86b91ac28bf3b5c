// An OpenCL driver that crashes as soon as the ICD loader loads it.
#include <csignal>

[[maybe_unused]] const int crashOnLoad = std::raise(SIGSEGV);
