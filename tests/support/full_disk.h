#pragma once

#include <sys/resource.h>

#include <csignal>

namespace bandscope::test {

/// While this lives, no file of this process grows beyond `bytes`: a write stops part-way, as on a full disk. That
/// goes for a test's log too, so check the results afterwards.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes = 16) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_usual);
        const rlimit full{.rlim_cur = bytes, .rlim_max = m_usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_usual);
        std::signal(SIGXFSZ, m_handler);
    }

private:
    void (*m_handler)(int);
    rlimit m_usual{};
};

}  // namespace bandscope::test
