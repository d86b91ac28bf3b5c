#pragma once

#include "record/advice.h"

#include <algorithm>

namespace vrs {

/// The one thing to do, exactly. wording/advice_text.cpp has a sentence for each.
enum class Action {
    // A run that has no errors.
    Wait,
    NothingToFix,
    HeedWarning,
    RaiseMemoryClock,
    SelectACard,
    RunAllMemoryTests,
    FreeMemory,
    TestAllMemory,
    // A run that has no verdict.
    TestAgain,
    FinishATest,
    SendBugReport,
    RemoveCause,
    CoolDown,
    EnableResizableBar,
    EnlargePageFile,
    CloseCardPrograms,
    CloseOtherPrograms,
    UpdateDriver,
    // Errors.
    LetItGoOn,
    TestLonger,
    LowerMemoryClock,
    LowerCoreClock,
    ResetOverclock,
    ResetAnyOverclock,
    CheckCooling,
    Reseat,
    ReturnCard,
    ReturnCounterfeit,
    TakeOutOfService,
    // Tune.
    HoldClock,
    RaiseClock,
    GoBackOrTryMore,
    UseBestClock,
    GoBack,
    StayHere,
    SetLowerClock,
    // A retest.
    ResetAndCool,
    TryAnotherSlot,
    ServiceCooler,
    ReturnIfAtStock,
    KeepTheCure,
    RepeatInFull,
    // A crash.
    FindCrashCause,
    CheckPower,
    TryAnotherSupply,
    LookBeyondCard,
    RuleOutSystemRam,
};

struct ActionKind {
    Action action;
    /// Its name in JSON and in the journal.
    const char* id;
    /// For HeedWarning, the warning's own advice takes its place.
    Advice advice;
};

/// In the order of Action.
inline constexpr auto actionKinds = std::to_array<ActionKind>({
    {Action::Wait, "wait", Advice::None},
    {Action::NothingToFix, "nothing_to_fix", Advice::None},
    {Action::HeedWarning, "heed_warning", Advice::None},
    {Action::RaiseMemoryClock, "raise_memory_clock", Advice::FixComputer},
    {Action::SelectACard, "select_a_card", Advice::TestMore},
    {Action::RunAllMemoryTests, "run_all_memory_tests", Advice::TestMore},
    {Action::FreeMemory, "free_memory", Advice::TestMore},
    {Action::TestAllMemory, "test_all_memory", Advice::TestMore},
    {Action::TestAgain, "test_again", Advice::TestMore},
    {Action::FinishATest, "finish_a_test", Advice::TestMore},
    {Action::SendBugReport, "send_bug_report", Advice::FixComputer},
    {Action::RemoveCause, "remove_cause", Advice::FixComputer},
    {Action::CoolDown, "cool_down", Advice::CheckCooling},
    {Action::EnableResizableBar, "enable_resizable_bar", Advice::FixComputer},
    {Action::EnlargePageFile, "enlarge_page_file", Advice::FixComputer},
    {Action::CloseCardPrograms, "close_card_programs", Advice::FixComputer},
    {Action::CloseOtherPrograms, "close_other_programs", Advice::FixComputer},
    {Action::UpdateDriver, "update_driver", Advice::FixComputer},
    {Action::LetItGoOn, "let_it_go_on", Advice::TestMore},
    {Action::TestLonger, "test_longer", Advice::TestMore},
    {Action::LowerMemoryClock, "lower_memory_clock", Advice::LowerClock},
    {Action::LowerCoreClock, "lower_core_clock", Advice::LowerClock},
    {Action::ResetOverclock, "reset_overclock", Advice::LowerClock},
    {Action::ResetAnyOverclock, "reset_any_overclock", Advice::LowerClock},
    {Action::CheckCooling, "check_cooling", Advice::CheckCooling},
    {Action::Reseat, "reseat", Advice::Reseat},
    {Action::ReturnCard, "return_card", Advice::Replace},
    {Action::ReturnCounterfeit, "return_counterfeit", Advice::Replace},
    {Action::TakeOutOfService, "take_out_of_service", Advice::Replace},
    {Action::HoldClock, "hold_clock", Advice::None},
    {Action::RaiseClock, "raise_clock", Advice::None},
    {Action::GoBackOrTryMore, "go_back_or_try_more", Advice::None},
    {Action::UseBestClock, "use_best_clock", Advice::TestMore},
    {Action::GoBack, "go_back", Advice::LowerClock},
    {Action::StayHere, "stay_here", Advice::TestMore},
    {Action::SetLowerClock, "set_lower_clock", Advice::LowerClock},
    {Action::ResetAndCool, "reset_and_cool", Advice::LowerClock},
    {Action::TryAnotherSlot, "try_another_slot", Advice::FixComputer},
    {Action::ServiceCooler, "service_cooler", Advice::Replace},
    {Action::ReturnIfAtStock, "return_if_at_stock", Advice::Replace},
    {Action::KeepTheCure, "keep_the_cure", Advice::None},
    {Action::RepeatInFull, "repeat_in_full", Advice::TestMore},
    {Action::FindCrashCause, "find_crash_cause", Advice::TestMore},
    {Action::CheckPower, "check_power", Advice::CheckPower},
    {Action::TryAnotherSupply, "try_another_supply", Advice::CheckPower},
    {Action::LookBeyondCard, "look_beyond_card", Advice::None},
    {Action::RuleOutSystemRam, "rule_out_system_ram", Advice::FixComputer},
});
static_assert(std::ranges::is_sorted(actionKinds, {}, &ActionKind::action));

inline const ActionKind& kindOf(Action action) {
    return actionKinds.at(static_cast<std::size_t>(action));
}

} // namespace vrs
