# Read by ctest. PoCL takes many seconds to optimise each variant of the kernels, and then keeps it in its cache.

# Each of these builds a variant that many others use. They start first, so that no variant is built twice at once.
set_tests_properties(Matrix.QuickFindsEveryFaultWithWorkItemsInOrder Matrix.QuickFindsEveryFaultInTheWorstOrderAndAGpusShape
                     Run.EveryTestPassesOnSoundMemoryOfAnOddSize Kernels.SoundMemoryIsCleanForRandomSizesAndShapes
                     PROPERTIES COST 1000)

# These build variants of their own, and run them too briefly for optimising to pay.
set_tests_properties(Kernels.NothingBypassesLoadAndStore Kernels.TheBytesReportedAreTheBytesMoved
                     SelfCheck.FailsWhenWritesDoNotArrive PROPERTIES ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)
