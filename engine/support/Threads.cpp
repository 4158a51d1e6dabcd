// Starting and joining threads. std::thread cannot choose the size of a stack, and llvm::thread
// ends the process when the system refuses one.
#include "support/Threads.h"

#include "llvm/Support/Threading.h"

#include <algorithm>
#include <exception>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

namespace spirule {
namespace {

/// Linux often queues a new thread behind its parent, and takes milliseconds to move it to an idle
/// core. So it starts on one of the others, and from then on may run on any.
struct Cores {
  cpu_set_t all, others;

  bool find() {
    if (sched_getaffinity(0, sizeof all, &all) != 0)
      return false;
    others = all;
    CPU_CLR(sched_getcpu(), &others);
    return CPU_COUNT(&others) != 0;
  }
};

struct Task {
  const std::function<void(unsigned)> *work = nullptr;
  unsigned index = 0;
  const Cores *cores = nullptr;
  std::exception_ptr thrown = {};
  pthread_t thread = {};

  static void *run(void *self) {
    auto &task = *static_cast<Task *>(self);
    if (task.cores)
      sched_setaffinity(0, sizeof task.cores->all, &task.cores->all);
    // A C++ runtime that was loaded late allocates a thread's data on first use, and ends the
    // process if it cannot. That use must not be the throw of std::bad_alloc.
    static_cast<void>(std::current_exception());
    try {
      (*task.work)(task.index);
    } catch (...) {
      task.thrown = std::current_exception();
    }
    return nullptr;
  }

  bool start() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kLargeStack);
    if (cores)
      pthread_attr_setaffinity_np(&attributes, sizeof cores->others, &cores->others);
    bool started = pthread_create(&thread, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
    return started;
  }
};

/// Of this thread; 0 if it is unknown.
size_t stackSize() {
  if (rlimit limit{}; gettid() == getpid())
    return getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : 0;
  size_t size = 0;
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
  }
  return size;
}

} // namespace

bool onOrdinaryStack() {
  thread_local const bool ordinary = stackSize() >= size_t{4} << 20;
  return ordinary;
}

unsigned coreCount() { return llvm::hardware_concurrency().compute_thread_count(); }

void runOnThreads(unsigned count, const std::function<void(unsigned)> &work) {
  std::vector<Task> tasks;
  Cores cores;
  const bool spreads = count > 1 && cores.find();
  for (unsigned i = 0; i < std::max(count, 1U); ++i)
    tasks.push_back({&work, i, spreads && i != 0 ? &cores : nullptr});
  size_t started = 1;
  while (started < tasks.size() && tasks[started].start())
    ++started;
  Task::run(tasks.data());
  for (size_t i = 1; i < started; ++i)
    pthread_join(tasks[i].thread, nullptr);
  for (const Task &task : tasks)
    if (task.thrown)
      std::rethrow_exception(task.thrown);
}

void runOnLargeStack(const std::function<void()> &work) {
  if (stackSize() >= kLargeStack)
    return work();
  std::function<void(unsigned)> indexed = [&](unsigned) { work(); };
  Task task{&indexed};
  if (!task.start())
    throw std::bad_alloc();
  pthread_join(task.thread, nullptr);
  if (task.thrown)
    std::rethrow_exception(task.thrown);
}

void enlargeMainStack() {
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= kLargeStack)
    return;
  limit.rlim_cur = std::min<rlim_t>(kLargeStack, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

} // namespace spirule
