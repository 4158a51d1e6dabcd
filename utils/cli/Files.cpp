// Reading a file at once, and writing files so that no partial one is ever seen.
#include "cli/Files.h"

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <map>
#include <optional>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>
#include <vector>

namespace spirule::cli {
namespace {

constexpr size_t kPadding = PaddedInput::kPadding;
constexpr size_t kMaxInput = size_t{2} << 30;
/// Below this, copying is cheaper than mapping and unmapping.
constexpr size_t kMapFrom = size_t{128} << 10;
constexpr int kInterrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

[[noreturn]] void fail(const char *action, const std::string &path, const char *cause = nullptr) {
  cause = cause ? cause : std::strerror(errno);
  throw FileError{std::string("cannot ") + action + " '" + path + "': " + cause};
}

struct Descriptor {
  int number;

  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor &) = delete;
  ~Descriptor() { close(); }
  /// Some file systems report a failed write only here.
  bool close() { return number < 0 || ::close(std::exchange(number, -1)) == 0; }
};

std::string folderOf(const std::string &path) { return path.substr(0, path.rfind('/') + 1); }

/// Where the links lead, even if nothing is there yet. Nothing for a name of an open descriptor,
/// such as /dev/stdout, whose owner expects that very file to be written.
std::optional<std::string> followLinks(std::string path) {
  for (int hops = 0; hops < 40; ++hops) {
    if (path.starts_with("/proc/") || path.starts_with("/dev/fd/"))
      break;
    char target[PATH_MAX];
    ssize_t length = readlink(path.c_str(), target, sizeof target);
    if (length <= 0)
      return path;
    path = (target[0] == '/' ? "" : folderOf(path)).append(target, static_cast<size_t>(length));
  }
  return std::nullopt;
}

/// Files that are written beside their destinations. Interrupts wait while any may exist. LLVM's
/// TempFile fails in a folder with a '%' in its name, and takes quadratic time for many files.
class Staging {
public:
  Staging() {
    sigset_t held;
    sigemptyset(&held);
    for (int signal : kInterrupts)
      sigaddset(&held, signal);
    sigprocmask(SIG_BLOCK, &held, &before_);
  }
  Staging(const Staging &) = delete;
  ~Staging() {
    for (const File &file : Span<File>(files_).drop(renamed_))
      unlink(file.temporary.c_str());
    sigprocmask(SIG_SETMASK, &before_, nullptr);
  }

  void add(const Output &output, const std::string &destination, const struct stat *existing) {
    std::string temporary;
    int opened = -1;
    mode_t mode = existing ? existing->st_mode & 0777 : 0666;
    while (opened < 0) {
      temporary = folderOf(destination) + ".spirule-" + std::to_string(getpid()) + "-" +
                  std::to_string(attempts_++);
      opened = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (opened < 0 && errno != EEXIST)
        fail("write", output.path);
    }
    Descriptor file(opened);
    files_.push_back({output.path, temporary, destination});
    // The umask may have taken bits away.
    if (existing)
      fchmod(opened, mode);
    if (!writeAll(file.number, output.bytes) || !file.close())
      fail("write", output.path);
  }

  void commit() {
    sigset_t pending;
    sigpending(&pending);
    for (const File &file : files_) {
      for (int signal : kInterrupts)
        if (sigismember(&pending, signal) && !isIgnored(signal))
          fail("write", file.path, "interrupted");
      if (rename(file.temporary.c_str(), file.destination.c_str()) != 0)
        fail("write", file.path);
      ++renamed_;
    }
  }

private:
  struct File {
    std::string path, temporary, destination;
  };

  static bool isIgnored(int signal) {
    struct sigaction action{};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
  }

