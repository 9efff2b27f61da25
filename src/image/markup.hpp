#pragma once

#include <string>
#include <string_view>
#include <vector>

// Just enough XML to judge a file before a parser is given it. It may be UTF-8 or UTF-16.
namespace shatterbox {

/// The first element's name, in lower case and without its namespace. Empty if it is not markup.
std::string root_element(std::string_view bytes);

struct MarkupSurvey {
    int depth = 0;           ///< Of the most deeply nested element.
    bool is_closed = false;  ///< Whether the root element ends.
    bool has_entities = false;
    std::vector<std::string> image_links{};  ///< Without character references such as &#10;.
};

MarkupSurvey survey_markup(std::string_view bytes);

}  // namespace shatterbox
