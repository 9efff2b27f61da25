#pragma once

#include <string_view>

namespace shatterbox {

/// The version and a digest of the sources and the compiler. Runs repeat only within one build.
/// Defined in the source that cmake/build_id.cmake generates.
std::string_view build_id();

}  // namespace shatterbox
