#pragma once

#include <stdexcept>

namespace shatterbox {

/// A bad file or a failure. The message is for the user and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A wrong command line.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A file that is sound, but of a later release. It must be left as it is.
class NewerFileError : public Error {
public:
    using Error::Error;
};

}  // namespace shatterbox
