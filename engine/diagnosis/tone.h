#pragma once

namespace vrs {

/// What a colour means. Words or an icon always say the same.
enum class Tone { Neutral, Busy, Good, Partial, Warning, Bad };

} // namespace vrs