  std::vector<File> files_;
  size_t renamed_ = 0, attempts_ = 0;
  sigset_t before_{};
};

void writeInPlace(const Output &output) {
  if (output.path == "-") {
    if (!writeAll(STDOUT_FILENO, output.bytes))
      fail("write", "<stdout>");
    return;
  }
  Descriptor file(open(output.path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  if (file.number < 0 || !writeAll(file.number, output.bytes) || !file.close())
    fail("write", output.path);
}

/// Where an output goes. Whatever can be known to stop the write is found here.
struct Destination {
  explicit Destination(const Output &output) : output(output) {
    const std::string &path = output.path;
    exists = (path == "-" ? fstat(STDOUT_FILENO, &status) : stat(path.c_str(), &status)) == 0;
    if (!exists && errno != ENOENT)
      fail("write", path);
    if (exists && S_ISDIR(status.st_mode))
      fail("write", path, std::strerror(EISDIR));
    if (path != "-" && (!exists || S_ISREG(status.st_mode)))
      replaced = followLinks(path);
    if (exists && replaced && access(path.c_str(), W_OK) != 0)
      fail("write", path);
    if (!exists && stat((folderOf(replaced.value_or(path)) + ".").c_str(), &status) != 0)
      fail("write", path);
    identity = {status.st_dev, status.st_ino};
    if (!exists)
      identity.name = std::filesystem::path(replaced.value_or(path)).filename();
  }

  const Output &output;
  /// Nothing for what is written in place.
  std::optional<std::string> replaced;
  bool exists;
  struct stat status{};
  FileIdentity identity;
};

void writeToFiles(Span<Output> outputs, const Input *input) {
  std::vector<Destination> destinations(outputs.begin(), outputs.end());
  std::map<FileIdentity, const Output *> taken;
  for (const Destination &destination : destinations) {
    const Output &output = destination.output;
    if (input && destination.identity == input->identity() && !output.mayReplaceInput)
      fail("write", output.path, "it is the input");
    // A terminal, or /dev/null, can take several.
    if (auto [other, isNew] = taken.emplace(destination.identity, &output);
        !isNew && !S_ISCHR(destination.status.st_mode))
      fail("write", output.path,
           ("another output goes to '" + other->second->path + "' too").c_str());
  }
  // Streams go first: a write to one can block, and must stay open to interrupts.
  for (const Destination &destination : destinations)
    if (!destination.replaced)
      writeInPlace(destination.output);
  Staging staging;
  for (const Destination &file : destinations)
    if (file.replaced)
      staging.add(file.output, *file.replaced, file.exists ? &file.status : nullptr);
  staging.commit();
}

} // namespace

Input::Input(const std::string &path) : name_(path == "-" ? "<stdin>" : path) {
  Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.number < 0 || fstat(file.number, &status) != 0)
    fail("read", name_);
  if (S_ISREG(status.st_mode))
    identity_ = {status.st_dev, status.st_ino};
  auto checkSize = [&](size_t size) {
    if (size > kMaxInput)
      fail("read", name_, "it is larger than the limit of 2 GiB");
  };
  size_t size = S_ISREG(status.st_mode) ? static_cast<size_t>(status.st_size) : 0;
  checkSize(size);
  // Standard input may not be at its start.
  if (size >= kMapFrom && path != "-") {
    // The file goes over the start of a mapping of zeros, whose end is the padding.
    void *map = mmap(nullptr, size + kPadding, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == MAP_FAILED)
      throw std::bad_alloc();
    mapped_ =
        mmap(map, size, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, file.number, 0) == map;
    if (mapped_) {
      bytes_ = {static_cast<const char *>(map), size};
      return;
    }
    munmap(map, size + kPadding);
  }
  for (size_t room = size + 4096;; room = size == 0 ? kMapFrom : 4096) {
    size_t filled = buffer_.size();
    ssize_t count = read(file.number, buffer_.extend(room), room);
    if (count < 0 && errno != EINTR)
      fail("read", name_);
    buffer_.truncate(filled + static_cast<size_t>(std::max<ssize_t>(count, 0)));
    checkSize(buffer_.size());
    if (count == 0)
      break;
  }
  std::memset(buffer_.extend(kPadding), 0, kPadding);
  bytes_ = {buffer_.data(), buffer_.size() - kPadding};
}

Input::~Input() {
  if (mapped_)
    munmap(const_cast<char *>(bytes_.data()), bytes_.size() + kPadding);
}

bool writeAll(int descriptor, std::string_view bytes) {
  // A longer write makes the system look for huge pages, which can take milliseconds.
  constexpr size_t kMostAtOnce = size_t{256} << 10;
  while (!bytes.empty()) {
    ssize_t count = write(descriptor, bytes.data(), std::min(bytes.size(), kMostAtOnce));
    if (count < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

void writeOutputs(Span<Output> outputs, const Input *input, const std::string &folder) {
  std::error_code error;
  bool made = !folder.empty() && std::filesystem::create_directories(folder, error);
  if (error)
    fail("make the folder", folder, error.message().c_str());
  try {
    writeToFiles(outputs, input);
  } catch (const FileError &) {
    if (made)
      rmdir(folder.c_str());
    throw;
  }
}

} // namespace spirule::cli
