#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "platform/descriptor.hpp"

namespace mandelscope {

enum class Overwrite { Allow, Never };

// The name is taken, under Overwrite::Never.
class FileExists : public Failure {
 public:
  using Failure::Failure;
};

// A finished file could not take its name, and has another. The message gives both.
class KeptElsewhere : public Failure {
 public:
  using Failure::Failure;
};

// A file that appears under its name, whole, at commit(), or not at all. It replaces what a symbolic link
// points to, and keeps the permissions of the file that it replaces. A device or pipe is written in place.
// Windows keeps no permissions, and there a killed process's draft stays until the next write in its folder.
// On macOS it stays, hidden, until the user removes it.
// Every call throws a Failure that names the file and the cause. Writes are not buffered.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, Overwrite overwrite = Overwrite::Allow);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(const void* bytes, std::size_t count);
  void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }
  // Fails on a pipe.
  void seek(std::uint64_t position);
  std::uint64_t position() const { return position_; }
  // Never true of a device or pipe.
  bool is_empty() const;
  void commit();
  // Commits a file that took long to make. If the name cannot be taken, as while a viewer on Windows holds
  // the old file, it keeps the file under a free name beside that one, and throws KeptElsewhere.
  void commit_or_keep();

  const std::filesystem::path& path() const { return path_; }
  // The open draft, for a child process that writes the contents.
  const Descriptor& descriptor() const { return file_; }
  // The name by which such a child, given the descriptor as its standard output, can open the file to seek in
  // it.
  std::string name_for_child() const;

 private:
  std::filesystem::path new_draft_name() const;
  void open_draft();
  void complete_draft();  // puts it on the disk, under a name
  void publish_draft();
  std::filesystem::path keep_draft();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  Overwrite overwrite_;
  std::filesystem::path target_;  // empty when writing in place
  std::filesystem::path draft_;   // empty while the draft has no name
  Descriptor file_;
  std::uint64_t position_ = 0;
};

void write_file(const std::filesystem::path& path, std::string_view bytes,
                Overwrite overwrite = Overwrite::Allow);

// /dev/stdout, on every system.
bool is_standard_output(const std::filesystem::path& path);
// Such as /dev/null, or NUL on Windows.
bool names_device(const std::filesystem::path& path);
bool is_pipe(const std::filesystem::path& path);

// Absolute, with no . or .. in it. Unlike the standard's functions, it keeps a Windows share's \\server
// whole.
std::filesystem::path full_path(const std::filesystem::path& path);

// Whether writing to one would replace the other. Neither needs to exist.
bool name_one_file(const std::filesystem::path& first, const std::filesystem::path& second);

// Throws InputError if writing the output would replace the input, a file that exists.
void check_spares(const std::filesystem::path& output, const std::filesystem::path& input);

// Throws the Failure that opening an AtomicFile would, so that it comes before the slow work.
void check_writable(const std::filesystem::path& path);

// Makes a folder and its parents unless they exist. Throws Failure.
void make_folder(const std::filesystem::path& folder);

}  // namespace mandelscope
