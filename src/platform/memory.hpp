#pragma once

namespace shatterbox {

/// Asks the allocator to keep freed blocks and not hand them back to the system at once. A click on
/// a large picture otherwise spends more time on page faults than on cracks.
void keep_freed_memory();

/// Has the system hand over, now, the pages that the next few megabytes of the heap will use.
void warm_heap();

}  // namespace shatterbox
