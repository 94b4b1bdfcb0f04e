#include "core/io/input_file.h"

#include <QFile>
#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/mapped_range.h"
#include "core/io/words.h"

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace bandscope::io {
namespace {

/// How many bytes were read; none at the end of the file, and less than none after a failure.
std::int64_t readSomeAt(int descriptor, std::int64_t offset, std::span<std::byte> out) {
    const std::size_t wanted = std::min(out.size(), std::size_t{1} << 30U);
#ifdef _WIN32
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD got = 0;
    errno = EIO;
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
    const bool done = ReadFile(handle, out.data(), static_cast<DWORD>(wanted), &got, &place) != 0;
    return done || GetLastError() == ERROR_HANDLE_EOF ? std::int64_t{got} : -1;
#else
    return pread(descriptor, out.data(), wanted, offset);
#endif
}

}  // namespace

InputFile::InputFile(std::filesystem::path path) : m_path(std::move(path)), m_file(std::make_unique<QFile>(m_path)) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(m_path, error);
    if (error) {
        throw Error{"{}.", error.message()};
    }
    if (!std::filesystem::is_regular_file(status)) {
        throw Error{"It is {}, not a file.", std::filesystem::is_directory(status) ? "a folder" : "a pipe or device"};
    }
    if (!m_file->open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw Error{"{} cannot be read: {}.", fileNameOf(m_path), m_file->errorString().toStdString()};
    }
    m_size = m_file->size();
}

InputFile::~InputFile() = default;

void InputFile::readInside(std::int64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
        const std::int64_t got = readSomeAt(m_file->handle(), offset, out);
        if (got == 0) {
            throw Error{"{} has shrunk since it was opened. Open it again.", toText(m_path)};
        }
        if (got > 0) {
            offset += got;
            out = out.subspan(static_cast<std::size_t>(got));
        } else if (errno != EINTR) {
            throw Error{"{} can no longer be read: {}.", toText(m_path), std::generic_category().message(errno)};
        }
    }
}

bool InputFile::lend(std::int64_t offset, std::int64_t size, const Use& use) const {
    require(offset, size);
    return useMappedRange(m_file->handle(), offset, size, use);
}

std::optional<std::filesystem::path> Folder::find(const std::string& name) {
    if (std::error_code absent; std::filesystem::is_regular_file(m_path / toPath(name), absent)) {
        return m_path / toPath(name);
    }
    const auto found = files().find(lowerCase(name));
    return found == files().end() ? std::nullopt : std::optional{found->second};
}

const std::multimap<std::string, std::filesystem::path>& Folder::files() {
    if (!m_files) {
        m_files.emplace();
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator{m_path, ignored}) {
            if (entry.is_regular_file(ignored)) {
                m_files->emplace(lowerCase(fileNameOf(entry.path())), entry.path());
            }
        }
    }
    return *m_files;
}

std::string fileNameOf(const std::filesystem::path& file) {
    return toText(file.filename());
}

std::string extensionOf(const std::filesystem::path& file) {
    return lowerCase(toText(file.extension()));
}

}  // namespace bandscope::io
