#pragma once

namespace mandelscope {

// Lets other threads go ahead of the calling thread, and of the threads and programs that it starts later.
void lower_thread_priority();

}  // namespace mandelscope
