// Writes the tests' sample pictures into the working folder, for the picture fuzzer to start from.

#include "platform/output.hpp"
#include "support/picture_samples.hpp"

int main() {
    for (const shatterbox::PictureSample& sample : shatterbox::picture_samples()) {
        shatterbox::write_file(sample.name, sample.bytes);
    }
}
