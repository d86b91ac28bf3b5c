// An OpenCL driver that crashes as soon as the ICD loader loads it, or with HANG_INSTEAD in the environment, hangs.
#include <unistd.h>

#include <csignal>
#include <cstdlib>

[[maybe_unused]] const int failOnLoad = std::getenv("HANG_INSTEAD") != nullptr ? pause() : std::raise(SIGSEGV);
