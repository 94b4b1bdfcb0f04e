#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "core/io/byte_source.h"

class QFile;

namespace bandscope::io {

/// A regular file, read by position and not kept mapped: if it shrinks or its drive goes, reading throws an Error, and
/// what was read does not count as the program's memory.
class InputFile final : public ByteSource {
public:
    explicit InputFile(std::filesystem::path path);
    ~InputFile() override;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// When it was opened.
    [[nodiscard]] std::int64_t size() const override { return m_size; }
    [[nodiscard]] bool lend(std::int64_t offset, std::int64_t size, const Use& use) const override;

private:
    void readInside(std::int64_t offset, std::span<std::byte> out) const override;

    std::filesystem::path m_path;
    std::unique_ptr<QFile> m_file;
    std::int64_t m_size = 0;
};

/// The files in a folder, for finding those that belong together when their names differ in letter case.
class Folder {
public:
    explicit Folder(std::filesystem::path path) : m_path(std::move(path)) {}

    /// The file of exactly this name, or else of this name in any case.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& name);
    /// Their names in lower case, and their paths.
    [[nodiscard]] const std::multimap<std::string, std::filesystem::path>& files();

private:
    std::filesystem::path m_path;
    std::optional<std::multimap<std::string, std::filesystem::path>> m_files;
};

/// Without the folder.
[[nodiscard]] std::string fileNameOf(const std::filesystem::path& file);
/// In lower case, with its dot.
[[nodiscard]] std::string extensionOf(const std::filesystem::path& file);

}  // namespace bandscope::io
