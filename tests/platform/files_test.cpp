#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "platform/atomic_file.hpp"
#include "platform/file_lock.hpp"
#include "platform/folders.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  long entries() const { return std::distance(fs::directory_iterator(folder_.path()), {}); }
  std::string contents() const { return read_file(path_, 100); }

  TemporaryFolder folder_;
  fs::path path_ = folder_ / "file";
};

TEST_F(Files, AppearOnlyWhenCommitted) {
  AtomicFile file(path_);
  file.write("hello world");
  file.seek(6);
  file.write("W");
  EXPECT_FALSE(fs::exists(path_));
  file.commit();
  EXPECT_EQ(contents(), "hello World");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AnAbandonedWriteKeepsTheOldFile) {
  write_file(path_, "old");
  AtomicFile(path_).write("new");
  EXPECT_EQ(contents(), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, NeverOverwritesEvenAFileThatAppearsMeanwhile) {
  {
    AtomicFile late(path_, Overwrite::Never);
    write_file(path_, "first", Overwrite::Never);
    EXPECT_THROW(late.commit(), FileExists);
  }
  EXPECT_THROW(write_file(path_, "third", Overwrite::Never), FileExists);
  EXPECT_EQ(contents(), "first");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, KeepLinksAndPermissions) {
  const fs::path link = folder_ / "link";
  fs::create_symlink("file", link);
  write_file(link, "old");
  const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path_, private_file);
  write_file(link, "new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(contents(), "new");
  EXPECT_EQ(fs::status(path_).permissions(), private_file);
}

TEST_F(Files, FailuresAreReported) {
  EXPECT_THROW(write_file("/dev/full", "x"), Failure);
  EXPECT_THROW(check_writable(folder_ / "missing/file"), Failure);
  EXPECT_THROW(check_writable(folder_.path()), Failure);
  EXPECT_THROW(contents(), InputError);
  EXPECT_THROW(read_file(folder_.path(), 100), InputError);
}

TEST_F(Files, ReadingStopsAtItsLimit) {
  write_file(path_, "12345");
  EXPECT_EQ(read_file(path_, 5), "12345");
  EXPECT_EQ(read_file_start(path_, 2), "12");
  EXPECT_THROW(read_file(path_, 4), InputError);
  EXPECT_THROW(read_file("/dev/zero", 1 << 20), InputError);
}

TEST_F(Files, ALockHasOneHolderAtATime) {
  write_file(path_, "");
  {
    const FileLock first(path_);
    EXPECT_FALSE(first.is_held_elsewhere());
    EXPECT_TRUE(FileLock(path_).is_held_elsewhere());
  }
  EXPECT_FALSE(FileLock(path_).is_held_elsewhere());
}

TEST_F(Files, FoldersFollowTheXdgRules) {
  setenv("HOME", folder_.path().c_str(), 1);
  setenv("XDG_CONFIG_HOME", (folder_ / "settings").c_str(), 1);
  setenv("XDG_STATE_HOME", "relative/is/ignored", 1);
  EXPECT_EQ(config_folder(), folder_ / "settings/mandelscope");
  EXPECT_EQ(state_folder(), folder_ / ".local/state/mandelscope");
  EXPECT_EQ(pictures_folder(), folder_.path());
  make_folder(folder_ / "settings");
  write_file(folder_ / "settings/user-dirs.dirs", "# comment\nXDG_PICTURES_DIR=\"$HOME/Meine Bilder\"\n");
  EXPECT_EQ(pictures_folder(), folder_ / "Meine Bilder");
}

}  // namespace
}  // namespace mandelscope
