# Read by ctest. PoCL takes many seconds to optimise each variant of the kernels, and then keeps it in its cache.

# Otherwise PoCL builds each kernel again for large launches, and once more for --dump-kernels.
set(ENV{POCL_WORK_GROUP_SPECIALIZATION} 0)

# One test builds a variant, and the others that need it wait, so that it is not built four times at once.
function(build_first builder others)
    set(waiting ${vramscope-tests_TESTS})
    list(FILTER waiting INCLUDE REGEX "^(${others})")
    list(REMOVE_ITEM waiting ${builder})
    set_tests_properties(${waiting} PROPERTIES DEPENDS ${builder})
    set_tests_properties(${builder} PROPERTIES COST 1000)
endfunction()
build_first(Run.EveryTestPassesOnSoundMemoryOfAnOddSize "Catalogue|Kernels.Counts|Run[.]")
build_first(Findings.TheFollowUpComesEarlySoStopLosesNothing "Findings|Drawn|Journal.GivesBack|Run[.](ABusy|TheSame|ItStops|WhatA|EachPart)")

# These build variants of their own, and run them too briefly for optimising to pay.
set_tests_properties(Kernels.NothingBypassesLoadAndStore Kernels.TheBytesReportedAreTheBytesMoved
                     SelfCheck.FailsWhenWritesDoNotArrive PROPERTIES ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)
