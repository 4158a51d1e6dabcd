// What the fuzzers share: the options that an input asks for, and how a finding ends the run.
#pragma once

#include "spirule/spirule.h"

namespace spirule::fuzz {

/// A text's first line may be this, followed by options of `spirule`.
inline constexpr std::string_view kFlagsLine = "// flags:";

Options optionsOf(std::string_view text);

/// Says what is wrong and aborts, so that libFuzzer keeps the input.
[[noreturn]] void found(std::string_view what, std::string_view detail = {});

/// The validator's complaint, or nothing.
std::string faultOf(Span<uint32_t> words, std::string_view environment = {});

/// A failure has an error with a place, a success has none, and no message disturbs a terminal.
void checkDiagnostics(const Result &result);

/// Reads and verifies a text, and prints it. Nothing if it is refused, and `error` says why.
std::optional<std::string> reprint(std::string_view text, bool generic, std::string &error);

} // namespace spirule::fuzz
