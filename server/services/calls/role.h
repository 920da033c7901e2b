#pragma once

namespace pith {

// What a caller may do. Each role may do all that those before it may.
enum class Role { kSummarize, kManage };

}  // namespace pith
