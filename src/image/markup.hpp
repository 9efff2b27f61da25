#pragma once

#include <string>
#include <string_view>

// Just enough XML to tell what a file is before a parser is given it.
namespace shatterbox {

/// The first element's name, in lower case and without its namespace. Empty if it is not markup.
std::string root_element(std::string_view bytes);

/// Whether an `image` element names anything other than data in the document itself.
bool links_to_picture(std::string_view svg);

}  // namespace shatterbox
