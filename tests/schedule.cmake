# Read by ctest. PoCL takes many seconds to optimise each variant of the kernels, and then keeps it in its cache.

# One test builds the usual variant, and the others that need it wait, so that it is not built four times at once.
set(waiting ${vramscope-tests_TESTS})
list(FILTER waiting INCLUDE REGEX "^(Catalogue|Findings|Journal.GivesBack|Kernels.Counts|Run[.])")
list(REMOVE_ITEM waiting Run.EveryTestPassesOnSoundMemoryOfAnOddSize)
set_tests_properties(${waiting} PROPERTIES DEPENDS Run.EveryTestPassesOnSoundMemoryOfAnOddSize)
set_tests_properties(Run.EveryTestPassesOnSoundMemoryOfAnOddSize PROPERTIES COST 1000)

# These build variants of their own, and run them too briefly for optimising to pay.
set_tests_properties(Kernels.NothingBypassesLoadAndStore Kernels.TheBytesReportedAreTheBytesMoved
                     SelfCheck.FailsWhenWritesDoNotArrive PROPERTIES ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)
