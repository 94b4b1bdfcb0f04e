#include "core/io/mapped_range.h"

#ifdef __linux__
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>
#endif

namespace bandscope::io {

#ifdef __linux__

namespace {

/// A page that the file can no longer supply raises SIGBUS. The handler puts zeros in place of the whole mapping, so
/// that its reader comes to an end, and notes the failure.
class GuardedMapping {
public:
    GuardedMapping(int descriptor, std::int64_t offset, std::size_t size) : m_size(size) {
        std::ignore = actionBefore();
        if (void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, descriptor, offset);
            start != MAP_FAILED) {
            m_start = static_cast<char*>(start);
            ofThisThread() = this;
        }
    }
    GuardedMapping(const GuardedMapping&) = delete;
    GuardedMapping& operator=(const GuardedMapping&) = delete;
    ~GuardedMapping() {
        ofThisThread() = nullptr;
        if (m_start != nullptr) {
            munmap(m_start, m_size);
        }
    }

    [[nodiscard]] const char* start() const { return m_start; }
    [[nodiscard]] bool isSound() const { return m_start != nullptr && !m_failed; }

private:
    static std::atomic<GuardedMapping*>& ofThisThread() {
        thread_local std::atomic<GuardedMapping*> mapping = nullptr;
        return mapping;
    }

    /// The first call installs the handler.
    static const struct sigaction& actionBefore() {
        static const struct sigaction before = [] {
            struct sigaction ours{};
            ours.sa_sigaction = &onBusError;
            ours.sa_flags = SA_SIGINFO;
            struct sigaction replaced{};
            sigaction(SIGBUS, &ours, &replaced);
            return replaced;
        }();
        return before;
    }

    static void onBusError(int /*signal*/, siginfo_t* fault, void* /*context*/) {
        GuardedMapping* mapping = ofThisThread();
        const auto* address = static_cast<const char*>(fault->si_addr);
        if (mapping != nullptr && address >= mapping->m_start && address < mapping->m_start + mapping->m_size &&
            mmap(mapping->m_start, mapping->m_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
                MAP_FAILED) {
            mapping->m_failed = true;
        } else {
            sigaction(SIGBUS, &actionBefore(), nullptr);  // The fault comes again, and goes where it would have gone.
        }
    }

    char* m_start = nullptr;
    std::size_t m_size;
    std::atomic<bool> m_failed = false;
};

}  // namespace

bool useMappedRange(int descriptor, std::int64_t offset, std::int64_t size, const ByteSource::Use& use) {
    const std::int64_t lead = offset % sysconf(_SC_PAGESIZE);
    const GuardedMapping mapping{descriptor, offset - lead, static_cast<std::size_t>(lead + size)};
    if (mapping.isSound()) {
        use({mapping.start() + lead, static_cast<std::size_t>(size)});
    }
    struct stat now{};  // What is cut from the last page reads as zeros, with no fault.
    return mapping.isSound() && fstat(descriptor, &now) == 0 && now.st_size >= offset + size;
}

#else

bool useMappedRange(int /*descriptor*/, std::int64_t /*offset*/, std::int64_t /*size*/,
                    const ByteSource::Use& /*use*/) {
    return false;
}

#endif

}  // namespace bandscope::io
